package sheets

import (
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

func TestASheetLooksTheSameAsSVG(t *testing.T) {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	design := DefaultDesign()
	design.Colours, design.Title, design.Barcode, design.Bleed, design.CropMarks = Palette()[:1], "Peña <A&B> ₹5", true, 3*render.Millimetre, true
	p, err := NewPrinter(Run{Design: design, Order: "friday", Serials: 1, PerFile: 1})
	must(err)
	fisher, err := bingo.NewFisher(bingo.Options{Rules: bingo.UK, Method: bingo.Exact}, engine.Seed("svg").Rand("cards"))
	must(err)
	series, coder := fisher.Next(), bingo.NewCoder("svg")
	source := func(card int) (bingo.Face, error) {
		return bingo.Face{Squares: series[card-1].Squares(), Code: coder.Code(&series[card-1])}, nil
	}

	pdf, err := p.PrintFaces(t.Context(), slices.Values([]int{1}), source)
	must(err)
	doc, err := render.NewSVGDocument(p.setup())
	must(err)
	must(newPageDrawer(p, doc).addSheet(1, source))
	svg, err := doc.SVG(1)
	must(err)
	pdftest.OpenSVG(t, svg).LooksLike(pdftest.Open(t, pdf), 1)
}
