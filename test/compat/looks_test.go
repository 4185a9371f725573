package compat

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// looks has every option by which the release changed how bingo paper looks. Each
// order fills one file.
var looks = map[string]string{
	"default":                      "--series 1",
	"colour and logo":              "--series 1 --colour red --logo logo.png --title Friday --rules uk",
	"grey logo and barcode":        "--series 1 --logo logo.png --barcode --first-serial 987654",
	"Spanish, footer and price":    "--series 1 --lang es --title Peña --footer Mayores_de_18 --price 2€ --colour #1060C0 --paper Letter",
	"books, bleed and crop marks":  "--series 1 --colours green,0/50/100/0 --bleed 3mm --crop-marks --paper 105x297mm",
	"books in the default colours": "--series 1 --games 2 --paper A5 --logo logo.png --logo-in-colour --lang es",
	"imposed, with a part sheet":   "--series 3 --paper A4 --series-per-sheet 2 --cut-size 80x260mm --cut-and-stack --colour blue",
	"rotated":                      "--series 2 --paper A4 --series-per-sheet 2 --cut-size 125x180mm --gutter 0",
	"wide paper":                   "--series 1 --paper 297x210mm --barcode --price £1 --footer Small_print",
}

func lookDPI() int {
	if testutil.Long() {
		return 600
	}
	return 72
}

// TestEveryLookReprintsAsTheReleasePrintedIt has the release store an order, and
// this version print every sheet of it again.
func TestEveryLookReprintsAsTheReleasePrintedIt(t *testing.T) {
	t.Parallel()
	for name, args := range looks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first, again := printAndReprint(t, args)
			if changes := changedPixels(t, first, again); changes != "" {
				t.Error(changes)
			}
		})
	}
}

func TestOneChangedPixelIsFound(t *testing.T) {
	t.Parallel()
	first, again := printAndReprint(t, "--series 2 --paper 288x576pt")
	// One pixel of a 2% grey, in a corner of the last page.
	side := 72 / float64(lookDPI())
	speck := fmt.Sprintf("q 0 0 0 0.02 k %[1]f %[1]f %[2]f %[2]f re f Q ", 3.1*side, 0.8*side)
	planted := pdftest.EditPage(t, again, 2, func(content string) string { return speck + content })
	if changes := changedPixels(t, first, planted); !strings.HasPrefix(changes, "page 2 differs in 1 pixels") {
		t.Errorf("the comparison says %q", changes)
	}
}

// printAndReprint returns the release's file of an order, and this version's
// reprint of all its sheets.
func printAndReprint(t *testing.T, args string) (first, again []byte) {
	out := t.TempDir()
	args = "bingo --seed looks --order look --workers 1 " + args
	rig.Start(t, rig.Cmd{Path: released(t, "producer"), Args: append(strings.Fields(args), "--out", out), Dir: "testdata/inputs"}).Succeed(patience)
	order := filepath.Join(out, "look")
	first, err := os.ReadFile(filepath.Join(order, jobs.BatchFile(1, "pdf")))
	must(t, err)
	reprint := filepath.Join(out, "again.pdf")
	run(t, "puzzle", "reprint", order, "--sheets", fmt.Sprint("1-", countPages(first)), "-o", reprint)
	again, err = os.ReadFile(reprint)
	must(t, err)
	return first, again
}

func countPages(file []byte) int { return strings.Count(string(file), "/Type /Page\n") }

// changedPixels says how the first page that differs does so, or returns "".
func changedPixels(t *testing.T, first, again []byte) string {
	want, got := pdftest.Open(t, first), pdftest.Open(t, again)
	if wanted, found := want.Pages(), got.Pages(); !slices.Equal(wanted, found) {
		return fmt.Sprintf("the pages have the boxes %v, not %v", found, wanted)
	}
	for page := 1; page <= len(want.Pages()); page++ {
		a, b := want.Raster(page, lookDPI()), got.Raster(page, lookDPI())
		count, area := 0, image.Rectangle{}
		for i := 0; i < len(a.Pix); i += 4 {
			if x, y := i%a.Stride/4, i/a.Stride; [4]byte(a.Pix[i:]) != [4]byte(b.Pix[i:]) {
				count, area = count+1, area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if count > 0 {
			return fmt.Sprintf("page %d differs in %d pixels, within %v at %d dpi", page, count, area, lookDPI())
		}
	}
	return ""
}
