package browser

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tirada/tirada/internal/testutil"
)

// Open goes to an address, and waits for its page.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	run(tab, "open "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	run(tab, "reload", chromedp.Reload())
}

// Evaluate returns the value of a JavaScript expression, once any promise has it.
func Evaluate[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, fmt.Sprintf("evaluate %.80s", expression), chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Await waits until a JavaScript expression is true on a page that has loaded.
func (tab *Tab) Await(expression string) {
	tab.t.Helper()
	run(tab, "wait for "+expression, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		// An error may only mean that the page is being left.
		for check := chromedp.Evaluate[bool](`document.readyState === "complete" && !!(` + expression + `)`); ctx.Err() == nil; time.Sleep(30 * time.Millisecond) {
			if holds, _ := chromedp.Run(ctx, check); holds {
				return nil
			}
		}
		return ctx.Err()
	}))
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// AwaitText waits until an element shows a text.
func (tab *Tab) AwaitText(selector, text string) {
	tab.t.Helper()
	tab.Await(fmt.Sprintf("%s?.innerText.includes(%q)", element(selector), text))
}

// Text returns what an element shows.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	tab.Await(element(selector))
	return Evaluate[string](tab, element(selector)+".innerText")
}

// Value returns what a field holds.
func (tab *Tab) Value(selector string) string {
	tab.t.Helper()
	tab.Await(element(selector))
	return Evaluate[string](tab, element(selector)+".value")
}

// Count returns how many elements match now.
func (tab *Tab) Count(selector string) int {
	tab.t.Helper()
	return Evaluate[int](tab, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Click clicks the middle of an element with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	// A place stays good when a refresh swaps the element, and a node does not.
	tab.Await(fmt.Sprintf(`(e => e?.checkVisibility() && !e.disabled && (e.scrollIntoView({block: "center"}), window.clickBox = e.getBoundingClientRect()))(%s)`, element(selector)))
	at := Evaluate[[2]float64](tab, "[clickBox.x + clickBox.width / 2, clickBox.y + clickBox.height / 2]")
	run(tab, "click "+selector, chromedp.MouseClickXY(at[0], at[1]))
}

// Focus puts the keyboard on an element.
func (tab *Tab) Focus(selector string) {
	tab.t.Helper()
	tab.Await(fmt.Sprintf("(e => (e?.focus(), e && e === document.activeElement))(%s)", element(selector)))
}

// Type replaces the text of a field, key by key.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.Focus(selector)
	Evaluate[bool](tab, element(selector)+".select(), true")
	tab.Press("\b" + strings.ReplaceAll(text, "\n", "\r"))
}

// Press presses keys, of which package kb names the special ones.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	run(tab, fmt.Sprintf("press %q", keys), chromedp.KeyEvent(keys))
}

// Choose picks an option of a select.
func (tab *Tab) Choose(selector, value string) {
	tab.t.Helper()
	tab.Await(fmt.Sprintf(`(e => e && (e.value = %q, e.value === %[1]q) && ["input", "change"].every(type => e.dispatchEvent(new Event(type, {bubbles: true}))))(%s)`, value, element(selector)))
}

// Upload chooses files in a field.
func (tab *Tab) Upload(selector string, paths ...string) {
	tab.t.Helper()
	run(tab, "upload in "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Download clicks an element, and returns the path of the file that the browser saves.
func (tab *Tab) Download(selector string) (path string) {
	tab.t.Helper()
	dir := tab.t.TempDir()
	run(tab, "allow downloads", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
		return err
	}))
	tab.Click(selector)
	testutil.Eventually(tab.t, "a download from "+selector, func() bool {
		files, _ := os.ReadDir(dir) // Trouble shows as no files.
		if len(files) != 1 || strings.HasPrefix(files[0].Name(), ".") || filepath.Ext(files[0].Name()) == ".crdownload" {
			return false
		}
		path = filepath.Join(dir, files[0].Name())
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}

// PressShortcut presses a key whose typing a script may prevent. [Tab.Press] sends the
// character as an event of its own, which arrives whatever a script does.
func (tab *Tab) PressShortcut(key rune) {
	tab.t.Helper()
	events := kb.Encode(key)
	down, up := *events[0], *events[len(events)-1]
	down.Text = string(key)
	run(tab, fmt.Sprintf("press %q", key), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, down)
		if err == nil {
			_, err = chromedp.Call(ctx, input.DispatchKeyEvent, up)
		}
		return err
	}))
}

// Print prints the page to NAME.pdf, beside the screenshots if they are saved, and
// returns its path.
func (tab *Tab) Print(name string) (path string) {
	tab.t.Helper()
	path = filepath.Join(cmp.Or(os.Getenv("TIRADA_SCREENSHOTS"), tab.t.TempDir()), name+".pdf")
	run(tab, "print", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		printed, err := chromedp.Call(ctx, page.PrintToPDF, page.PrintToPDFParams{})
		if err != nil {
			return err
		}
		return os.WriteFile(path, printed.Data, 0o666)
	}))
	return path
}
