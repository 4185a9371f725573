package sheets

import (
	"cmp"

	"github.com/tirada/tirada/pkg/render"
)

// smallestNumber is what an older player can still read at arm's length.
const smallestNumber = 12 * pt

// pressMargin returns what is kept free around imposed pieces, for the gripper
// and the marks.
func (d *Design) pressMargin() render.Length { return *cmp.Or(d.Margin, new(10*mm)) }

// An imposition is a grid of places on a sheet, filled in reading order.
type imposition struct {
	across, down int
	first        render.Rect
	gutter       render.Length
	// rotated says that each piece lies on its right side, so that a column of
	// them reads from left to right once the sheet is rotated back.
	rotated bool
	layout  pieceLayout
}

// impose finds the grid that gives the largest numbers.
func impose(d *look) (imposition, error) {
	best := bestImposition(d, d.SeriesPerSheet)
	if best.layout.numberSize >= smallestNumber {
		return best, nil
	}
	fitting := d.SeriesPerSheet - 1
	for fitting > 0 && bestImposition(d, fitting).layout.numberSize < smallestNumber {
		fitting--
	}
	hasCutSize, points := d.CutSize != render.Paper{}, int(smallestNumber/pt)
	one, many := d.pieceName()
	switch {
	case d.hasArtwork() && best.across > 0:
		return best, settingErrorf("card-area", "the cards in %v × %v would be too small to read (numbers under %d pt); use a larger area or fewer cards on a piece", d.CardArea.W, d.CardArea.H, points)
	case hasCutSize && fitting > 0:
		return best, settingErrorf("series-per-sheet", "%v has room for %d of %v, not %d; use fewer, a smaller margin or gutter, or larger paper", d.Paper, fitting, d.CutSize, d.SeriesPerSheet)
	case hasCutSize && best.across == 0:
		return best, settingErrorf("cut-size", "%v does not fit on %v with a margin of %v for the marks; use larger paper or a smaller margin", d.CutSize, d.Paper, d.pressMargin())
	case hasCutSize:
		return best, settingErrorf("cut-size", "a %s on %v would be too small to read (numbers under %d pt); use a larger size", one, d.CutSize, points)
	case fitting > 0:
		return best, settingErrorf("series-per-sheet", "%d %s on %v would be too small to read (numbers under %d pt); use at most %d, or larger paper", d.SeriesPerSheet, many, d.Paper, points, fitting)
	}
	return best, settingErrorf("paper", "a %s on %v would be too small to read (numbers under %d pt); use larger paper", one, d.Paper, points)
}

// bestImposition returns the zero value if the cut size does not fit.
func bestImposition(d *look, places int) (best imposition) {
	if !d.imposed() {
		return imposition{across: 1, down: 1, first: d.Paper.Rect(), layout: bestPieceLayout(d, d.Paper)}
	}
	room := d.Paper.Rect().Inset(d.pressMargin())
	for _, rotated := range []bool{false, true} {
		for across := places; across >= 1; across-- {
			grid := imposition{across: across, down: ceilDiv(places, across), gutter: d.Gutter, rotated: rotated}
			if grid.fitInto(d, room) && (best.across == 0 || grid.layout.score() > best.scoreToBeat(rotated)) {
				best = grid
			}
		}
	}
	return best
}

// scoreToBeat is the score that another imposition must exceed. A rotated one
// must be clearly better, since an upright sheet is easier to check.
func (g *imposition) scoreToBeat(otherRotated bool) render.Length {
	if otherRotated && !g.rotated {
		return g.layout.score() * 21 / 20
	}
	return g.layout.score()
}

// fitInto sizes the places and centres them in room, if they fit.
func (g *imposition) fitInto(d *look, room render.Rect) bool {
	across, down := render.Length(g.across), render.Length(g.down)
	most := render.Paper{Width: (room.W - (across-1)*g.gutter) / across, Height: (room.H - (down-1)*g.gutter) / down}
	// A guillotine is set in whole millimetres.
	place := render.Paper{Width: most.Width / mm * mm, Height: most.Height / mm * mm}
	if d.CutSize != (render.Paper{}) {
		place = g.rotate(d.CutSize)
	}
	if place.Width <= 0 || place.Height <= 0 || place.Width > most.Width || place.Height > most.Height {
		return false
	}
	g.first = render.Rect{
		X: room.X + (most.Width-place.Width)*across/2, Y: room.Y + (most.Height-place.Height)*down/2,
		W: place.Width, H: place.Height,
	}
	g.layout = bestPieceLayout(d, g.rotate(place))
	return true
}

