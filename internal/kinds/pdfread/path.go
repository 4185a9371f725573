package pdfread

import "slices"

// A pathBuilder gathers the points of a drawing's shapes.
type pathBuilder struct {
	points []Point
	// starts holds the index of each shape's first point.
	starts []int
	// unpainted counts the drawing's last shapes, which make up the current path.
	unpainted int
}

func (p *pathBuilder) reset()       { *p = pathBuilder{points: p.points[:0], starts: p.starts[:0]} }
func (p *pathBuilder) isOpen() bool { return p.unpainted > 0 }

// setPoints gives the shapes their points, in one allocation.
func (p *pathBuilder) setPoints(shapes []Shape) {
	points := slices.Clone(p.points)
	for i, start := range slices.Backward(p.starts) {
		points, shapes[i].Points = points[:start], slices.Clip(points[start:])
	}
}

// point returns the position that two operands give, from the i-th on.
func (in *interpreter) point(i int) Point {
	return in.state.ctm.Apply(Point{in.numbers[i], in.numbers[i+1]})
}

func (in *interpreter) lastShape() *Shape { return &in.out.Shapes[len(in.out.Shapes)-1] }

func (in *interpreter) beginShape(at Point) {
	in.out.Shapes = append(in.out.Shapes, Shape{Bounds: Rect{at, at}, Order: in.out.marks()})
	in.path.starts = append(in.path.starts, len(in.path.points))
	in.path.unpainted++
	in.addPoint(at)
}

func (in *interpreter) addPoint(p Point) {
	shape := in.lastShape()
	shape.Bounds = shape.Bounds.including(p)
	in.path.points = append(in.path.points, p)
	in.out.size++
}

func (in *interpreter) moveTo() error {
	in.beginShape(in.point(0))
	return nil
}

func (in *interpreter) lineTo() error {
	in.addPoint(in.point(0))
	return nil
}

func (in *interpreter) curveTo() error {
	shape := in.lastShape()
	shape.Curved, shape.Bounds = true, shape.Bounds.including(in.point(0)).including(in.point(2))
	in.addPoint(in.point(4))
	return nil
}

func (in *interpreter) closePath() error {
	in.addPoint(in.path.points[in.path.starts[len(in.path.starts)-1]])
	return nil
}

func (in *interpreter) rectangle() error {
	x, y, width, height := in.numbers[0], in.numbers[1], in.numbers[2], in.numbers[3]
	ctm := &in.state.ctm
	in.beginShape(ctm.Apply(Point{x, y}))
	in.addPoint(ctm.Apply(Point{x + width, y}))
	in.addPoint(ctm.Apply(Point{x + width, y + height}))
	in.addPoint(ctm.Apply(Point{x, y + height}))
	return in.closePath()
}

// takePath ends the current path and returns its shapes, if the state has the
// parts that painting them needs.
func (in *interpreter) takePath(needs stateParts) ([]Shape, error) {
	if in.state.set&needs != needs {
		return nil, errStateUnset
	}
	shapes := in.out.Shapes[len(in.out.Shapes)-in.path.unpainted:]
	in.path.unpainted = 0
	return shapes, nil
}

func (in *interpreter) fillPath() error {
	shapes, err := in.takePath(fillColour)
	for i := range shapes {
		shapes[i].Paint, shapes[i].Colour = Fill, in.state.fill
	}
	return err
}

func (in *interpreter) strokePath() error {
	shapes, err := in.takePath(strokeColour | lineWidth | dashPattern)
	for i := range shapes {
		s := &shapes[i]
		s.Paint, s.Colour, s.Dashed, s.LineWidth = Stroke, in.state.stroke, in.state.dashed, in.state.lineWidth*in.state.ctm.scale()
	}
	return err
}
