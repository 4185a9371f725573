package paper

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// A sheet is what one page says. Reading it gives every mark a meaning, or fails.
// Its memory is reused from page to page.
type sheet struct {
	order     *Order
	words     *vocabulary
	templates map[*pdfread.Form]*template

	// pieces are in reading order.
	pieces []piece
	// current is the piece of the last mark, and so most likely of the next.
	current int
	// number is the text in the margin.
	number string
	// artwork is the customer's, and grounds the white areas on it.
	artwork, grounds []*pdfread.Shape
}

// A piece is some cards, or a cover, on a sheet.
type piece struct {
	*template
	// onSheet is where the template lies, with its origin, and a step along its rows.
	onSheet       pdfread.Rect
	origin, along pdfread.Point
	// order is when the template was painted.
	order int

	serial  string
	printed []printedCard
}

func (p *piece) matrix() pdfread.Matrix {
	return pdfread.Matrix{A: p.along.X, B: p.along.Y, C: -p.along.Y, D: p.along.X, E: p.origin.X, F: p.origin.Y}
}

func (p *piece) toTemplate(onSheet pdfread.Point) pdfread.Point {
	x, y := onSheet.X-p.origin.X, onSheet.Y-p.origin.Y
	return pdfread.Point{X: x*p.along.X + y*p.along.Y, Y: y*p.along.X - x*p.along.Y}
}

// The values in a card's caption.
const (
	serialValue = iota
	cardValue
	codeValue
	captionValues
)

// A printedCard is what was painted into a card's template.
type printedCard struct {
	caption [captionValues]string
	centre  string
	numbers []uint8 // as in [Card.Squares]
	shaded  []bool
	bars    []pdfread.Rect
}

func (s *sheet) read(page *pdfread.Page) error {
	if err := s.findPieces(page); err != nil {
		return err
	}
	for i := range page.Placements {
		if placement := &page.Placements[i]; !isTemplate(placement.Form) && !s.addForm(placement) {
			return errStrayShape
		}
	}
	for i := range page.Texts {
		if text := &page.Texts[i]; !s.addText(text) {
			return fmt.Errorf("%s is out of place, or would not print clearly", quoted(text.Value))
		}
	}
	for i := range page.Shapes {
		switch shape := &page.Shapes[i]; {
		case shape.Paint == pdfread.Artwork:
			s.artwork = append(s.artwork, shape)
		case shape.Paint == pdfread.Fill && shape.Colour == white:
			s.grounds = append(s.grounds, shape)
		case !s.addBar(shape):
			return errStrayShape
		}
	}
	return nil
}

var errStrayShape = errors.New("it has a shape that is no part of a card")

func isTemplate(form *pdfread.Form) bool { return len(form.Texts) > 0 }

func (s *sheet) findPieces(page *pdfread.Page) (err error) {
	s.pieces, s.current, s.number = s.pieces[:0], 0, ""
	s.artwork, s.grounds = s.artwork[:0], s.grounds[:0]
	for i := range page.Placements {
		placement := &page.Placements[i]
		if !isTemplate(placement.Form) {
			continue
		}
		if s.templates[placement.Form] == nil {
			if s.templates[placement.Form], err = readTemplate(placement.Form, s.order, s.words); err != nil {
				return err
			}
		}
		t, m := s.templates[placement.Form], placement.Matrix
		onSheet := m.ApplyRect(t.bounds)
		switch {
		case math.Abs(m.A)+math.Abs(m.B) != 1 || m.A*m.B != 0:
			return errors.New("a piece is scaled or askew")
		case !page.TrimBox.Contains(onSheet):
			return errors.New("a piece runs off the sheet")
		case s.touchesPiece(onSheet):
			return errors.New("two pieces overlap")
		}
		s.pieces = slices.Grow(s.pieces, 1)[:len(s.pieces)+1]
		p := &s.pieces[len(s.pieces)-1]
		*p = piece{
			template: t, onSheet: onSheet, origin: pdfread.Point{X: m.E, Y: m.F}, along: pdfread.Point{X: m.A, Y: m.B},
			order: placement.Order, printed: s.blankCards(p.printed, len(t.cards)),
		}
	}
	slices.SortFunc(s.pieces, func(a, b piece) int {
		return readingOrder(pdfread.Rect{Min: a.origin, Max: a.origin}, pdfread.Rect{Min: b.origin, Max: b.origin})
	})
	return nil
}

func (s *sheet) blankCards(cards []printedCard, count int) []printedCard {
	for squares := s.order.Game.Rows * s.order.Game.Columns; len(cards) < count; {
		cards = append(cards, printedCard{numbers: make([]uint8, squares), shaded: make([]bool, squares)})
	}
	for i := range cards {
		card := &cards[i]
		clear(card.caption[:])
		clear(card.numbers)
		clear(card.shaded)
		card.centre, card.bars = "", card.bars[:0]
	}
	return cards
}

func (s *sheet) touchesPiece(box pdfread.Rect) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool { return p.onSheet.Overlaps(box) })
}

