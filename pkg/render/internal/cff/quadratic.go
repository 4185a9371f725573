package cff

import (
	"errors"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
)

// A Contour is a closed outline, clockwise around ink. It starts on the curve, and
// each point off the curve is the control point of the two beside it.
type Contour []Point

// A Point is in the font's units, with y running up.
type Point struct {
	X, Y    int
	OnCurve bool
}

// Curves are cut with integers, so that every machine gets the same points.
const (
	fractionBits = 16
	unit         = 1 << fractionBits
	// farthest leaves the step between any two points within TrueType's 16 bits.
	farthest = 1<<14 - 1
)

// A vector is in fractions of a unit.
type vector struct{ x, y int64 }

func halfway(a, b vector) vector { return vector{(a.x + b.x) / 2, (a.y + b.y) / 2} }

func (v vector) point(onCurve bool) Point {
	return Point{int((v.x + unit/2) >> fractionBits), int((v.y + unit/2) >> fractionBits), onCurve}
}

// quadratic returns an outline of lines and cubic curves as TrueType has it.
func quadratic(segments []opentype.Segment) ([]Contour, error) {
	var contours []Contour
	var pen vector
	for _, segment := range segments {
		var to []vector
		for _, p := range segment.ArgsSlice() {
			if max(p.X, -p.X, p.Y, -p.Y) > farthest/2 { // control points may lie twice as far out
				return nil, errors.New("a glyph is too large")
			}
			to = append(to, vector{int64(math.Round(float64(p.X) * unit)), int64(math.Round(float64(p.Y) * unit))})
		}
		switch last := len(contours) - 1; {
		case segment.Op == opentype.SegmentOpMoveTo:
			contours = append(contours, Contour{to[0].point(true)})
		case last < 0:
			return nil, errors.New("a glyph has no starting point")
		case segment.Op == opentype.SegmentOpCubeTo:
			contours[last] = contours[last].appendCubic(pen, to[0], to[1], to[2])
		default:
			contours[last] = append(contours[last], to[0].point(true))
		}
		pen = to[len(to)-1]
	}
	if len(slices.Concat(contours...)) > math.MaxInt16 {
		return nil, errors.New("a glyph has too many points")
	}
	for i, c := range contours {
		if last := len(c) - 1; c[last] == c[0] { // TrueType closes it unasked
			c = c[:last]
		}
		if contours[i] = c; len(c) > 0 {
			slices.Reverse(c[1:]) // PostScript goes anticlockwise
		}
	}
	return slices.DeleteFunc(contours, func(c Contour) bool { return len(c) < 2 }), nil
}

// appendCubic halves a cubic curve until one quadratic curve is within half a unit
// of each part.
func (c Contour) appendCubic(from, first, second, to vector) Contour {
	// The two differ by at most √3/36 of this vector's length.
	dx, dy := to.x-3*second.x+3*first.x-from.x, to.y-3*second.y+3*first.y-from.y
	if max(dx, -dx)+max(dy, -dy) <= 10*unit {
		control := vector{(3*(first.x+second.x) - from.x - to.x) / 4, (3*(first.y+second.y) - from.y - to.y) / 4}
		return append(c, control.point(false), to.point(true))
	}
	early, between, late := halfway(from, first), halfway(first, second), halfway(second, to)
	before, after := halfway(early, between), halfway(between, late)
	middle := halfway(before, after)
	return c.appendCubic(from, early, before, middle).appendCubic(middle, after, late, to)
}
