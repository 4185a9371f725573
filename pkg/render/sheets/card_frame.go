package sheets

import "github.com/tirada/tirada/pkg/render"

// drawPlainFrame draws a card's lines in its colour, under a tinted caption.
func (s *pieceLayout) drawPlainFrame(c *render.Canvas, colour Colour) {
	radius := s.scaled(2 * mm)
	// The caption's band has round corners above and square ones below.
	band, light := s.caption, colour.shade().Tint(55)
	c.Fill(render.RoundedRect{Rect: band, Radius: radius}, light)
	c.Fill(cutBottom(&band, band.H/2), light)
	if s.heads.H > 0 {
		c.Fill(s.heads, colour.shade().Tint(80))
	}
	// The frame itself is the grid's first and last line.
	s.drawGrid(c, Range{1, s.columns - 1}, render.Pen{Width: s.scaled(pt * 6 / 10), Colour: colour.ink})
	c.Stroke(render.RoundedRect{Rect: s.card, Radius: radius}, render.Pen{Width: s.scaled(pt * 3 / 2), Colour: colour.ink})
}

// drawBoldFrame draws black lines on a white panel, inside a solid border.
func (s *pieceLayout) drawBoldFrame(c *render.Canvas, colour Colour) {
	outline := render.RoundedRect{Rect: s.card, Radius: s.scaled(3 * mm / 2)}
	c.Fill(outline, colour.ink)
	c.Stroke(outline, render.Pen{Width: pt / 4, Colour: colour.ink})
	c.Fill(s.panel, render.White)
	s.drawGrid(c, Range{0, s.columns}, render.Pen{Width: s.scaled(pt * 6 / 10)})
}

// drawGrid draws the lines above and below every row, and left of some columns.
func (s *cardLayout) drawGrid(c *render.Canvas, columns Range, pen render.Pen) {
	for column := range columns.All() {
		x := s.square(0, column).X
		c.Line(render.Point{X: x, Y: s.grid.Y}, render.Point{X: x, Y: s.grid.Bottom()}, pen)
	}
	for row := range s.rows + 1 {
		y := s.square(row, 0).Y
		c.Line(render.Point{X: s.grid.X, Y: y}, render.Point{X: s.grid.Right(), Y: y}, pen)
	}
}

// drawWatermark writes a word across a card's squares, beneath its numbers.
func (s *cardLayout) drawWatermark(c *render.Canvas, word string) {
	size := min(s.grid.H*9/10, s.grid.W*85/100*pt/bold().Width(word, pt))
	style := render.Style{Font: bold(), Size: size, Colour: render.Black.Tint(40), Align: render.Centre, Middle: true}
	at := s.grid.Centre()
	if s.heads.H > 0 {
		at.Y = s.square(s.rows/2+1, 0).Bottom() // clear of the number in the free centre
	}
	c.Text(at, word, style)
}

// drawBlanks shades the blank squares of the first card's first row.
func (s *pieceLayout) drawBlanks(c *render.Canvas, blanks pattern, colour Colour) {
	for column := range s.columns {
		if blanks>>column&1 == 1 {
			blank := s.square(0, column).Inset(s.scaled(mm))
			c.Fill(render.RoundedRect{Rect: blank, Radius: s.scaled(mm)}, colour.shade())
		}
	}
}
