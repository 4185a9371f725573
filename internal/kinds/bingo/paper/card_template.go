package paper

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// A cardTemplate is a frame around a grid of squares and some text.
type cardTemplate struct {
	// panel is the part of the frame that is not a solid border.
	frame, panel, grid pdfread.Rect
	border             pdfread.Colour
	// squares run row by row, and square has the width and height of one.
	squares []pdfread.Rect
	square  pdfread.Point
	columns int
	// labels are the words before the values of the caption.
	labels [captionValues]pdfread.Text
	// heads are above the columns, free is in the free centre, and watermarks lie
	// across the squares. All other text is notes.
	heads, free, watermarks, notes []pdfread.Text
}

var errCovered = errors.New("something is drawn over a card")

// read gives a meaning to the shapes that touch the frame, and to c.notes.
func (c *cardTemplate) read(shapes []pdfread.Shape, o *Order, words *vocabulary) (err error) {
	shapes = slices.DeleteFunc(slices.Clone(shapes), func(s pdfread.Shape) bool { return !c.frame.Overlaps(s.Bounds) })
	xs := []float64{c.frame.Min.X, c.frame.Max.X} // a plain grid's outer lines
	if o.Bold {
		if shapes, err = c.readBorder(shapes); err != nil {
			return err
		}
		xs = nil
	}
	if err := c.findSquares(shapes, xs, &o.Game); err != nil {
		return err
	}
	return c.sortTexts(o, words)
}

// readBorder wants a solid frame with a white panel on it, under all else. It
// returns the shapes that follow those.
func (c *cardTemplate) readBorder(shapes []pdfread.Shape) ([]pdfread.Shape, error) {
	const thickestOutline = 1 // point
	if len(shapes) < 3 || shapes[0].Paint != pdfread.Fill || shapes[0].Bounds != c.frame || shapes[0].Colour == white ||
		shapes[1].Bounds != c.frame || !isFrame(&shapes[1]) || shapes[1].LineWidth > thickestOutline {
		return nil, errors.New("a card has no solid border")
	}
	panel := &shapes[2]
	if panel.Paint != pdfread.Fill || !panel.IsRect() || panel.Colour != white || !c.frame.Contains(panel.Bounds) {
		return nil, errors.New("a card is not white inside its border")
	}
	c.border, c.panel = shapes[0].Colour, panel.Bounds
	if slices.ContainsFunc(c.notes, func(t pdfread.Text) bool { return t.Order < panel.Order }) ||
		slices.ContainsFunc(shapes[3:], func(s pdfread.Shape) bool { return s.Paint != pdfread.Stroke }) {
		return nil, errCovered
	}
	return shapes[3:], nil
}

// findSquares finds the grid from the lines in the frame, and refuses any other
// shape that could hide what the card says.
func (c *cardTemplate) findSquares(shapes []pdfread.Shape, xs []float64, game *Game) error {
	const thickestLine, darkestTint = 0.2, 0.5 // of a square's height, and of one ink
	var ys []float64
	var tints []pdfread.Rect
	var thickest float64
	for _, s := range shapes {
		switch box, ink := s.Bounds, s.Colour; {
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
	if !areEvenlySpaced(xs, game.Columns) || !areEvenlySpaced(ys, game.Rows) {
		return fmt.Errorf("a card's lines do not make %d rows of %d squares", game.Rows, game.Columns)
	}
	c.grid = pdfread.Rect{Min: pdfread.Point{X: slices.Min(xs), Y: slices.Min(ys)}, Max: pdfread.Point{X: slices.Max(xs), Y: slices.Max(ys)}}
	c.square = pdfread.Point{X: c.grid.Width() / float64(game.Columns), Y: c.grid.Height() / float64(game.Rows)}
	c.columns = game.Columns
	for i := range game.Rows * game.Columns {
		corner := pdfread.Point{X: c.grid.Min.X + float64(i%game.Columns)*c.square.X, Y: c.grid.Max.Y - float64(i/game.Columns+1)*c.square.Y}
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

// sortTexts moves all that has a meaning of its own out of c.notes.
func (c *cardTemplate) sortTexts(o *Order, words *vocabulary) error {
	texts, want := c.notes, [captionValues]string{serialValue: words.unit(o), cardValue: words.card, codeValue: words.code}
	// A user's text may begin with such a word, but is painted before the caption.
	for value, word := range want {
		last := len(texts) - 1
		for last >= 0 && texts[last].Value != word+" " {
			last--
		}
		if last < 0 {
			return fmt.Errorf("a card's caption should say %q", strings.Join(want[:], " "))
		}
		c.labels[value] = texts[last]
		texts = slices.Delete(texts, last, last+1)
	}
	c.notes = nil
	for _, text := range texts {
		switch box, hasLetters := text.Bounds(), o.Game.hasFreeCentre(); {
		case hasLetters && c.squares[len(c.squares)/2].Contains(box):
			c.free = append(c.free, text)
		case c.grid.Overlaps(box):
			c.watermarks = append(c.watermarks, text)
		case hasLetters && box.Min.Y > c.grid.Min.Y:
			c.heads = append(c.heads, text)
		default:
			c.notes = append(c.notes, text)
		}
	}
	for _, text := range slices.Concat(c.labels[:], c.heads, c.free, c.notes) {
		if !c.standsOut(&text) {
			return fmt.Errorf("%s would not show on what lies beneath it", quoted(text.Value))
		}
	}
	return nil
}

// standsOut wants black text on the panel or a light border, and white on a dark one.
func (c *cardTemplate) standsOut(text *pdfread.Text) bool {
	const lightestUnderWhite, darkestUnderBlack = 0.75, 0.4
	if c.panel.Has(text.Centre()) {
		return text.Colour == pdfread.Black
	}
	light := (1 - c.border.K) * (1 - 0.3*c.border.C - 0.59*c.border.M - 0.11*c.border.Y)
	return text.Colour == white && light < lightestUnderWhite || text.Colour == pdfread.Black && light > darkestUnderBlack
}

// squareAt returns the index of the square that holds all of box, row by row.
func (c *cardTemplate) squareAt(box pdfread.Rect) (index int, ok bool) {
	if !c.grid.Contains(box) {
		return 0, false
	}
	column, row := int((box.Min.X-c.grid.Min.X)/c.square.X), int((c.grid.Max.Y-box.Max.Y)/c.square.Y)
	index = row*c.columns + column
	return index, index < len(c.squares) && c.squares[index].Contains(box)
}

// blankAround returns the stretch of the panel that is free on both sides of a bar.
func (c *cardTemplate) blankAround(bar pdfread.Rect) pdfread.Rect {
	room := c.panel
	narrow := func(other pdfread.Rect) {
		if other.Min.Y < bar.Max.Y && other.Max.Y > bar.Min.Y {
			room.Min.X = max(room.Min.X, other.Max.X)
		}
	}
	narrow(c.grid)
	for i := range c.notes {
		narrow(c.notes[i].Bounds())
	}
	return room
}
