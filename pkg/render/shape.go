package render

import "math"

// A Point is a position: X from the left, Y from the top.
type Point struct{ X, Y Length }

// Add returns p moved right by dx and down by dy.
func (p Point) Add(dx, dy Length) Point { return Point{p.X + dx, p.Y + dy} }

// A Shape is an outline to fill or stroke: a [Rect], [RoundedRect], [Capsule],
// [Polyline] or [Curve].
type Shape interface {
	appendPath(b []byte, s pathSyntax) []byte
}

// A Rect is an upright rectangle with its top left corner at X, Y.
type Rect struct{ X, Y, W, H Length }

// Right returns the X of the right edge.
func (r Rect) Right() Length { return r.X + r.W }

// Bottom returns the Y of the bottom edge.
func (r Rect) Bottom() Length { return r.Y + r.H }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Inset returns r with every edge moved inwards by d, or outwards if d is
// negative.
func (r Rect) Inset(d Length) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

func (r Rect) appendPath(b []byte, s pathSyntax) []byte { return s.rect(b, r) }

// A RoundedRect is a rectangle with round corners.
type RoundedRect struct {
	Rect
	Radius Length
}

func (r RoundedRect) appendPath(b []byte, s pathSyntax) []byte {
	radius := max(0, min(r.Radius, r.W/2, r.H/2))
	in := r.Inset(radius)
	centres := [4]Point{{in.Right(), in.Y}, {in.Right(), in.Bottom()}, {in.X, in.Bottom()}, {in.X, in.Y}}
	return appendRounded(b, s, centres, Point{0, -radius})
}

// A Capsule is every point within Radius of the line between From and To: the
// ring around a found word or, if the two are equal, a circle.
type Capsule struct {
	From, To Point
	Radius   Length
}

func (c Capsule) appendPath(b []byte, s pathSyntax) []byte {
	toArc := Point{0, -c.Radius}
	if dx, dy := c.To.X-c.From.X, c.To.Y-c.From.Y; dx != 0 || dy != 0 {
		scale := float64(c.Radius) / math.Sqrt(float64(dx*dx+dy*dy))
		toArc = Point{dy.times(scale), -dx.times(scale)}
	}
	return appendRounded(b, s, [4]Point{c.To, c.To, c.From, c.From}, toArc)
}

// appendRounded appends four quarter circles, clockwise, joined by straight
// lines. toArc is the offset from the first centre to the start of its arc.
func appendRounded(b []byte, s pathSyntax, centres [4]Point, toArc Point) []byte {
	const controlDistance = 0.5523 // of the radius, for the Bézier curve nearest a quarter circle
	for i, centre := range centres {
		next := Point{-toArc.Y, toArc.X}
		from, to := centre.Add(toArc.X, toArc.Y), centre.Add(next.X, next.Y)
		if i == 0 {
			b = s.move(b, from)
		} else {
			b = s.line(b, from)
		}
		b = s.curve(b, from.Add(next.X.times(controlDistance), next.Y.times(controlDistance)),
			to.Add(toArc.X.times(controlDistance), toArc.Y.times(controlDistance)), to)
		toArc = next
	}
	return s.close(b)
}

// A Polyline is straight lines through its points. It is closed if it ends
// where it starts, and filling closes it in any case.
type Polyline []Point

func (line Polyline) appendPath(b []byte, s pathSyntax) []byte {
	if len(line) < 2 {
		return b
	}
	b = s.move(b, line[0])
	for _, p := range line[1:] {
		b = s.line(b, p)
	}
	if len(line) > 2 && line[0] == line[len(line)-1] {
		b = s.close(b)
	}
	return b
}

// A Curve is cubic Bézier curves, end to end: the start, and then two control
// points and an end for each. Points left over are ignored. It is closed as a
// [Polyline] is.
type Curve []Point

func (curve Curve) appendPath(b []byte, s pathSyntax) []byte {
	if len(curve) < 4 {
		return b
	}
	start := curve[0]
	for b = s.move(b, start); len(curve) >= 4; curve = curve[3:] {
		if curve[0] == curve[1] && curve[2] == curve[3] {
			b = s.line(b, curve[3])
		} else {
			b = s.curve(b, curve[1], curve[2], curve[3])
		}
	}
	if curve[0] == start {
		b = s.close(b)
	}
	return b
}
