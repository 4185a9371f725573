package pdfread

import "math"

// A Point is a position, or the step from one to another.
type Point struct{ X, Y float64 }

// A Rect is an upright rectangle, from its bottom left to its top right.
type Rect struct{ Min, Max Point }

// Width returns the distance from r's left to its right.
func (r Rect) Width() float64 { return r.Max.X - r.Min.X }

// Height returns the distance from r's bottom to its top.
func (r Rect) Height() float64 { return r.Max.Y - r.Min.Y }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return Point{(r.Min.X + r.Max.X) / 2, (r.Min.Y + r.Max.Y) / 2} }

// Inset returns r with every edge moved inwards by d, or outwards if d is negative.
func (r Rect) Inset(d float64) Rect {
	return Rect{Point{r.Min.X + d, r.Min.Y + d}, Point{r.Max.X - d, r.Max.Y - d}}
}

// Has reports whether p lies in r or on its edge.
func (r Rect) Has(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Contains reports whether all of other lies in r.
func (r Rect) Contains(other Rect) bool { return r.Has(other.Min) && r.Has(other.Max) }

// Overlaps reports whether other reaches inside r.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min.X < other.Max.X && other.Min.X < r.Max.X && r.Min.Y < other.Max.Y && other.Min.Y < r.Max.Y
}

// Add returns r moved by a step.
func (r Rect) Add(step Point) Rect {
	return Rect{Point{r.Min.X + step.X, r.Min.Y + step.Y}, Point{r.Max.X + step.X, r.Max.Y + step.Y}}
}

// Union returns the least rectangle that holds r and other.
func (r Rect) Union(other Rect) Rect { return r.including(other.Min).including(other.Max) }

// intersection returns the part of r that lies in other, which must overlap it.
func (r Rect) intersection(other Rect) Rect {
	return Rect{
		Point{max(r.Min.X, other.Min.X), max(r.Min.Y, other.Min.Y)},
		Point{min(r.Max.X, other.Max.X), min(r.Max.Y, other.Max.Y)},
	}
}

func (r Rect) corners() []Point {
	return []Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// including returns r grown to hold p. It compares, since min and max spend time on NaN.
func (r Rect) including(p Point) Rect {
	if p.X < r.Min.X {
		r.Min.X = p.X
	} else if p.X > r.Max.X {
		r.Max.X = p.X
	}
	if p.Y < r.Min.Y {
		r.Min.Y = p.Y
	} else if p.Y > r.Max.Y {
		r.Max.Y = p.Y
	}
	return r
}

func boundsOf(first Point, others ...Point) Rect {
	r := Rect{first, first}
	for _, p := range others {
		r = r.including(p)
	}
	return r
}

// A Matrix maps x, y to Ax + Cy + E, Bx + Dy + F.
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity moves nothing.
var Identity = Matrix{A: 1, D: 1}

// Apply returns where m puts p.
func (m Matrix) Apply(p Point) Point { return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F} }

// ApplyRect returns the bounds of where m puts r.
func (m Matrix) ApplyRect(r Rect) Rect {
	return boundsOf(m.Apply(r.Min), m.Apply(r.Max), m.Apply(Point{r.Min.X, r.Max.Y}), m.Apply(Point{r.Max.X, r.Min.Y}))
}

// Then returns the matrix that applies m and then n.
func (m Matrix) Then(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.B*n.C, m.A*n.B + m.B*n.D,
		m.C*n.A + m.D*n.C, m.C*n.B + m.D*n.D,
		m.E*n.A + m.F*n.C + n.E, m.E*n.B + m.F*n.D + n.F,
	}
}

// scale returns the factor by which m changes lengths, on average.
func (m Matrix) scale() float64 { return math.Sqrt(math.Abs(m.A*m.D - m.B*m.C)) }

// keepsShapes reports whether m only moves, turns and scales.
func (m Matrix) keepsShapes() bool {
	return math.Abs(m.A-m.D)+math.Abs(m.B+m.C) < 1e-4*(math.Abs(m.A)+math.Abs(m.B))
}
