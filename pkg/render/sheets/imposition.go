package sheets

import (
	"github.com/tirada/tirada/pkg/render"
)

const (
	// pressMargin is kept free around imposed series, for the gripper and the marks.
	pressMargin   = 10 * mm
	cutMarkGap    = 2 * mm
	cutMarkLength = 4 * mm

	// smallestNumber is what an older player can still read at arm's length.
	smallestNumber = 12 * pt
)

// An imposition is a grid of places on a sheet, filled in reading order.
type imposition struct {
	across, down int
	first        render.Rect
	gutter       render.Length
	// rotated says that each series lies on its right side, so that a column of
	// them reads from left to right once the sheet is rotated back.
	rotated bool
	layout  seriesLayout
}

// impose finds the grid that gives the largest numbers.
func impose(d *Design) (imposition, error) {
	best := bestImposition(d, d.SeriesPerSheet)
	if best.layout.numberSize >= smallestNumber {
		return best, nil
	}
	fitting := d.SeriesPerSheet - 1
	for fitting > 0 && bestImposition(d, fitting).layout.numberSize < smallestNumber {
		fitting--
	}
	hasCutSize, points := d.CutSize != render.Paper{}, int(smallestNumber/pt)
	switch {
	case hasCutSize && fitting > 0:
		return best, settingErrorf("series-per-sheet", "%v has room for %d of %v, not %d; use fewer, or larger paper", d.Paper, fitting, d.CutSize, d.SeriesPerSheet)
	case hasCutSize && best.across == 0:
		return best, settingErrorf("cut-size", "%v does not fit on %v with a margin of %v for the marks; use larger paper", d.CutSize, d.Paper, pressMargin)
	case hasCutSize:
		return best, settingErrorf("cut-size", "a series on %v would be too small to read (numbers under %d pt); use a larger size", d.CutSize, points)
	case fitting > 0:
		return best, settingErrorf("series-per-sheet", "%d series on %v would be too small to read (numbers under %d pt); use at most %d, or larger paper", d.SeriesPerSheet, d.Paper, points, fitting)
	}
	return best, settingErrorf("paper", "a series on %v would be too small to read (numbers under %d pt); use larger paper", d.Paper, points)
}

// bestImposition returns the zero value if the cut size does not fit.
func bestImposition(d *Design, places int) (best imposition) {
	if !d.imposed() {
		return imposition{across: 1, down: 1, first: d.Paper.Rect(), layout: bestSeriesLayout(d, d.Paper)}
	}
	room := d.Paper.Rect().Inset(pressMargin)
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
func (g *imposition) fitInto(d *Design, room render.Rect) bool {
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
	g.layout = bestSeriesLayout(d, g.rotate(place))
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

// transform maps the coordinates of a series to those of a place on the sheet.
func (g *imposition) transform(index int) render.Transform {
	r := g.place(index)
	if g.rotated {
		return render.Transform{Origin: render.Point{X: r.Right(), Y: r.Y}, Degrees: -90}
	}
	return render.Transform{Origin: render.Point{X: r.X, Y: r.Y}}
}

func (g *imposition) bottom() render.Length { return g.place(g.across*g.down - 1).Bottom() }

// drawCutMarks marks both ends of every cut, in the sheet's margin.
func (g *imposition) drawCutMarks(c *render.Canvas) {
	pen := render.Pen{Width: pt / 4}
	last := g.place(g.across*g.down - 1)
	mark := func(from render.Point, dx, dy render.Length) {
		start := from.Add(dx*cutMarkGap, dy*cutMarkGap)
		c.Line(start, start.Add(dx*cutMarkLength, dy*cutMarkLength), pen)
	}
	for column := range g.across {
		for _, x := range []render.Length{g.place(column).X, g.place(column).Right()} {
			mark(render.Point{X: x, Y: g.first.Y}, 0, -1)
			mark(render.Point{X: x, Y: last.Bottom()}, 0, 1)
		}
	}
	for row := range g.down {
		for _, y := range []render.Length{g.place(row * g.across).Y, g.place(row * g.across).Bottom()} {
			mark(render.Point{X: g.first.X, Y: y}, -1, 0)
			mark(render.Point{X: last.Right(), Y: y}, 1, 0)
		}
	}
}
