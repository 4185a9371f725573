package bookcheck

import (
	"errors"
	"fmt"
	"math"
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

// checkGrid checks that the first texts are a grid's letters, each in its square
// inside the frame. It returns the texts after them.
func checkGrid(frame pdfread.Shape, texts []pdfread.Text, grid []string) (l lattice, rest []pdfread.Text, err error) {
	rows, columns := len(grid), utf8.RuneCountInString(grid[0])
	if !isThinLine(frame) || len(texts) < rows*columns {
		return l, nil, fmt.Errorf("it lacks a framed grid of %d × %d", columns, rows)
	}
	// The letters in two opposite corners give the size of a square.
	l.origin = texts[0].Centre()
	l.pitch = distance(l.origin, texts[rows*columns-1].Centre()) / math.Hypot(float64(rows-1), float64(columns-1))
	for row, letters := range grid {
		want := Square{Row: row + 1}
		for at, letter := range letters {
			want.Column++
			text := &texts[0]
			if !prints(text, letters[at:at+utf8.RuneLen(letter)]) {
				return l, nil, fmt.Errorf("%v has %.20q and should have %q", want, text.Value, string(letter))
			}
			if err := checkLegible(text, pdfread.Black); err != nil {
				return l, nil, fmt.Errorf("%v: %w", want, err)
			}
			centre := text.Centre()
			if square, found := l.squareAt(centre, letterTolerance); !found || square != want || text.Size > l.pitch || !frame.Bounds.Has(centre) {
				return l, nil, fmt.Errorf("the letter of %v is out of its square", want)
			}
			texts = texts[1:]
		}
	}
	return l, texts, nil
}

// checkRing checks that a pale shade and a line both go round a word's squares.
func (l lattice) checkRing(shade, line pdfread.Shape, word Word) error {
	const darkestShade = 0.3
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
