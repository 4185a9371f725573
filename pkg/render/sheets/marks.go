package sheets

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/render"
)

const (
	cutMarkGap    = 2 * mm
	cutMarkLength = 4 * mm
	// inwardCutMark reaches past the edge that an office printer leaves blank.
	inwardCutMark = 9 * mm
)

var (
	cutPen         = render.Pen{Width: pt / 4}
	perforationPen = render.Pen{Width: pt / 2, Dash: 3 * pt / 2, Gap: pt}
)

// A reach is the stretch that a mark covers, measured outwards from the edge of
// the pieces. The zero value draws no mark.
type reach struct{ from, to render.Length }

// sheetMarks says where a sheet shows its cuts, its perforations and its number.
type sheetMarks struct {
	cuts, perforations reach
	// inward says that the margin has no room, so the marks lie on the pieces' blank edges.
	inward bool
	// numbered says that there is room for the sheet's number.
	numbered bool
}

// leastNumberedMargin has room for a line of small print.
const leastNumberedMargin = 7 * mm

func planMarks(d *Design, g *imposition) (m sheetMarks) {
	gap := cutMarkGap
	if d.hasAnyArtwork() {
		gap = pieceBleed + mm/2
	}
	outside := reach{gap, min(gap+cutMarkLength, d.pressMargin())}
	switch layout := &g.layout; {
	case d.imposed() && d.pressMargin() >= leastNumberedMargin:
		m = sheetMarks{cuts: outside, perforations: outside, numbered: true}
	case !d.imposed() && d.CropMarks:
		gap = max(d.Bleed, 3*mm) // as for the crop marks
		m.perforations = reach{gap, gap + cutMarkLength}
	case !d.hasArtwork():
		m.inward, m.cuts = true, reach{0, -inwardCutMark}
		blank := min(layout.guides.X, layout.guides.Y, layout.size.Height-layout.guides.Bottom(), layout.size.Height-layout.footer.Bottom())
		if layout.header.H > 0 {
			blank = min(blank, layout.header.Y)
		}
		m.perforations = reach{0, -max(0, blank-mm/2)}
	}
	if !d.marksPerforations() {
		m.perforations = reach{}
	}
	return m
}

// markWarnings tells of marks that are needed or asked for, and have no room.
func (p *Printer) markWarnings() (warnings []*SettingError) {
	r, none := &p.run, reach{}
	switch {
	case r.imposed() && p.marks.cuts == none:
		warnings = append(warnings, &SettingError{"margin", fmt.Errorf("%v leaves no room beside the artwork, so the sheets have no cut or perforation marks; use %v or more",
			r.pressMargin(), leastNumberedMargin)})
	case r.PerforationMarks && p.marks.perforations == none:
		cure := "use a wider margin"
		if !r.imposed() {
			cure = "add crop marks, which make a margin for them"
		}
		warnings = append(warnings, &SettingError{"perforation-marks", errors.New("the sheets have no room for them; " + cure)})
	}
	return warnings
}

// marksPerforations is false for the first look, which must not change.
func (d *Design) marksPerforations() bool {
	return d.PerforationMarks || d.isBold() || !d.pieceIsStrip()
}

// cutMarks marks both ends of every cut.
func (g *imposition) cutMarks(m sheetMarks) []render.Polyline {
	var xs, ys []render.Length
	for column := range g.across {
		xs = append(xs, g.place(column).X, g.place(column).Right())
	}
	for row := range g.down {
		ys = append(ys, g.place(row*g.across).Y, g.place(row*g.across).Bottom())
	}
	if m.inward {
		// A mark along the outer edge would be off the paper, or stay on the piece.
		xs, ys = slices.Compact(xs[1:len(xs)-1]), slices.Compact(ys[1:len(ys)-1])
	}
	return g.marksAt(xs, ys, m.cuts)
}

// perforationMarks marks both ends of every perforation.
func (g *imposition) perforationMarks(m sheetMarks) []render.Polyline {
	acrossPiece, downPiece := g.layout.perforations()
	var xs, ys []render.Length
	for column := range g.across {
		place := g.place(column)
		if g.rotated {
			xs = appendOffsets(xs, place.Right(), -1, downPiece)
		} else {
			xs = appendOffsets(xs, place.X, 1, acrossPiece)
		}
	}
	for row := range g.down {
		place := g.place(row * g.across)
		if g.rotated {
			ys = appendOffsets(ys, place.Y, 1, acrossPiece)
		} else {
			ys = appendOffsets(ys, place.Y, 1, downPiece)
		}
	}
	return g.marksAt(xs, ys, m.perforations)
}

func appendOffsets(positions []render.Length, from, direction render.Length, offsets []render.Length) []render.Length {
	for _, offset := range offsets {
		positions = append(positions, from+direction*offset)
	}
	return positions
}

// marksAt marks both ends of some upright lines and of some level ones.
func (g *imposition) marksAt(xs, ys []render.Length, r reach) (marks []render.Polyline) {
	if r.from == r.to {
		return nil
	}
	all := g.bounds()
	mark := func(edge render.Point, dx, dy render.Length) {
		marks = append(marks, render.Polyline{edge.Add(dx*r.from, dy*r.from), edge.Add(dx*r.to, dy*r.to)})
	}
	for _, x := range xs {
		mark(render.Point{X: x, Y: all.Y}, 0, -1)
		mark(render.Point{X: x, Y: all.Bottom()}, 0, 1)
	}
	for _, y := range ys {
		mark(render.Point{X: all.X, Y: y}, -1, 0)
		mark(render.Point{X: all.Right(), Y: y}, 1, 0)
	}
	return marks
}

// marksForm returns the zero value if there are no marks.
func marksForm(doc *render.Document, marks []render.Polyline, pen render.Pen) render.Form {
	if len(marks) == 0 {
		return render.Form{}
	}
	return doc.Shapes(func(c *render.Canvas) {
		for _, mark := range marks {
			c.Stroke(mark, pen)
		}
	})
}
