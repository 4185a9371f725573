package book

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A corner is a point where squares meet, counted from 0 at the top left of a grid.
// It is also the step from one to another.
type corner struct{ x, y int }

func (c corner) plus(step corner) corner  { return corner{c.x + step.x, c.y + step.y} }
func (c corner) minus(from corner) corner { return corner{c.x - from.x, c.y - from.y} }
func (c corner) turnedRight() corner      { return corner{-c.y, c.x} }

// outlinesOf returns the corners of each line that parts a grid's letters from the
// squares outside its shape. The letters are to the right of the line.
func outlinesOf(grid []string) (loops [][]corner) {
	rows := make([][]rune, len(grid))
	for i, row := range grid {
		rows[i] = []rune(row)
	}
	// hasLetter looks at the square to the right of a step.
	hasLetter := func(from, step corner) bool {
		right := step.turnedRight()
		x, y := from.x+min(step.x+right.x, 0), from.y+min(step.y+right.y, 0)
		return y >= 0 && y < len(rows) && x >= 0 && x < len(rows[y]) && rows[y][x] != wordsearch.Outside
	}
	isEdge := func(from, step corner) bool {
		return hasLetter(from, step) && !hasLetter(from.plus(step), corner{}.minus(step))
	}
	east, traced := corner{1, 0}, map[corner]bool{}
	for y := range rows {
		for x := range rows[y] {
			var loop []corner
			for at, step := (corner{x, y}), east; isEdge(at, step) && (step != east || !traced[at]); {
				traced[at] = traced[at] || step == east
				at = at.plus(step)
				// Trying the left first keeps squares that touch at a corner in one outline.
				next := corner{}.minus(step.turnedRight())
				for !isEdge(at, next) {
					next = next.turnedRight()
				}
				if next != step {
					loop = append(loop, at)
				}
				step = next
			}
			if loop != nil {
				loops = append(loops, withoutStairs(loop))
			}
		}
	}
	return loops
}

// withoutStairs leaves out the inner corner of each small step, so that a slope is one
// line. That only adds room around the letters.
func withoutStairs(loop []corner) (kept []corner) {
	const longestStep = 4
	at := func(i int) corner { return loop[(i+2*len(loop))%len(loop)] }
	isInner := func(i int) bool {
		in, out := at(i).minus(at(i-1)), at(i+1).minus(at(i))
		return in.x*out.y-in.y*out.x < 0
	}
	for i := range loop {
		across := at(i + 1).minus(at(i - 1))
		sides := []int{max(across.x, -across.x), max(across.y, -across.y)}
		if !isInner(i) || isInner(i-1) || isInner(i+1) || slices.Min(sides) > 1 || slices.Max(sides) > longestStep {
			kept = append(kept, at(i))
		}
	}
	return kept
}

// rounded returns an outline on the page, with its corners rounded.
func (g gridBox) rounded(loop []corner) (curve render.Curve) {
	point := func(c corner) render.Point { return g.centre(c.y+1, c.x+1).Add(-g.square/2, -g.square/2) }
	// near returns a point a little way from one corner towards another.
	near := func(from, to corner) render.Point {
		step := to.minus(from)
		squares := render.Length(max(step.x, -step.x, step.y, -step.y))
		return point(from).Add(g.square*2/5*render.Length(step.x)/squares, g.square*2/5*render.Length(step.y)/squares)
	}
	curve = append(curve, near(loop[0], loop[len(loop)-1]))
	for i, at := range loop {
		next := loop[(i+1)%len(loop)]
		out, in := near(at, next), near(next, at)
		curve = append(curve, point(at), point(at), out, out, in, in)
	}
	return curve
}
