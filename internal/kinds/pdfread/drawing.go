package pdfread

// A Drawing is the marks that a page or a form makes. Each list is in the order
// of painting, and Order counts through all three: a later mark covers an earlier one.
type Drawing struct {
	Texts      []Text
	Shapes     []Shape
	Placements []Placement

	// size counts the marks and the points, those in forms too.
	size    int
	hasText bool
}

// A Colour is the amount of each process ink, from 0 to 1. The zero Colour is bare paper.
type Colour struct{ C, M, Y, K float32 }

// Black is solid black ink and no other.
var Black = Colour{K: 1}

// A Text is characters that one operator shows side by side. A gap of a fifth of
// the size or more, made by kerning, starts another.
type Text struct {
	Value string
	// At is the start of the baseline, and Along a step of length 1 in its direction.
	At, Along   Point
	Width, Size float64
	Font        *Font
	Colour      Colour
	Order       int
}

// CapHeight is about the height of capitals and digits, as a share of the size.
const CapHeight = 0.7

// point returns the position at a distance along the baseline and above it.
func (t *Text) point(along, above float64) Point {
	return Point{t.At.X + along*t.Along.X - above*t.Along.Y, t.At.Y + along*t.Along.Y + above*t.Along.X}
}

// End returns the end of the baseline.
func (t *Text) End() Point { return t.point(t.Width, 0) }

// Centre returns the middle of the text, taken to be capitals or digits.
func (t *Text) Centre() Point { return t.point(t.Width/2, t.Size*CapHeight/2) }

// Bounds returns the rectangle around the text, taken to be capitals or digits.
func (t *Text) Bounds() Rect {
	height := t.Size * CapHeight
	return boundsOf(t.At, t.End(), t.point(0, height), t.point(t.Width, height))
}

// Moved returns t as m places it. m must only move, turn and scale.
func (t Text) Moved(m Matrix) Text {
	scale := m.scale()
	t.Along = Point{(m.A*t.Along.X + m.C*t.Along.Y) / scale, (m.B*t.Along.X + m.D*t.Along.Y) / scale}
	t.At, t.Width, t.Size = m.Apply(t.At), t.Width*scale, t.Size*scale
	return t
}

// Paint says how a shape is put on the page.
type Paint uint8

// The ways to paint.
const (
	Fill Paint = iota
	Stroke
	Image // opaque, and of no one colour
	// Artwork is a customer's design, which may have any marks. Its Bounds are the
	// part that shows. Its Points are the corners of the whole, bleed included,
	// anticlockwise from what is the bottom left when it is upright.
	Artwork
)

// A Shape is one connected path, an image or artwork. Each part of a path with
// several is a shape, so a hole reads as another shape on top.
type Shape struct {
	Paint Paint
	// Curved says that some of its segments are curves.
	Curved bool
	// Dashed and LineWidth describe a stroke.
	Dashed    bool
	LineWidth float64
	Colour    Colour
	// Points holds the ends of its segments, without the control points of curves.
	Points []Point
	// Bounds holds the control points too, but not the width of the line.
	Bounds Rect
	// Source is nil except in artwork.
	Source *Source
	Order  int
}

// IsRect reports whether s is an upright rectangle, and so fills its bounds.
func (s *Shape) IsRect() bool {
	const corners = 4
	if s.Curved || len(s.Points) != corners+1 || s.Points[0] != s.Points[corners] {
		return false
	}
	a, b, c, d := s.Points[0], s.Points[1], s.Points[2], s.Points[3]
	return a.Y == b.Y && b.X == c.X && c.Y == d.Y && d.X == a.X || a.X == b.X && b.Y == c.Y && c.X == d.X && d.Y == a.Y
}

// Moved returns s as m places it.
func (s Shape) Moved(m Matrix) Shape {
	points := make([]Point, len(s.Points))
	for i, p := range s.Points {
		points[i] = m.Apply(p)
	}
	s.Points, s.Bounds, s.LineWidth = points, m.ApplyRect(s.Bounds), s.LineWidth*m.scale()
	return s
}

// A Placement is a form, drawn through a matrix.
type Placement struct {
	Form   *Form
	Matrix Matrix
	Order  int
}

// Flatten returns the drawing as m places it, with each placement replaced by the
// marks of its form.
func (d *Drawing) Flatten(m Matrix) Drawing {
	flat := Drawing{size: d.size, hasText: d.hasText}
	flat.add(d, m)
	return flat
}

func (d *Drawing) add(from *Drawing, m Matrix) {
	texts, shapes, placements := from.Texts, from.Shapes, from.Placements
	for order := range from.marks() {
		switch {
		case len(texts) > 0 && texts[0].Order == order:
			text := texts[0].Moved(m)
			text.Order = d.marks()
			d.Texts, texts = append(d.Texts, text), texts[1:]
		case len(shapes) > 0 && shapes[0].Order == order:
			shape := shapes[0].Moved(m)
			shape.Order = d.marks()
			d.Shapes, shapes = append(d.Shapes, shape), shapes[1:]
		default:
			d.add(&placements[0].Form.Drawing, placements[0].Matrix.Then(m))
			placements = placements[1:]
		}
	}
}

func (d *Drawing) marks() int { return len(d.Texts) + len(d.Shapes) + len(d.Placements) }

// liesWithin reports whether all that d draws lies in r.
func (d *Drawing) liesWithin(r Rect) bool {
	if len(d.Placements) > 0 {
		flat := d.Flatten(Identity)
		d = &flat
	}
	for i := range d.Texts {
		if !r.Contains(d.Texts[i].Bounds()) {
			return false
		}
	}
	for i := range d.Shapes {
		if !r.Contains(d.Shapes[i].Bounds) {
			return false
		}
	}
	return true
}
