package bookcheck

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// How far from the middle of its square something may be, as a share of the
// square. A ring has more room, since the middle of a letter is only estimated.
const (
	letterTolerance = 0.25
	ringTolerance   = 0.4
)

// A lattice says where the squares of a printed grid are.
type lattice struct {
	// origin is the middle of the top left square, and pitch the side of a square.
	origin pdfread.Point
	pitch  float64
}

// squareAt returns the square whose middle is near p, if there is one.
func (l lattice) squareAt(p pdfread.Point, tolerance float64) (_ Square, found bool) {
	down, across := (l.origin.Y-p.Y)/l.pitch, (p.X-l.origin.X)/l.pitch
	row, column := math.Floor(down+0.5), math.Floor(across+0.5)
	return Square{int(row) + 1, int(column) + 1}, math.Abs(down-row) <= tolerance && math.Abs(across-column) <= tolerance
}

// A framedGrid is a grid as a page should show it.
type framedGrid struct {
	rows []string
	// frame is one line around a whole grid, and any number around a shape.
	frame []pdfread.Shape
	// allowsGrey says that letters need not be solid black.
	allowsGrey bool
}

func (g framedGrid) isShaped() bool {
	return slices.ContainsFunc(g.rows, func(row string) bool { return strings.Contains(row, ".") })
}

func (g framedGrid) bounds() pdfread.Rect {
	bounds := g.frame[0].Bounds
	for _, line := range g.frame {
		bounds = bounds.Union(line.Bounds)
	}
	return bounds
}

// encloses counts the frame's crossings to the right of a point.
func (g framedGrid) encloses(p pdfread.Point) (inside bool) {
	for _, line := range g.frame {
		for i, a := range line.Points {
			if b := line.Points[(i+1)%len(line.Points)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
				inside = !inside
			}
		}
	}
	return inside
}

// letters yields each with its square.
func (g framedGrid) letters() iter.Seq2[Square, string] {
	return func(yield func(Square, string) bool) {
		for row, letters := range g.rows {
			column := 0
			for at, letter := range letters {
				if column++; letter != '.' && !yield(Square{row + 1, column}, letters[at:at+utf8.RuneLen(letter)]) {
					return
				}
			}
		}
	}
}

// measure works out where the squares are from the first letter and the last.
func (g framedGrid) measure(texts []pdfread.Text) (l lattice, found bool) {
	var first, last Square
	count := 0
	for square := range g.letters() {
		if last, count = square, count+1; count == 1 {
			first = square
		}
	}
	if count < 2 || len(texts) < count {
		return l, false
	}
	start := texts[0].Centre()
	l.pitch = distance(start, texts[count-1].Centre()) / math.Hypot(float64(last.Row-first.Row), float64(last.Column-first.Column))
	l.origin = pdfread.Point{X: start.X - float64(first.Column-1)*l.pitch, Y: start.Y + float64(first.Row-1)*l.pitch}
	return l, true
}

// check checks that the first texts are the grid's letters, each in its square
// inside the frame. It returns the texts after them.
func (g framedGrid) check(texts []pdfread.Text) (_ lattice, rest []pdfread.Text, _ error) {
	l, found := g.measure(texts)
	isShaped := g.isShaped()
	if !found || len(g.frame) == 0 || len(g.frame) > 1 && !isShaped || slices.ContainsFunc(g.frame, func(s pdfread.Shape) bool { return !isThinLine(s) }) {
		return l, nil, fmt.Errorf("it lacks a framed grid of %d × %d", utf8.RuneCountInString(g.rows[0]), len(g.rows))
	}
	bounds := g.bounds()
	for want, letter := range g.letters() {
		text, colour := &texts[0], pdfread.Black
		if !prints(text, letter) {
			return l, nil, fmt.Errorf("%v has %.20q and should have %q", want, text.Value, letter)
		}
		if g.allowsGrey && isDarkGrey(text.Colour) {
			colour = text.Colour
		}
		if err := checkLegible(text, colour); err != nil {
			return l, nil, fmt.Errorf("%v: %w", want, err)
		}
		centre := text.Centre()
		if square, found := l.squareAt(centre, letterTolerance); !found || square != want || text.Size > l.pitch || !bounds.Has(centre) || isShaped && !g.encloses(centre) {
			return l, nil, fmt.Errorf("the letter of %v is out of its square", want)
		}
		texts = texts[1:]
	}
	return l, texts, nil
}

// checkRing checks that a pale shade and a line both go round a word's squares. In a
// steady book the shade may be darker, and the line grey.
func (l lattice) checkRing(shade, line pdfread.Shape, word Word, isSteady bool) error {
	darkestShade := float32(0.3)
	if isSteady && isDarkGrey(line.Colour) {
		darkestShade, line.Colour = 0.4, pdfread.Black
	}
	if ink := shade.Colour; shade.Paint != pdfread.Fill || ink.C+ink.M+ink.Y+ink.K > darkestShade || !isThinLine(line) {
		return fmt.Errorf("the ring of %q is in the wrong ink", word.Text)
	}
	for _, ring := range [...]pdfread.Shape{shade, line} {
		from, to, err := l.endsOf(ring)
		if err != nil {
			return fmt.Errorf("the ring of %q %w", word.Text, err)
		}
		if (from != word.First || to != word.Last) && (from != word.Last || to != word.First) {
			return fmt.Errorf("the ring of %q has its ends at %v and %v, and the word runs from %v to %v", word.Text, to, from, word.First, word.Last)
		}
	}
	return nil
}

var errMisshapen = errors.New("does not go round a line of squares")

// endsOf returns the squares that lie inside the two round ends of a ring.
func (l lattice) endsOf(ring pdfread.Shape) (from, to Square, err error) {
	// The tips are the two points that lie furthest apart.
	a := furthestFrom(ring.Points[0], ring.Points)
	b := furthestFrom(a, ring.Points)
	a = furthestFrom(b, ring.Points)
	length := distance(a, b)
	along, radius := pdfread.Point{X: (b.X - a.X) / length, Y: (b.Y - a.Y) / length}, 0.0
	for _, p := range ring.Points {
		radius = max(radius, math.Abs((p.X-a.X)*along.Y-(p.Y-a.Y)*along.X))
	}
	from, foundFrom := l.squareAt(pdfread.Point{X: a.X + radius*along.X, Y: a.Y + radius*along.Y}, ringTolerance)
	to, foundTo := l.squareAt(pdfread.Point{X: b.X - radius*along.X, Y: b.Y - radius*along.Y}, ringTolerance)
	if !foundFrom || !foundTo || radius < l.pitch/4 || radius > l.pitch/2 {
		return from, to, errMisshapen
	}
	return from, to, nil
}

func furthestFrom(start pdfread.Point, points []pdfread.Point) pdfread.Point {
	furthest, most := start, 0.0
	for _, p := range points {
		if d := distance(start, p); d > most {
			furthest, most = p, d
		}
	}
	return furthest
}

func distance(a, b pdfread.Point) float64 {
	return math.Sqrt((a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y))
}
