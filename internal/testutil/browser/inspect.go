package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// A Screen is a size in CSS pixels.
type Screen struct{ Width, Height int64 }

var laptop, phone = Screen{1280, 800}, Screen{390, 844}

// Resize gives the tab another screen.
func (tab *Tab) Resize(screen Screen) {
	tab.t.Helper()
	run(tab, "resize", chromedp.EmulateViewport(screen.Width, screen.Height))
}

// Inspect fails the test if the page has any of [Tab.Faults]. With TIRADA_SCREENSHOTS
// set to a folder, it saves NAME-1280.png and NAME-390.png there.
func (tab *Tab) Inspect(name string) {
	tab.t.Helper()
	for _, fault := range tab.Faults(name) {
		tab.t.Errorf("%s: %s", name, fault)
	}
}

const seriousViolations = `axe.run({resultTypes: ["violations"]}).then(results => results.violations
	.filter(v => ["serious", "critical"].includes(v.impact))
	.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.target + " " + n.failureSummary).join("; ")))`

// Faults returns what axe-core finds serious on a laptop and on a phone, and says if
// the page is wider than either.
func (tab *Tab) Faults(name string) (faults []string) {
	tab.t.Helper()
	axe, err := os.ReadFile(filepath.Join(rig.Root(tab.t), "node_modules/axe-core/axe.min.js"))
	if err != nil {
		testutil.Missing(tab.t, "axe-core is not in node_modules; install it with: npm ci")
	}
	tab.Await("true")
	if !Evaluate[bool](tab, `"axe" in window`) {
		Evaluate[bool](tab, string(axe)+";true")
	}
	for _, screen := range []Screen{phone, laptop} {
		tab.Resize(screen)
		found := Evaluate[[]string](tab, seriousViolations)
		if width := Evaluate[int64](tab, "document.documentElement.scrollWidth"); width > screen.Width {
			found = append(found, fmt.Sprintf("the page is %d pixels wide", width))
		}
		for _, fault := range found {
			faults = append(faults, fmt.Sprintf("at %d pixels: %s", screen.Width, fault))
		}
		tab.saveScreenshot(fmt.Sprintf("%s-%d.png", name, screen.Width))
	}
	return faults
}

func (tab *Tab) saveScreenshot(file string) {
	tab.t.Helper()
	if dir := os.Getenv("TIRADA_SCREENSHOTS"); dir != "" {
		Evaluate[bool](tab, "scrollTo(0, 0), true")
		if err := os.WriteFile(filepath.Join(dir, file), run(tab, "take a screenshot", chromedp.FullScreenshot(100)), 0o666); err != nil {
			tab.t.Fatal(err)
		}
	}
}
