package bingo

import (
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
)

func TestReprintsEqualTheOriginalPixelForPixel(t *testing.T) {
	t.Parallel()
	// Each file has 5 books on 3 × 2 sheets.
	f := storeOrder(t, "--series=8", "--games=2", "--batch=10", "--series-per-sheet=2", "--cut-and-stack", "--first-serial=501",
		"--barcode", "--logo="+redLogo(t), "--title=Peña", "--bleed=3mm", "--crop-marks")
	type page struct{ batch, number int }
	for selection, originals := range map[Selection][]page{
		{Sheets: "7,6-7,2"}: {{1, 2}, {1, 6}, {2, 1}},
		{Serials: "000505"}: {{1, 3}, {1, 4}},
	} {
		f.write(t, "again.pdf", must(PrintAgain(t.Context(), f.open(t), selection))(t).PDF)
		again := pdftest.OpenFile(t, f.path("again.pdf"))
		if again.Preflight(); len(again.Pages()) != len(originals) {
			t.Fatalf("%+v gives %d pages", selection, len(again.Pages()))
		}
		for i, original := range originals {
			if !again.Raster(i+1, 100).Equal(f.pdf(t, original.batch).Raster(original.number, 100)) {
				t.Errorf("page %d of %+v differs from %+v", i+1, selection, original)
			}
		}
		if again.Raster(1, 100).Equal(f.pdf(t, 1).Raster(1, 100)) {
			t.Errorf("%+v gives the first sheet", selection)
		}
	}
}
