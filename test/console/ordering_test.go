package console

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tirada/tirada/internal/testutil/browser"
	"github.com/tirada/tirada/internal/testutil/consoletest"
)

const previewSource = `document.querySelector("#preview img")?.src`

// awaitPreviewOf waits until the preview is current, and its drawing has a text.
func awaitPreviewOf(tab *browser.Tab, text string) {
	tab.Await(`document.querySelector("#preview:not(.outdated):not([aria-busy])") && atob(` + previewSource + `.split(",")[1]).includes("` + text + `")`)
}

func TestOrderingBingoInABrowser(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL)
	tab.Inspect("home")
	tab.Click(`a[href="/new/bingo"]`)
	tab.AwaitText("#verdict", "100 series")
	tab.Inspect("form-bingo")

	tab.Type("#option-title", "Friday "+markup)
	tab.Upload("#option-logo", example(t, "logo.png"))
	awaitPreviewOf(tab, "Friday &lt;img")
	awaitPreviewOf(tab, "data:image/png")

	tab.Click("#enlarge")
	tab.Await(`document.querySelector("#enlarged[open] img").width > 800`)
	tab.Inspect("form-bingo-enlarged")
	tab.Press(kb.Escape)

	// An error stands by its field, even one that was folded away, and nothing is lost.
	tab.Click("details:has(#option-bleed) summary")
	tab.Type("#option-bleed", "wide")
	tab.Click("details:has(#option-bleed) summary")
	tab.Type("#option-cards", "many")
	tab.AwaitText("#notes-cards", `"many" is not a whole number`)
	tab.AwaitText("#notes-bleed", "wide")
	tab.Click("#place")
	tab.Await(`document.activeElement.id === "option-cards"`)
	tab.Inspect("form-bingo-errors")
	if title, logo := tab.Value("#option-title"), tab.Value("#option-logo"); title != "Friday "+markup || !strings.HasSuffix(logo, "logo.png") {
		t.Errorf("the form holds %q and %q", title, logo)
	}

	tab.Type("#option-bleed", "")
	tab.Type("#option-cards", "60")
	tab.Type("#option-order", "friday")
	// Enter only previews, and the keyboard reaches the button.
	tab.Press(kb.Enter)
	tab.AwaitText("#verdict", "10 series")
	if _, err := os.Stat(filepath.Join(c.Out, "friday")); err == nil {
		t.Fatal("Enter placed the order")
	}
	tab.Press(kb.Tab + kb.Enter)
	tab.AwaitText("h1", "Complete")
	order, err := os.ReadFile(filepath.Join(c.Out, "friday", "order.json"))
	if must(t, err); !strings.Contains(string(order), `"logo"`) || !strings.Contains(string(order), "Friday") {
		t.Errorf("the order lacks its logo or its title:\n%s", order)
	}
}

func TestAPastedListSurvivesAReloadAndAChangeOfLanguage(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL + "/new/wordsearch")
	tab.AwaitText("#preview", "Fill in the form")
	tab.Inspect("form-words-empty")
	const list = "otter\nbadger\nheron\notter"
	tab.Type(`[name="list.name"]`, "River/bank")
	tab.Type("#pasted-list", list)
	awaitPreviewOf(tab, "River")
	tab.AwaitText("#notes-list", "River-bank.txt:4")
	tab.Inspect("form-words-warning")

	tab.Reload()
	awaitPreviewOf(tab, "River")
	tab.Click(`a[lang="es"]`)
	tab.AwaitText("#place", "Hacer el pedido")
	if got := tab.Value("#pasted-list"); got != list {
		t.Errorf("the list is now %q", got)
	}
	tab.Type("#option-count", "x")
	tab.AwaitText("#notes-count", "no es un número entero")
	tab.Inspect("form-words-spanish")

	// With the console gone, the form says so and keeps what it has.
	c.Kill()
	tab.Type("#option-count", "2")
	tab.AwaitText("#trouble", "La consola no responde")
	c.Restart()
	tab.Click("#place")
	tab.AwaitText("h1", "Completo")
	tab.AwaitText(".figures", "2 pasatiempos")
}

// The console has no code for these options: its form and preview come from the kind's.
func TestWorksheetsAreOrderedFromTheForm(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL + "/new/wordsearch?example=spanish-class")
	awaitPreviewOf(tab, "Nombre")
	if placement, shape := tab.Value("#option-placement"), tab.Value("#option-shape"); placement != "even" || shape != "cat" {
		t.Errorf("the form has the placement %q and the shape %q", placement, shape)
	}
	tab.Type("#option-message", "Muy bien")
	awaitPreviewOf(tab, "mensaje")
	tab.Inspect("form-words-worksheet")
	tab.Click("#place")
	tab.AwaitText("h1", "Complete")
	tab.AwaitText("main", "key.pdf")

	tab.Open(c.URL + "/new/wordsearch")
	if got := tab.Value("#option-placement"); got != "even" {
		t.Errorf("a new form has the placement %q", got)
	}
}

func TestAFormTellsWhatARepeatLacksAndTakesAnotherGamesCards(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(`{"kind":"levels","order":"own","options":{"range":"1","seed":"studio"}}`)
	if page := string(c.Page("/new/levels?repeat=own").Body); !strings.Contains(page, `<a href="#option-seed">`) || strings.Contains(page, "studio") {
		t.Error("the form does not say that the seed is left out, or shows it")
	}
	c.Complete(`{"kind":"bingo","order":"faces","options":{"balls":75,"cards":6}}`)
	if page := string(upload(t, c, "POST /new/bingo", "balls=", "rules=", "on=6", "cards-from.order=faces").Body); !strings.Contains(page, "<strong>6 cards</strong>") {
		t.Errorf("a blank form cannot reissue 75-ball cards:\n%s", page)
	}
}
