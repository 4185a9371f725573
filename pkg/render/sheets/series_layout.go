package sheets

import (
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A seriesLayout is where the parts of one series lie, from its top left corner.
//
//	header   logo, title, serial
//	card     caption: serial, card number, code
//	         grid of squares
//	         foot: order, price, barcode
//	…        five more cards, with cut guides between them
//	footer
type seriesLayout struct {
	size render.Paper
	// scale is the size of the small print, in percent of that on A4.
	scale          render.Length
	header, footer render.Rect
	// body is shared equally among the cards, of which across lie side by side.
	body   render.Rect
	across int

	// These are the parts of the first card.
	card, caption, grid, foot render.Rect
	numberSize                render.Length
}

// bestSeriesLayout arranges the cards in one column, unless the size is so wide that
// more columns give clearly larger numbers.
func bestSeriesLayout(d *Design, size render.Paper) seriesLayout {
	best := newSeriesLayout(d, size, 1)
	for _, across := range []int{2, 3} {
		if s := newSeriesLayout(d, size, across); s.score() > best.score() {
			best = s
		}
	}
	return best
}

// score ranks layouts by the size of their numbers, with a bonus for the
// traditional strip of six.
func (s *seriesLayout) score() render.Length {
	if s.across == 1 {
		return s.numberSize * 6 / 5
	}
	return s.numberSize
}

func newSeriesLayout(d *Design, size render.Paper, across int) seriesLayout {
	s := seriesLayout{size: size, across: across}
	columns, rows := render.Length(across), render.Length(bingo.CardsPerSeries/across)
	s.scale = min(100*size.Width/columns/render.A4.Width, 100*size.Height/rows/(render.A4.Height/bingo.CardsPerSeries))
	if s.scale < 100 {
		// Small print shrinks more slowly than the card, to stay legible.
		s.scale = 40 + s.scale*60/100
	}

	// An office printer cannot reach the edge of its paper. A guillotine can.
	margin := max(s.scaled(7*mm), 5*mm)
	if d.imposed() {
		margin = s.scaled(5 * mm)
	}
	rest := size.Rect().Inset(margin)
	s.header = cutTop(&rest, s.scaled(12*mm))
	if d.Footer != "" {
		s.footer = cutBottom(&rest, s.scaled(5*mm))
	}
	// Each card's share includes half of the gap on every side.
	gap := s.scaled(4 * mm)
	share := render.Rect{W: roundDown((rest.W + gap) / columns), H: roundDown((rest.H + gap/2) / rows)}
	share.X, share.Y = (size.Width-columns*share.W)/2, rest.Y
	s.body = render.Rect{X: share.X, Y: share.Y, W: columns * share.W, H: rows * share.H}

	captionHeight, footHeight := s.scaled(5*mm), s.scaled(7*mm/2)
	if d.Barcode {
		footHeight = max(s.scaled(7*mm), 6*mm)
	}
	room := share.Inset(gap / 2)
	width := roundDown(room.W / bingo.Columns)
	// Squares much taller than wide look wrong, and gain nothing.
	height := roundDown(min((room.H-captionHeight-footHeight)/bingo.Rows, width*7/5))
	s.numberSize = min(height*92/100, width*70/100) / (pt / 2) * (pt / 2)

	s.card = render.Rect{W: bingo.Columns * width, H: captionHeight + bingo.Rows*height + footHeight}
	s.card.X, s.card.Y = room.X+(room.W-s.card.W)/2, room.Y+(room.H-s.card.H)/2
	s.grid = s.card
	s.caption, s.foot = cutTop(&s.grid, captionHeight), cutBottom(&s.grid, footHeight)
	s.header.X, s.header.W = s.card.X, size.Width-2*s.card.X
	return s
}

// roundDown rounds a distance down to whole points, or a short one to tenths. A
// page's content is mostly numbers, and those with few digits deflate fastest.
func roundDown(distance render.Length) render.Length {
	if distance < 28*pt {
		return distance / (pt / 10) * (pt / 10)
	}
	return distance / pt * pt
}

func (s *seriesLayout) scaled(onA4 render.Length) render.Length { return onA4 * s.scale / 100 }

// cardOffset returns a card's position relative to the first card.
func (s *seriesLayout) cardOffset(card int) render.Point {
	return render.Point{
		X: s.body.W * render.Length(card%s.across) / render.Length(s.across),
		Y: s.body.H * render.Length(card/s.across) / render.Length(bingo.CardsPerSeries/s.across),
	}
}

// square returns a square of the first card.
func (s *seriesLayout) square(row, column int) render.Rect {
	w, h := s.grid.W/bingo.Columns, s.grid.H/bingo.Rows
	return render.Rect{X: s.grid.X + render.Length(column)*w, Y: s.grid.Y + render.Length(row)*h, W: w, H: h}
}

func (s *seriesLayout) drawFrame(c *render.Canvas, colour Colour) {
	radius := s.scaled(2 * mm)
	// The caption's band has round corners above and square ones below.
	band, light := s.caption, colour.shade().Tint(55)
	c.Fill(render.RoundedRect{Rect: band, Radius: radius}, light)
	c.Fill(cutBottom(&band, band.H/2), light)

	thin := render.Pen{Width: s.scaled(pt * 6 / 10), Colour: colour.ink}
	thick := render.Pen{Width: s.scaled(pt * 3 / 2), Colour: colour.ink}
	for column := 1; column < bingo.Columns; column++ {
		x := s.square(0, column).X
		c.Line(render.Point{X: x, Y: s.grid.Y}, render.Point{X: x, Y: s.grid.Bottom()}, thin)
	}
	for row := range bingo.Rows + 1 {
		y := s.square(row, 0).Y
		c.Line(render.Point{X: s.grid.X, Y: y}, render.Point{X: s.grid.Right(), Y: y}, thin)
	}
	c.Stroke(render.RoundedRect{Rect: s.card, Radius: radius}, thick)
}

// drawCutGuides shows a seller where to cut the cards apart.
func (s *seriesLayout) drawCutGuides(c *render.Canvas) {
	pen := render.Pen{Width: pt * 3 / 10, Dash: 3 * pt, Gap: 3 * pt}
	corner := render.Point{X: s.body.X, Y: s.body.Y}
	for card := 1; card < bingo.CardsPerSeries; card++ {
		switch offset := s.cardOffset(card); {
		case offset.X == 0:
			c.Line(corner.Add(0, offset.Y), corner.Add(s.body.W, offset.Y), pen)
		case offset.Y == 0:
			c.Line(corner.Add(offset.X, 0), corner.Add(offset.X, s.body.H), pen)
		}
	}
}

// drawWatermark writes a word across a card's squares, beneath its numbers.
func (s *seriesLayout) drawWatermark(c *render.Canvas, word string) {
	size := min(s.grid.H*9/10, s.grid.W*85/100*pt/bold().Width(word, pt))
	style := render.Style{Font: bold(), Size: size, Colour: render.Black.Tint(40), Align: render.Centre, Middle: true}
	c.Text(s.grid.Centre(), word, style)
}

// drawBlanks shades the blank squares of the first card's first row.
func (s *seriesLayout) drawBlanks(c *render.Canvas, pattern rowPattern, colour Colour) {
	for column := range bingo.Columns {
		if pattern>>column&1 == 1 {
			blank := s.square(0, column).Inset(s.scaled(mm))
			c.Fill(render.RoundedRect{Rect: blank, Radius: s.scaled(mm)}, colour.shade())
		}
	}
}
