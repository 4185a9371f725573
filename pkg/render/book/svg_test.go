package book_test

import (
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

func TestPagesLookTheSameAsSVG(t *testing.T) {
	design, chapter := designOn(sixByNine), chapterOf(t, "Año <1> & 2", specOf(t, "es", "10x10", "camilla,bisturí,muñeca,sala de té"), 1)
	doc, err := book.Draw(t.Context(), render.NewSVGDocument, design, []book.Chapter{chapter})
	must(t, err)
	pdf := printed(t, design, chapter)
	for page := 1; page <= len(pdf.Pages()); page++ {
		file, err := doc.SVG(page)
		must(t, err)
		pdftest.OpenSVG(t, file).LooksLike(pdf, page)
	}
}
