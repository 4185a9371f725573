package levels

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// curveMeasures are what the report plots, in order and in the units of its axes.
var curveMeasures = []struct {
	name  string
	value func(levelFacts) float64
}{
	{"win rate", func(l levelFacts) float64 { return 100 * l.WinRate() }},
	{"moves", func(l levelFacts) float64 { return float64(l.Moves) }},
	{"three slots", func(l levelFacts) float64 { return float64(l.ThreeSlots) }},
}

// checkCurves reads each solved level's dot off each curve, by the curve's own axis.
func (f *sweepFacts) checkCurves(s *reportSection) error {
	texts, shapes := s.texts, s.shapes
	for _, measure := range curveMeasures {
		title := slices.IndexFunc(texts, reportText.isBold)
		if title < 0 {
			return fmt.Errorf("page %d: it lacks the curve of %s", s.heading.page, measure.name)
		}
		start, end := texts[title].Order, math.MaxInt
		texts = texts[title+1:]
		if next := slices.IndexFunc(texts, reportText.isBold); next >= 0 {
			end = texts[next].Order
		}
		if err := f.checkCurve(texts, shapesBetween(shapes, start, end), measure.value); err != nil {
			return fmt.Errorf("page %d: the curve of %s: %w", s.heading.page, measure.name, err)
		}
	}
	return nil
}

// shapesBetween returns the shapes that are painted between two other marks.
func shapesBetween(shapes []pdfread.Shape, start, end int) []pdfread.Shape {
	byOrder := func(s pdfread.Shape, order int) int { return s.Order - order }
	from, _ := slices.BinarySearchFunc(shapes, start, byOrder)
	to, _ := slices.BinarySearchFunc(shapes, end, byOrder)
	return shapes[from:to]
}

func (f *sweepFacts) checkCurve(texts []reportText, shapes []pdfread.Shape, value func(levelFacts) float64) error {
	const tolerance = 0.1 // points
	area, top, err := readAxis(texts, shapes)
	if err != nil {
		return err
	}
	var dots []pdfread.Point
	for _, shape := range shapes {
		if shape.Paint == pdfread.Fill {
			dots = append(dots, shape.Bounds.Centre())
		}
	}
	first, last := f.levels[0].Number, f.levels[len(f.levels)-1].Number
	for _, level := range f.levels {
		if level.failed() {
			continue
		}
		want := pdfread.Point{X: area.Centre().X, Y: area.Min.Y + area.Height()*min(value(level)/top, 1)}
		if last > first {
			want.X = area.Min.X + area.Width()*float64(level.Number-first)/float64(last-first)
		}
		if len(dots) == 0 || math.Hypot(dots[0].X-want.X, dots[0].Y-want.Y) > tolerance {
			return fmt.Errorf("level %d has no dot at %.4g", level.Number, value(level))
		}
		dots = dots[1:]
	}
	if len(dots) > 0 {
		return errors.New("it has more dots than there are solved levels")
	}
	return nil
}

// readAxis returns the area of a plot and the value at its top. A plot starts with
// its lines across, from 0 upwards, each followed by its value.
func readAxis(texts []reportText, shapes []pdfread.Shape) (area pdfread.Rect, top float64, err error) {
	lines := 0
	for lines < min(len(texts), len(shapes)) && texts[lines].Order == shapes[lines].Order+1 {
		lines++
	}
	if lines >= 2 {
		area = pdfread.Rect{Min: shapes[0].Bounds.Min, Max: shapes[lines-1].Bounds.Max}
		top, err = strconv.ParseFloat(strings.NewReplacer(",", "", "%", "").Replace(texts[lines-1].Value), 64)
	}
	if err != nil || top <= 0 {
		return area, 0, errors.New("its axis cannot be read")
	}
	return area, top, nil
}
