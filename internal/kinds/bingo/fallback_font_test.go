package bingo

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

func TestCurrencySignsArePrinted(t *testing.T) {
	f := storeOrder(t, "--series", "1", "--title", "Tombala ₺20", "--price", "₹50", "--footer", "Билет 100 ₽")
	sheet, packing := f.pdf(t, 1), pdftest.OpenFile(t, f.path("packing.pdf"))
	sheet.Preflight()
	packing.Preflight()
	// Poppler starts a word where the font changes.
	for _, test := range []struct {
		page, text string
		count      int
	}{
		{sheet.Text(1), "Tombala ₺ 20", 7}, // the heading and six cards
		{sheet.Text(1), "₹ 50", 7},
		{sheet.Text(1), "Билет 100 ₽", 1},
		{packing.Text(1), "Tombala ₺ 20", 1},
		{packing.Text(2), "Tombala ₺ 20", 1},
	} {
		if got := strings.Count(test.page, test.text); got != test.count {
			t.Errorf("%q is there %d times, want %d: %s", test.text, got, test.count, test.page)
		}
	}
}

func TestOnlyTextThatNeedsTheFallbackFontNeedsEngineTwo(t *testing.T) {
	for arg, want := range map[string]int{
		"--title=Лото de la Pen\u0303a": 1, "--price=2 € or £1": 1,
		"--title=₺20": 2, "--price=₹50": 2, "--footer=100 ₽": 2,
	} {
		if got := mustPlan(t, "--series", "1", arg).order.Engine; got != want {
			t.Errorf("%s: got engine %d, want %d", arg, got, want)
		}
	}
}

func TestAFontsOwnWarningsReachTheShop(t *testing.T) {
	variable := bytes.Replace(goregular.TTF, []byte("fpgm"), []byte("fvar"), 1)
	drafted := must(drafttest.Draft(t, "friday", new(Options), "--series=1", "--font="+tempFile(t, "a.ttf", variable)))(t)
	if said := fmt.Sprint(drafted.Warnings); !strings.Contains(said, "is a variable font") {
		t.Errorf("the warnings are %s", said)
	}
}