func (g *imposition) rotate(size render.Paper) render.Paper {
	if g.rotated {
		return render.Paper{Width: size.Height, Height: size.Width}
	}
	return size
}

func (g *imposition) place(index int) render.Rect {
	r := g.first
	r.X += render.Length(index%g.across) * (r.W + g.gutter)
	r.Y += render.Length(index/g.across) * (r.H + g.gutter)
	return r
}

// bounds returns the rectangle around all the places.
func (g *imposition) bounds() render.Rect {
	last := g.place(g.across*g.down - 1)
	return render.Rect{X: g.first.X, Y: g.first.Y, W: last.Right() - g.first.X, H: last.Bottom() - g.first.Y}
}

// A position is where a piece lies on one side of a sheet.
type position struct {
	// trim is the piece, and bleed how far artwork may run around it.
	trim, bleed render.Rect
	// degrees turns it anticlockwise, by a multiple of 90.
	degrees int
}

// pieceBleed is the most bleed that an imposed piece gets.
const pieceBleed = 3 * mm

// front returns the position of a place. Neighbours share their gutter as bleed.
func (g *imposition) front(d *Design, index int) position {
	at := position{trim: g.place(index)}
	if g.rotated {
		at.degrees = -90
	}
	if !d.imposed() {
		at.bleed = at.trim.Inset(-d.Bleed)
		return at
	}
	all, between := g.bounds(), min(pieceBleed, g.gutter/2)
	// beyond returns the bleed on a side that is some way from the edge of all the places.
	beyond := func(distance render.Length) render.Length {
		if distance > 0 {
			return between
		}
		return pieceBleed
	}
	left, top := beyond(at.trim.X-all.X), beyond(at.trim.Y-all.Y)
	right, bottom := beyond(all.Right()-at.trim.Right()), beyond(all.Bottom()-at.trim.Bottom())
	at.bleed = render.Rect{X: at.trim.X - left, Y: at.trim.Y - top, W: left + at.trim.W + right, H: top + at.trim.H + bottom}
	return at
}

// behind returns the position on the back of a sheet that lies behind one on its
// front, with its head at the same edge of the piece.
func (at position) behind(d *Design) position {
	upright := d.Paper.Width <= d.Paper.Height
	if leftToRight := upright != d.FlipShortEdge; leftToRight {
		at.trim.X, at.bleed.X, at.degrees = d.Paper.Width-at.trim.Right(), d.Paper.Width-at.bleed.Right(), -at.degrees
	} else {
		at.trim.Y, at.bleed.Y = d.Paper.Height-at.trim.Bottom(), d.Paper.Height-at.bleed.Bottom()
		if at.degrees == 0 {
			at.degrees = 180
		}
	}
	return at
}

// transform maps the coordinates of a piece to those of the sheet.
func (at position) transform() render.Transform {
	corner := render.Point{X: at.trim.X, Y: at.trim.Y}
	switch at.degrees {
	case -90:
		corner.X = at.trim.Right()
	case 90:
		corner.Y = at.trim.Bottom()
	case 180:
		corner = render.Point{X: at.trim.Right(), Y: at.trim.Bottom()}
	}
	return render.Transform{Origin: corner, Degrees: at.degrees}
}

// clip returns the bleed in the coordinates of the piece.
func (at position) clip() render.Rect {
	origin, r := at.transform().Origin, at.bleed
	r.X, r.Y = r.X-origin.X, r.Y-origin.Y
	for range (at.degrees + 360) % 360 / 90 {
		r = render.Rect{X: -r.Bottom(), Y: r.X, W: r.H, H: r.W}
	}
	return r
}
