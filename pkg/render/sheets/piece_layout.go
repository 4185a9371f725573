package sheets

import (
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A look is all that decides a layout, other than the size of the piece.
type look struct {
	*Design
	// header and footer say whether there is text above and below the cards.
	// Otherwise the title and the footer go on each card.
	header, footer bool
	numberFont     *render.Font
}

// A pieceLayout is where the parts of one piece lie, from its top left corner.
//
//	header   logo, title, serial
//	body     the cards, with perforations between them
//	footer
type pieceLayout struct {
	size render.Paper
	// scale is the size of the small print, in percent of that on A4.
	scale          render.Length
	header, footer render.Rect
	// body is shared equally among the cards, and guides is the part of it that the
	// dashes between them cross.
	body, guides render.Rect
	across, down int
	// byColumn says that each column is a series, and is read before the next.
	byColumn bool
	// traditional says that this is the usual strip of 90-ball cards.
	traditional bool

	// cardLayout is that of the first card.
	cardLayout
}

// bestPieceLayout returns the arrangement of the cards that scores highest.
func bestPieceLayout(l *look, size render.Paper) (best pieceLayout) {
	for _, across := range l.arrangements() {
		for _, captionBeside := range []bool{false, true} {
			// Only a wide, low card has width to spare.
			if captionBeside && (!l.isBold() || l.Variant() != bingo.Balls90) {
				continue
			}
			s := newPieceLayout(l, size, across, captionBeside)
			if best.across == 0 || s.score() > best.score() {
				best = s
			}
		}
	}
	return best
}

// arrangements returns the numbers of cards that may lie side by side.
func (d *Design) arrangements() (across []int) {
	cards, most := d.CardsPerPiece(), d.CardsPerPiece()
	if d.Variant() == bingo.Balls90 {
		if strips := cards / bingo.CardsPerSeries; strips > 1 {
			return []int{strips}
		}
		most = 3
	}
	for n := 1; n <= most; n++ {
		if cards%n == 0 {
			across = append(across, n)
		}
	}
	return across
}

// score ranks layouts by the size of their numbers, with a bonus for the
// traditional strip.
func (s *pieceLayout) score() render.Length {
	if s.traditional {
		return s.numberSize * 6 / 5
	}
	return s.numberSize
}

func newPieceLayout(l *look, size render.Paper, across int, captionBeside bool) pieceLayout {
	s := pieceLayout{size: size, across: across, down: l.CardsPerPiece() / across}
	if l.Variant() == bingo.Balls90 {
		s.traditional, s.byColumn = across == 1, l.CardsPerPiece() > bingo.CardsPerSeries
	}
	area := size.Rect()
	if l.hasArtwork() {
		area = render.Rect(l.CardArea)
	}
	usual := l.usualShare()
	s.scale = min(100*area.W/render.Length(s.across)/usual.Width, 100*area.H/render.Length(s.down)/usual.Height)
	if s.scale < 100 {
		// Small print shrinks more slowly than the card, to stay legible.
		s.scale = 40 + s.scale*60/100
	}

	s.layOutCard(l, s.shareOut(l, area), captionBeside)
	s.header.X, s.header.W = s.card.X, area.W-2*(s.card.X-area.X)
	return s
}

// usualShare is the room that a card has when six share an A4 page. Small print
// is at its usual size there.
func (d *Design) usualShare() render.Paper {
	switch a4 := render.A4; {
	case d.Variant() != bingo.Balls90:
		return render.Paper{Width: a4.Width / 2, Height: a4.Height / 3}
	case d.isBold():
		return render.Paper{Width: a4.Width / 2, Height: a4.Height / 6}
	default:
		return render.Paper{Width: a4.Width, Height: a4.Height / 6}
	}
}

// shareOut divides an area into header, body and footer, and returns the room
// for the first card.
func (s *pieceLayout) shareOut(l *look, area render.Rect) render.Rect {
	across, down := render.Length(s.across), render.Length(s.down)
	if !l.header && !l.footer {
		// The perforations divide the whole area, so that all torn cards are the same size.
		edge := max(s.edge(l, 9*mm/2, 5*mm/2), 3*mm/2)
		s.body, s.guides = area, area.Inset(edge)
		share := render.Rect{X: area.X, Y: area.Y, W: area.W / across, H: area.H / down}
		return share.Inset(edge)
	}
	// Each card's share includes half of the gap on every side.
	gap := s.scaled(4 * mm)
	rest := area.Inset(max(s.edge(l, max(s.scaled(7*mm), 5*mm), s.scaled(5*mm)), gap*5/8))
	if l.header {
		s.header = cutTop(&rest, s.scaled(12*mm))
	}
	if l.footer {
		s.footer = cutBottom(&rest, s.scaled(5*mm))
	}
	share := render.Rect{W: roundDown((rest.W + gap) / across), H: roundDown((rest.H + gap/2) / down)}
	share.X, share.Y = area.X+(area.W-across*share.W)/2, rest.Y
	s.body = render.Rect{X: share.X, Y: share.Y, W: across * share.W, H: down * share.H}
	s.guides = s.body
	return share.Inset(gap / 2)
}

// edge returns the blank to keep around the cards. An office printer cannot reach
// the edge of its paper, and a guillotine can.
func (s *pieceLayout) edge(l *look, onWholeSheet, onCutPiece render.Length) render.Length {
	const unprintable = 9 * mm / 2
	switch {
	case l.hasArtwork():
		return min(onCutPiece, 3*mm)
	case l.imposed():
		return max(onCutPiece, unprintable-l.pressMargin())
	case l.Margin != nil:
		return *l.Margin
	}
	return onWholeSheet
}

// roundDown rounds a distance down to whole points, or a short one to tenths. A
// page's content is mostly numbers, and those with few digits deflate fastest.
func roundDown(distance render.Length) render.Length {
	if distance < 28*pt {
		return distance / (pt / 10) * (pt / 10)
	}
	return distance / pt * pt
}

func (s *pieceLayout) scaled(onA4 render.Length) render.Length { return onA4 * s.scale / 100 }

// cardOffset returns a card's position relative to the first card.
func (s *pieceLayout) cardOffset(card int) render.Point {
	column, row := card%s.across, card/s.across
	if s.byColumn {
		column, row = card/s.down, card%s.down
	}
	return s.shareOffset(column, row)
}

func (s *pieceLayout) shareOffset(column, row int) render.Point {
	return render.Point{
		X: s.body.W * render.Length(column) / render.Length(s.across),
		Y: s.body.H * render.Length(row) / render.Length(s.down),
	}
}

// perforations returns where the cards are torn apart, from the piece's left and
// from its top.
func (s *pieceLayout) perforations() (xs, ys []render.Length) {
	for column := 1; column < s.across; column++ {
		xs = append(xs, s.body.X+s.shareOffset(column, 0).X)
	}
	for row := 1; row < s.down; row++ {
		ys = append(ys, s.body.Y+s.shareOffset(0, row).Y)
	}
	return xs, ys
}

// drawCutGuides shows a seller where to part the cards.
func (s *pieceLayout) drawCutGuides(c *render.Canvas) {
	pen := render.Pen{Width: pt * 3 / 10, Dash: 3 * pt, Gap: 3 * pt}
	xs, ys := s.perforations()
	for _, x := range xs {
		c.Line(render.Point{X: x, Y: s.guides.Y}, render.Point{X: x, Y: s.guides.Bottom()}, pen)
	}
	for _, y := range ys {
		c.Line(render.Point{X: s.guides.X, Y: y}, render.Point{X: s.guides.Right(), Y: y}, pen)
	}
}
