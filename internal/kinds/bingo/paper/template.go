package paper

import (
	"cmp"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// tolerance allows for a file's rounding of lengths to hundredths of a point.
const tolerance = 0.05

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance }

func nearRect(a, b pdfread.Rect) bool {
	return near(a.Min.X, b.Min.X) && near(a.Min.Y, b.Min.Y) && near(a.Max.X, b.Max.X) && near(a.Max.Y, b.Max.Y)
}

// white is bare paper.
var white pdfread.Colour

// A template is what the pieces of one game have in common: the frames and lines of
// their cards, and all text but the numbers and codes. Users' text is all in here,
// so it is never taken for one of those. A cover's template has no cards.
type template struct {
	bounds pdfread.Rect
	// cards are in the order of their numbers.
	cards []cardTemplate
	// current is the card of the last mark, and so most likely of the next.
	current int
	// outside is the text above and below the cards.
	outside []pdfread.Text
	// checked says that the text was found right for game.
	checked bool
	game    int
}

func readTemplate(form *pdfread.Form, o *Order, words *vocabulary) (*template, error) {
	drawing := form.Flatten(pdfread.Identity)
	t := &template{bounds: drawing.Texts[0].Bounds()}
	for _, shape := range drawing.Shapes {
		t.bounds = t.bounds.Union(shape.Bounds)
		if isFrame(&shape) {
			t.cards = append(t.cards, cardTemplate{frame: shape.Bounds, panel: shape.Bounds})
		}
	}
	slices.SortFunc(t.cards, func(a, b cardTemplate) int {
		if o.Game.Series > 1 && o.On > o.Game.Series && !near(a.frame.Min.X, b.frame.Min.X) {
			// Each series is a strip, read to its end before the next.
			return cmp.Compare(a.frame.Min.X, b.frame.Min.X)
		}
		return readingOrder(a.frame, b.frame)
	})
	for _, text := range drawing.Texts {
		t.bounds = t.bounds.Union(text.Bounds())
		if i := slices.IndexFunc(t.cards, func(c cardTemplate) bool { return c.frame.Overlaps(text.Bounds()) }); i >= 0 {
			t.cards[i].notes = append(t.cards[i].notes, text)
		} else {
			t.outside = append(t.outside, text)
		}
	}
	for i := range t.cards {
		if err := t.cards[i].read(drawing.Shapes, o, words); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// isFrame tells the outline of a card or a carton label by its round corners.
func isFrame(s *pdfread.Shape) bool { return s.Paint == pdfread.Stroke && s.Curved }

func readingOrder(a, b pdfread.Rect) int {
	if near(a.Max.Y, b.Max.Y) {
		return cmp.Compare(a.Min.X, b.Min.X)
	}
	return cmp.Compare(b.Max.Y, a.Max.Y)
}

// cardAt returns the index of the card whose panel holds box, or -1.
func (t *template) cardAt(box pdfread.Rect) int {
	for range t.cards {
		if t.cards[t.current].panel.Contains(box) {
			return t.current
		}
		t.current = (t.current + 1) % len(t.cards)
	}
	return -1
}
