package sheets

import (
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A cardLayout is where the parts of a card lie. A part that a card lacks has no height.
//
//	plain      bold
//	caption    heads, or else band
//	heads      grid
//	grid       caption
//	band       bars
//	imprint    imprint
//	bars       band, if there are heads
type cardLayout struct {
	rows, columns int
	// card is the frame, and panel the part of it that is not a solid border.
	card, panel, grid render.Rect
	// caption has the card's number, its serial and its code.
	caption render.Rect
	// heads has a letter for each column.
	heads render.Rect
	// band has the game, the title and the price.
	band render.Rect
	// imprint has the set and the maker.
	imprint render.Rect
	// bars has the barcode. It is the band itself on a plain card of 90 balls.
	bars render.Rect
	// captionBeside says that the caption and the bars lie to the right of the grid.
	captionBeside bool
	numberSize    render.Length
}

// cardStrips has the sizes of the parts around a card's grid.
type cardStrips struct {
	border, caption, band, imprint, bars render.Length
	// extra widens the border on the left and on the right.
	extra render.Length
	// side is the width of a caption that lies beside the grid.
	side render.Length
}

// headTenths is the height of the heads, in tenths of a square.
const headTenths = 7

func (s *pieceLayout) stripsOf(l *look, captionBeside bool) (strips cardStrips) {
	strips.caption, strips.band = s.scaled(5*mm), s.scaled(7*mm/2)
	if l.isBold() {
		strips.border, strips.caption, strips.band = s.scaled(7*mm/5), max(s.scaled(13*mm/2), 5*mm), s.scaled(9*mm/2)
	}
	if l.Set != "" || l.Maker != "" || l.Footer != "" && !l.footer {
		strips.imprint = s.scaled(3 * mm)
		if l.isBold() {
			strips.imprint = max(s.scaled(7*mm/2), 13*mm/5)
		}
	}
	switch bars := max(s.scaled(7*mm), 6*mm); {
	case l.Barcode && l.hasBarsInBand():
		strips.band = bars
	case l.Barcode:
		strips.bars = bars
	}
	if captionBeside {
		strips.side = s.scaled(48 * mm)
		if l.Barcode {
			strips.side = max(strips.side, leastBarsWidth)
		}
	}
	return strips
}

func (d *Design) hasBarsInBand() bool { return !d.isBold() && d.Variant() == bingo.Balls90 }
func (d *Design) hasHeads() bool      { return d.Variant() == bingo.Balls75 }

// shadesBlanks is false in the bold style, since a tint of red is salmon.
func (d *Design) shadesBlanks() bool { return !d.isBold() && d.Variant() == bingo.Balls90 }

// layOutCard centres the largest card that fits in room.
func (s *pieceLayout) layOutCard(l *look, room render.Rect, captionBeside bool) {
	s.rows, s.columns, s.captionBeside = l.Variant().Rows(), l.Variant().Columns(), captionBeside
	rows, columns, strips := render.Length(s.rows), render.Length(s.columns), s.stripsOf(l, captionBeside)
	around := render.Paper{Width: 2*strips.border + strips.side, Height: strips.band + strips.imprint}
	if !captionBeside {
		around.Height += strips.caption + strips.bars
	}
	var heads render.Length
	if l.hasHeads() {
		heads = headTenths
	} else {
		around.Height += strips.border
	}
	square := l.squareWithin(render.Paper{Width: (room.W - around.Width) / columns, Height: (room.H - around.Height) * 10 / (10*rows + heads)})
	s.numberSize, heads = l.numberSizeIn(square), square.Height*heads/10

	if l.isBold() {
		// The border takes up some of the width that the squares leave over.
		strips.extra = max(0, min((room.W-around.Width-columns*square.Width)/2, s.scaled(4*mm)))
	}
	s.card = render.Rect{W: around.Width + 2*strips.extra + columns*square.Width, H: around.Height + heads + rows*square.Height}
	s.card.X, s.card.Y = room.X+(room.W-s.card.W)/2, room.Y+(room.H-s.card.H)/2
	if l.isBold() {
		s.divideBold(strips, heads)
	} else {
		s.dividePlain(strips, heads)
	}
	if l.hasBarsInBand() {
		s.bars = s.band
	}
}

// squareWithin returns the largest square of good proportions.
func (d *Design) squareWithin(most render.Paper) render.Paper {
	width := roundDown(most.Width)
	if d.shadesBlanks() {
		// Squares much taller than wide look wrong, and gain nothing.
		return render.Paper{Width: width, Height: roundDown(min(most.Height, width*7/5))}
	}
	// Squares are nearly square, unless the card would be too narrow for its caption.
	height, leastCard := roundDown(min(most.Height, width*6/5)), 42*mm
	if d.Barcode {
		leastCard = leastBarsWidth
	}
	return render.Paper{Width: min(width, roundDown(max(height*6/5, leastCard/render.Length(d.Variant().Columns())))), Height: height}
}

// numberSizeIn returns the size of numbers that leave a square's lines clear. A
// font with wider or taller digits than the built-in one is set smaller.
func (l *look) numberSizeIn(square render.Paper) render.Length {
	const probe = 100 * pt
	width := func(f *render.Font) render.Length { return f.Width(widest(f, digits, 2), probe) }
	byWidth := square.Width * 70 / 100 * width(bold()) / max(width(bold()), width(l.numberFont))
	byHeight := square.Height * 92 / 100 * bold().CapHeight(probe) / max(bold().CapHeight(probe), l.numberFont.CapHeight(probe))
	return min(byWidth, byHeight) / (pt / 2) * (pt / 2)
}

func (s *cardLayout) dividePlain(strips cardStrips, heads render.Length) {
	s.panel, s.grid = s.card, s.card
	s.caption, s.heads = cutTop(&s.grid, strips.caption), cutTop(&s.grid, heads)
	s.bars, s.imprint, s.band = cutBottom(&s.grid, strips.bars), cutBottom(&s.grid, strips.imprint), cutBottom(&s.grid, strips.band)
}

func (s *cardLayout) divideBold(strips cardStrips, heads render.Length) {
	s.panel = s.card
	cutLeft(&s.panel, strips.border+strips.extra)
	cutRight(&s.panel, strips.border+strips.extra)
	if heads > 0 {
		s.heads, s.band = cutTop(&s.panel, heads), cutBottom(&s.panel, strips.band)
	} else {
		s.band = cutTop(&s.panel, strips.band)
		cutBottom(&s.panel, strips.border)
	}
	s.grid = s.panel
	s.imprint = cutBottom(&s.grid, strips.imprint)
	if s.captionBeside {
		s.caption = cutRight(&s.grid, strips.side)
	} else {
		s.caption = cutBottom(&s.grid, strips.caption+strips.bars)
	}
	s.bars = cutBottom(&s.caption, strips.bars)
}

// square returns a square of the first card.
func (s *cardLayout) square(row, column int) render.Rect {
	w, h := s.grid.W/render.Length(s.columns), s.grid.H/render.Length(s.rows)
	return render.Rect{X: s.grid.X + render.Length(column)*w, Y: s.grid.Y + render.Length(row)*h, W: w, H: h}
}
