package wordsearch

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

// paperback has 4 pages before its puzzles, and a page for each 6 answers.
const paperback = "pets.txt --size 7x6 --kdp --title Animals --author Tirada --paper 6x9in --gutter 0 "

// The page counts lie on either side of the steps in KDP's table of margins.
func TestPaperbacksKeepTheRulesOfKDP(t *testing.T) {
	inFolder(t, petsList)
	for _, test := range []struct {
		args  string
		pages int
		// These are in inches.
		inside, bleed, spine float64
	}{
		{"--count 17", 24, 0.375, 0, 0.054048},
		{"--count 125 --bleed 0.125in", 150, 0.375, 0.125, 0.3378},
		{"--count 74 --answers-per-page 1", 152, 0.5, 0, 0.342304},
		{"--count 255 --cream", 302, 0.625, 0, 0.755},
		{"--count 512 --bleed 0.125in", 602, 0.75, 0.125, 1.355704},
	} {
		t.Run(fmt.Sprint(test.pages), func(t *testing.T) {
			order := orderOf(t, paperback+test.args)
			batches, files := order.finished(t)
			for _, file := range []string{bookFile, coverFile} {
				must(t, order.CheckFinal(t.Context(), batches, file, files[file], orders.AllPages))
			}

			// Other programs measure the same.
			interior, cover := pdftest.Open(t, files[bookFile]), pdftest.Open(t, files[coverFile])
			cover.Preflight()
			wantInches(t, "the cover", cover.Pages()[0].Media, 12.25+test.spine, 9.25)
			pages := interior.Pages()
			if len(pages) != test.pages {
				t.Fatalf("the book has %d pages", len(pages))
			}
			for i, words := range interior.AllWords() {
				wantInches(t, "a page", pages[i].Media, 6+test.bleed, 9+2*test.bleed)
				outside := 72 * (0.25 + 2*test.bleed)
				safe := pdftest.Box{Left: 72 * test.inside, Top: outside, Right: pages[i].Media.Right - outside, Bottom: pages[i].Media.Bottom - outside}
				if i%2 == 1 {
					safe.Left, safe.Right = outside, pages[i].Media.Right-72*test.inside
				}
				for _, word := range words {
					if !safe.Contains(word.Box) {
						t.Fatalf("page %d: %+v is outside %+v", i+1, word, safe)
					}
				}
			}
		})
	}
}

func wantInches(t *testing.T, name string, box pdftest.Box, width, height float64) {
	t.Helper()
	if math.Abs(box.Width()/72-width)+math.Abs(box.Height()/72-height) > 0.0005 {
		t.Fatalf("%s is %.4f × %.4f in, want %.4f × %.4f", name, box.Width()/72, box.Height()/72, width, height)
	}
}

func TestThePreflightRejectsPlantedFaults(t *testing.T) {
	inFolder(t, petsList)
	order := orderOf(t, paperback+"--count 17")
	batches, files := order.finished(t)
	_, thicker := orderOf(t, paperback+"--count 17 --cream --bleed 0.125in").finished(t)
	inBook := func(page int, pattern, replacement string) []byte {
		return pdftest.ReplaceOnPage(t, files[bookFile], page, pattern, replacement)
	}
	onCover := func(pattern, replacement string) []byte {
		return pdftest.ReplaceOnPage(t, files[coverFile], 1, pattern, replacement)
	}
	for _, test := range []struct {
		file    string
		planted []byte
		want    string
	}{
		{bookFile, inBook(24, ` [\d.]+ Tf`, " 6.9 Tf"), "in type of 6.90 pt, and KDP's least is 7"},
		{bookFile, inBook(24, `0?\.75 w`, ".7 w"), "a line is 0.70 pt wide"},
		{bookFile, inBook(24, `0?\.11 k`, ".09 k"), "a tint is 9%"},
		{bookFile, inBook(5, `^`, "1 0 0 1 -10 0 cm "), "in KDP's margins of 0.375 in at the spine"},
		{bookFile, inBook(6, `^`, "1 0 0 1 10 0 cm "), "in KDP's margins of 0.375 in at the spine"},
		{bookFile, inBook(5, `^`, "1 0 0 1 0 30 cm "), "and 0.25 in elsewhere"},
		{bookFile, pdftest.WithoutPage(t, files[bookFile], 24), "it has 23 pages, and KDP binds 24 to 828"},
		{bookFile, thicker[bookFile], "it should have 0 in of bleed"},
		{bookFile, inBook(2, pdftest.Encoded("Tirada"), pdftest.Encoded("Tarida")), "the copyright page lacks"},
		{bookFile, inBook(4, `\(\x005\)`, "(\x006)"), `the contents give page 6 for "Pets", and should give page 5`},
		{coverFile, thicker[coverFile], "it is 12.310 × 9.250 in, and 24 pages need 12.304 × 9.250"},
		{coverFile, onCover(`$`, "0 0 0 1 k 300 -600 20 20 re f\n"), "the space for the barcode is not clear"},
		{coverFile, onCover(`BT`, "1 0 0 1 100 0 cm BT"), "too near an edge or a fold"},
		{coverFile, onCover(`^`, "1 0 0 1 3 0 cm "), "its background does not fill the bleed"},
	} {
		wantError(t, order.CheckFinal(t.Context(), batches, test.file, test.planted, orders.AllPages), test.want)
	}
}

func TestThePreflightKnowsTheMarginOfAThickBook(t *testing.T) {
	inFolder(t, petsList)
	order := orderOf(t, paperback+"--count 126")
	batches, files := order.finished(t)
	// That leaves enough for 150 pages.
	moved := pdftest.ReplaceOnPage(t, files[bookFile], 5, `^`, "1 0 0 1 -9 0 cm ")
	wantError(t, order.CheckFinal(t.Context(), batches, bookFile, moved, orders.AllPages), "margins of 0.5 in at the spine")
}

func TestWhatKDPWouldRefuseIsRefusedWithItsRule(t *testing.T) {
	inFolder(t, petsList)
	for args, want := range map[string]string{
		"--count 3":                          "KDP binds 24 to 780 pages of this paper, and the book has 8; use --count 16 or more",
		"--count 600 --paper Letter":         "KDP binds 24 to 590 pages of this paper, and the book has 704; use --count 502 or fewer",
		"--count 20 --paper A3":              "KDP prints pages 4 to 8.5 in wide",
		"--count 20 --crop-marks":            "KDP refuses files with crop marks",
		"--count 20 --bleed 3mm":             "KDP's bleed is 0.125in",
		"--count 20 --worksheet":             "choose one",
		"--count 20 --size 40 --paper 4x6in": "use larger --paper",
	} {
		_, err := tryOrder(t, "pets.txt --kdp "+args)
		wantError(t, err, want)
	}
	_, err := tryOrder(t, "pets.txt --author Tirada")
	wantError(t, err, "add --kdp")
	if warnings := orderOf(t, "pets.txt --kdp --count 20").warnings; !strings.Contains(warnings, "--title") || !strings.Contains(warnings, "--author") {
		t.Errorf("a paperback without a title or an author gets these warnings: %s", warnings)
	}
}
