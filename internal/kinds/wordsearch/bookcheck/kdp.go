package bookcheck

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// A Paperback is what an order says of a book for Amazon KDP.
type Paperback struct {
	Author          string
	Year            int
	Cream, HasBleed bool
}

// KDP's rules, in points. This package states them for itself, so that a slip in the
// book's own figures shows.
const (
	inch      = 72.0
	kdpBleed  = 0.125 * inch
	leastType = 7
	leastLine = 0.75
	leastGrey = 0.1
	// tolerance is more than the rounding of a PDF's numbers.
	tolerance = 0.02
)

// insideMargins holds the least margin at the spine for up to some number of pages.
var insideMargins = []struct {
	pages  int
	inches float64
}{{150, 0.375}, {300, 0.5}, {500, 0.625}, {700, 0.75}, {828, 0.875}}

func (d Design) checkPageCount(pages int) error {
	most := 828
	if d.Width == 8.5*inch && d.Height == 11*inch {
		most = 590
	}
	if d.Paperback != nil && (pages < 24 || pages > most) {
		return fmt.Errorf("it has %d pages, and KDP binds 24 to %d", pages, most)
	}
	return nil
}

// checkPageForKDP measures the sheet, and every mark on it.
func (c *checker) checkPageForKDP() error {
	var inside float64
	for _, rule := range slices.Backward(insideMargins) {
		if c.doc.Pages() <= rule.pages {
			inside = rule.inches * inch
		}
	}
	outside, bleed := 0.25*inch, 0.0
	if c.Paperback.HasBleed {
		outside, bleed = 0.375*inch, kdpBleed
	}
	trim := c.page.TrimBox
	sheet, safe := trim.Inset(-bleed), trim.Inset(outside)
	if c.pageNumber%2 == 1 {
		sheet.Min.X, safe.Min.X = trim.Min.X, trim.Min.X+inside
	} else {
		sheet.Max.X, safe.Max.X = trim.Max.X, trim.Max.X-inside
	}
	if !isSame(c.page.MediaBox, sheet) {
		return fmt.Errorf("it should have %g in of bleed at its top, bottom and outer edge, and none at the spine", bleed/inch)
	}
	if err := checkPrintable(c.marks.texts, c.marks.shapes); err != nil {
		return err
	}
	for i := range c.marks.texts {
		if text := &c.marks.texts[i]; !safe.Contains(inkOf(text)) {
			return fmt.Errorf("%.40q is in KDP's margins of %g in at the spine and %g in elsewhere", text.Value, inside/inch, outside/inch)
		}
	}
	if slices.ContainsFunc(c.marks.shapes, func(s pdfread.Shape) bool { return !safe.Contains(s.Bounds.Inset(-s.LineWidth / 2)) }) {
		return fmt.Errorf("a drawing is in KDP's margins of %g in at the spine and %g in elsewhere", inside/inch, outside/inch)
	}
	return nil
}

func isSame(a, b pdfread.Rect) bool {
	return a.Inset(-tolerance).Contains(b) && b.Inset(-tolerance).Contains(a)
}

// inkOf allows for accents above the capitals, and for tails below the line.
func inkOf(text *pdfread.Text) pdfread.Rect {
	up, bounds := pdfread.Point{X: -text.Along.Y * text.Size / 4, Y: text.Along.X * text.Size / 4}, text.Bounds()
	return bounds.Add(up).Union(bounds.Add(pdfread.Point{X: -up.X, Y: -up.Y}))
}

func checkPrintable(texts []pdfread.Text, shapes []pdfread.Shape) error {
	for i := range texts {
		if texts[i].Size < leastType-tolerance/10 {
			return fmt.Errorf("%.40q is in type of %.2f pt, and KDP's least is %d", texts[i].Value, texts[i].Size, leastType)
		}
	}
	for i := range shapes {
		shape, ink := &shapes[i], shapes[i].Colour
		if shape.Paint == pdfread.Stroke && shape.LineWidth < leastLine-tolerance/10 {
			return fmt.Errorf("a line is %.2f pt wide, and KDP's least is %g", shape.LineWidth, leastLine)
		}
		if total := ink.C + ink.M + ink.Y + ink.K; total > 0 && total < leastGrey {
			return fmt.Errorf("a tint is %.0f%%, and KDP's least is %.0f%%", 100*total, 100*leastGrey)
		}
	}
	return nil
}

