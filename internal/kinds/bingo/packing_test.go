package bingo

import (
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
)

func TestAPackingListTellsThePressWhatItGets(t *testing.T) {
	t.Parallel()
	cmyk := artworkFile(t, 210, 297, frontInk)
	rgb := tempFile(t, "rgb.pdf", pdftest.Assemble(
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595.28 841.89]/Resources<<>>/Contents 4 0 R>>", pdftest.Stream("", "1 0 0 rg 0 0 99 99 re f"),
	))
	for args, want := range map[string][]string{
		"":                         {"× 3", "A4 · FOGRA39 Finishing"},
		"--cover=" + cmyk:          {"Series 6, or 9 with the covers", "· Sheets: 3", "A4 · FOGRA39 Finishing"},
		"--back=" + rgb:            {"Paper A4 Standard The files are not PDF/X", "meant for FOGRA39"},
		"--lang=es --cover=" + rgb: {"6, o 9 con las portadas", "no son PDF/X"},
	} {
		p := mustPlan(t, strings.Fields("--series=3 --games=2 "+args)...)
		list := must(p.Finish(t.Context(), nil))(t).Files[PackingFile]
		must(0, p.checkPacking(t.Context(), list, 0))(t)
		text := strings.Join(strings.Fields(pdftest.Open(t, list).Text(1)), " ")
		for _, part := range want {
			if !strings.Contains(text, part) {
				t.Errorf("with %q the list lacks %q: %s", args, part, text)
			}
		}
	}
}
