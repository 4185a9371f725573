package paper

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// tolerance allows for a file's rounding of lengths to hundredths of a point.
const tolerance = 0.05

func near(a, b float64) bool { return math.Abs(a-b) <= tolerance }

// An artwork is what the pieces of one game have in common: the frames and lines of
// their cards, and all text but the numbers and codes. Users' text is all in here,
// so it is never taken for one of those.
type artwork struct {
	bounds pdfread.Rect
	// cards are in reading order.
	cards []cardArtwork
	// current is the card of the last mark, and so most likely of the next.
	current int
	// outside is the text above and below the cards.
	outside []pdfread.Text
	// game is the one for which the text was found right, from 1.
	game int
}

// A cardArtwork is a frame around a caption, a grid of squares and a foot.
type cardArtwork struct {
	frame, grid pdfread.Rect
	// squares run row by row, and square has the width and height of one.
	squares []pdfread.Rect
	square  pdfread.Point
	columns int
	// labels are in the caption, from the left.
	labels, watermarks, foot []pdfread.Text
}

func readArtwork(form *pdfread.Form, grid Grid) (*artwork, error) {
	drawing := form.Flatten(pdfread.Identity)
	a := &artwork{bounds: drawing.Texts[0].Bounds()}
	for _, shape := range drawing.Shapes {
		a.bounds = a.bounds.Union(shape.Bounds)
		if isFrame(&shape) {
			a.cards = append(a.cards, cardArtwork{frame: shape.Bounds})
		}
	}
	if len(a.cards) != grid.Cards {
		return nil, fmt.Errorf("a series has %d cards and should have %d", len(a.cards), grid.Cards)
	}
	slices.SortFunc(a.cards, func(a, b cardArtwork) int { return readingOrder(a.frame, b.frame) })
	for i := range a.cards {
		if err := a.cards[i].findSquares(drawing.Shapes, grid); err != nil {
			return nil, err
		}
	}
	for _, text := range drawing.Texts {
		a.bounds = a.bounds.Union(text.Bounds())
		a.addText(text)
	}
	for _, card := range a.cards {
		slices.SortFunc(card.labels, func(a, b pdfread.Text) int { return cmp.Compare(a.At.X, b.At.X) })
	}
	return a, nil
}

// isFrame tells the outline of a card or a carton label by its round corners.
func isFrame(s *pdfread.Shape) bool { return s.Paint == pdfread.Stroke && s.Curved }

func readingOrder(a, b pdfread.Rect) int {
	if near(a.Max.Y, b.Max.Y) {
		return cmp.Compare(a.Min.X, b.Min.X)
	}
	return cmp.Compare(b.Max.Y, a.Max.Y)
}

var errCovered = errors.New("something is drawn over a card")

// findSquares finds the grid from the lines in the frame, and refuses any other
// shape that could hide what the card says.
func (c *cardArtwork) findSquares(shapes []pdfread.Shape, grid Grid) error {
	const thickestLine, darkestTint = 0.2, 0.5 // of a square's height, and of one ink
	xs, ys := []float64{c.frame.Min.X, c.frame.Max.X}, []float64{}
	var tints []pdfread.Rect
	var thickest float64
	for _, s := range shapes {
		switch box, ink := s.Bounds, s.Colour; {
		case !c.frame.Overlaps(box):
		case s.Paint == pdfread.Fill && max(ink.C, ink.M, ink.Y, ink.K) <= darkestTint:
			tints = append(tints, box)
		case s.Paint != pdfread.Stroke:
			return errCovered
		case near(box.Width(), 0):
			xs = append(xs, box.Min.X)
		case near(box.Height(), 0):
			ys = append(ys, box.Min.Y)
		case box != c.frame:
			return errCovered
		}
		thickest = max(thickest, s.LineWidth)
	}
	if !areEvenlySpaced(xs, grid.Columns) || !areEvenlySpaced(ys, grid.Rows) {
		return fmt.Errorf("a card's lines do not make %d rows of %d squares", grid.Rows, grid.Columns)
	}
	c.grid = pdfread.Rect{Min: pdfread.Point{X: slices.Min(xs), Y: slices.Min(ys)}, Max: pdfread.Point{X: slices.Max(xs), Y: slices.Max(ys)}}
	c.square = pdfread.Point{X: c.grid.Width() / float64(grid.Columns), Y: c.grid.Height() / float64(grid.Rows)}
	c.columns = grid.Columns
	for i := range grid.Rows * grid.Columns {
		corner := pdfread.Point{X: c.grid.Min.X + float64(i%grid.Columns)*c.square.X, Y: c.grid.Max.Y - float64(i/grid.Columns+1)*c.square.Y}
		c.squares = append(c.squares, pdfread.Rect{Max: c.square}.Add(corner))
	}
	if thickest > thickestLine*c.square.Y || slices.ContainsFunc(tints, c.grid.Inset(tolerance).Overlaps) {
		return errCovered
	}
	return nil
}

func areEvenlySpaced(lines []float64, spaces int) bool {
	lines = slices.Sorted(slices.Values(lines))
	for i := 2; i < len(lines); i++ {
		if !near(lines[i]-lines[i-1], lines[1]-lines[0]) {
			return false
		}
	}
	return len(lines) == spaces+1 && !near(lines[0], lines[1])
}

func (a *artwork) addText(text pdfread.Text) {
	box := text.Bounds()
	i := slices.IndexFunc(a.cards, func(c cardArtwork) bool { return c.frame.Overlaps(box) })
	if i < 0 {
		a.outside = append(a.outside, text)
		return
	}
	switch card := &a.cards[i]; {
	case card.grid.Overlaps(box):
		card.watermarks = append(card.watermarks, text)
	case box.Min.Y > card.grid.Min.Y:
		card.labels = append(card.labels, text)
	default:
		card.foot = append(card.foot, text)
	}
}

// cardAt returns the index of the card whose frame holds box, or -1.
func (a *artwork) cardAt(box pdfread.Rect) int {
	for range a.cards {
		if a.cards[a.current].frame.Contains(box) {
			return a.current
		}
		a.current = (a.current + 1) % len(a.cards)
	}
	return -1
}

// squareAt returns the index of the square that holds all of box, row by row.
func (c *cardArtwork) squareAt(box pdfread.Rect) (index int, ok bool) {
	if !c.grid.Contains(box) {
		return 0, false
	}
	column, row := int((box.Min.X-c.grid.Min.X)/c.square.X), int((c.grid.Max.Y-box.Max.Y)/c.square.Y)
	index = row*c.columns + column
	return index, index < len(c.squares) && c.squares[index].Contains(box)
}