// pieceAt returns nil for a point in the margin or a gutter.
func (s *sheet) pieceAt(at pdfread.Point) *piece {
	for range s.pieces {
		if p := &s.pieces[s.current]; p.onSheet.Has(at) {
			return p
		}
		s.current = (s.current + 1) % len(s.pieces)
	}
	return nil
}

// addForm reads the shading of some of a card's blank squares, or marks for cutting.
func (s *sheet) addForm(placement *pdfread.Placement) bool {
	shapes := placement.Form.Shapes
	switch {
	case len(shapes) == 0 || len(placement.Form.Placements) > 0:
		return false
	case shapes[0].Paint == pdfread.Fill:
		return s.addShading(shapes, &placement.Matrix)
	}
	return !slices.ContainsFunc(shapes, func(mark pdfread.Shape) bool {
		return mark.Paint != pdfread.Stroke || s.touchesPiece(placement.Matrix.ApplyRect(mark.Bounds.Inset(-mark.LineWidth/2)))
	})
}

func (s *sheet) addShading(shapes []pdfread.Shape, m *pdfread.Matrix) bool {
	p := s.pieceAt(m.Apply(shapes[0].Bounds.Min))
	if p == nil || m.A != p.along.X || m.B != p.along.Y || m.C != -m.B || m.D != m.A {
		return false
	}
	offset := p.toTemplate(pdfread.Point{X: m.E, Y: m.F})
	card := p.cardAt(shapes[0].Bounds.Add(offset))
	if card < 0 {
		return false
	}
	for i := range shapes {
		square, ok := p.cards[card].squareAt(shapes[i].Bounds.Add(offset))
		if !ok || shapes[i].Paint != pdfread.Fill {
			return false
		}
		p.printed[card].shaded[square] = true
	}
	return true
}

func (s *sheet) addBar(shape *pdfread.Shape) bool {
	p := s.pieceAt(shape.Bounds.Min)
	if p == nil || !shape.IsRect() || shape.Paint != pdfread.Fill || shape.Colour != pdfread.Black || shape.Order < p.order {
		return false
	}
	corner, opposite := p.toTemplate(shape.Bounds.Min), p.toTemplate(shape.Bounds.Max)
	box := pdfread.Rect{Min: corner, Max: corner}.Union(pdfread.Rect{Min: opposite, Max: opposite})
	card := p.cardAt(box)
	if card < 0 || box.Overlaps(p.cards[card].grid) {
		return false
	}
	p.printed[card].bars = append(p.printed[card].bars, box)
	return true
}

// addText reports whether text is legible and has a place to itself.
func (s *sheet) addText(text *pdfread.Text) bool {
	const smallestText = 4 // points
	if text.Colour != pdfread.Black || text.Size < smallestText {
		return false
	}
	p := s.pieceAt(text.At)
	if p == nil {
		return !s.touchesPiece(text.Bounds()) && setOnce(&s.number, text.Value)
	}
	if text.Order < p.order || text.Along != p.along {
		return false
	}
	at := p.toTemplate(text.At)
	box := pdfread.Rect{Min: at, Max: pdfread.Point{X: at.X + text.Width, Y: at.Y + text.Size*pdfread.CapHeight}}
	card := p.cardAt(box)
	if card < 0 {
		isClear := len(p.cards) == 0 && p.bounds.Contains(box) || len(p.cards) > 0 && at.Y > p.cards[0].frame.Max.Y
		return isClear && setOnce(&p.serial, text.Value)
	}
	frame, printed := &p.cards[card], &p.printed[card]
	if square, ok := frame.squareAt(box); ok {
		if s.order.Game.hasFreeCentre() && square == len(frame.squares)/2 {
			return setOnce(&printed.centre, text.Value)
		}
		number, isNumber := readNumber(text.Value)
		return isNumber && text.Size >= s.smallestNumber(frame) && setOnce(&printed.numbers[square], number)
	}
	for i := range frame.labels {
		if end := frame.labels[i].End(); near(end.X, at.X) && near(end.Y, at.Y) {
			return setOnce(&printed.caption[i], text.Value)
		}
	}
	return false
}

// smallestNumber returns the least size of a number in a card's squares. A font
// with wide digits is set smaller.
func (s *sheet) smallestNumber(card *cardTemplate) float64 {
	side := min(card.square.X, card.square.Y)
	if s.order.OwnFont {
		return side / 5
	}
	return side / 2
}

// readNumber reads a number from 1 to 99, written in the plain way.
func readNumber(text string) (n uint8, ok bool) {
	if len(text) == 1 {
		return text[0] - '0', text[0]-'1' < 9
	}
	return (text[0]-'0')*10 + text[1] - '0', len(text) == 2 && text[0]-'1' < 9 && text[1]-'0' < 10
}

func setOnce[T comparable](field *T, value T) bool {
	var empty T
	wasEmpty := *field == empty
	*field = value
	return wasEmpty
}