// CheckCover checks the cover of a paperback that has some number of pages.
func CheckCover(pdf []byte, design Design, pages int) error {
	doc, err := pdfread.Open(pdf)
	if err != nil {
		return err
	}
	if doc.Pages() != 1 || design.Paperback == nil {
		return errors.New("a cover is one page, for a paperback")
	}
	page, err := doc.Page(1)
	if err != nil {
		return err
	}
	thickness := 0.002252
	if design.Paperback.Cream {
		thickness = 0.0025
	}
	spine, sheet := float64(pages)*thickness*inch, page.MediaBox
	width, height := 2*design.Width+spine+2*kdpBleed, design.Height+2*kdpBleed
	if math.Abs(sheet.Width()-width) > tolerance || math.Abs(sheet.Height()-height) > tolerance {
		return fmt.Errorf("it is %.3f × %.3f in, and %d pages need %.3f × %.3f", sheet.Width()/inch, sheet.Height()/inch, pages, width/inch, height/inch)
	}
	if len(page.Shapes) == 0 || !page.Shapes[0].Bounds.Inset(-tolerance).Contains(sheet) {
		return errors.New("its background does not fill the bleed")
	}
	c := cover{Design: design, page: page, pages: pages, back: sheet.Inset(kdpBleed), front: sheet.Inset(kdpBleed)}
	c.back.Max.X, c.front.Min.X = c.back.Min.X+design.Width, c.front.Max.X-design.Width
	return errors.Join(checkPrintable(page.Texts, page.Shapes), c.checkTexts(), c.checkBarcodeSpace(), doc.CheckRest())
}

type cover struct {
	Design
	page        *pdfread.Page
	pages       int
	back, front pdfread.Rect
}

func (c cover) checkTexts() error {
	const clearance, pagesForText = 0.0625 * inch, 79
	spine := c.back.Inset(kdpBleed)
	spine.Min.X, spine.Max.X = c.back.Max.X+clearance, c.front.Min.X-clearance
	var onFront []pdfread.Text
	for i := range c.page.Texts {
		text := &c.page.Texts[i]
		switch ink := inkOf(text); {
		case c.front.Inset(kdpBleed).Contains(ink):
			onFront = append(onFront, *text)
		case c.back.Inset(kdpBleed).Contains(ink):
		case c.pages < pagesForText || !spine.Contains(ink):
			return fmt.Errorf("%.40q is too near an edge or a fold, or on a spine too thin for text", text.Value)
		}
	}
	return checkMentions(onFront, "the front", c.Title, c.Paperback.Author)
}

// checkBarcodeSpace wants the last mark there to be bare paper that covers it all.
func (c cover) checkBarcodeSpace() error {
	corner := pdfread.Point{X: c.back.Max.X - 0.25*inch, Y: c.back.Min.Y + 0.25*inch}
	space := pdfread.Rect{Min: pdfread.Point{X: corner.X - 2*inch, Y: corner.Y}, Max: pdfread.Point{X: corner.X, Y: corner.Y + 1.2*inch}}
	isClear := false
	for i := range c.page.Shapes {
		if shape := &c.page.Shapes[i]; shape.Bounds.Overlaps(space) {
			isClear = shape.IsRect() && shape.Paint == pdfread.Fill && shape.Colour == pdfread.Colour{} && shape.Bounds.Contains(space)
		}
	}
	if !isClear || slices.ContainsFunc(c.page.Texts, func(text pdfread.Text) bool { return inkOf(&text).Overlaps(space) }) {
		return errors.New("the space for the barcode is not clear")
	}
	return nil
}
