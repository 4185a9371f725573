package levels

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// plotTolerance is how far a mark may be from its place, in points.
const plotTolerance = 0.1

// A wantedCurve is a measure of some levels, in the units of its axis.
type wantedCurve struct {
	name, title string
	levels      []levelFacts
	value       func(levelFacts) float64
	withTargets bool
}

func winRateCurve(title string, levels []levelFacts) wantedCurve {
	return wantedCurve{"win rate", title, levels, func(l levelFacts) float64 { return 100 * l.WinRate() }, true}
}

func (f reportFacts) checkCurves(s *reportSection) error {
	curves := []wantedCurve{
		winRateCurve(fmt.Sprintf("Win rate of a %s player", cmp.Or(f.Player, mahjong.Casual))+anyText, f.levels),
		{"moves", "Moves" + anyText, f.levels, func(l levelFacts) float64 { return f.plotted(l.Moves, l.MeanMoves) }, false},
	}
	if len(f.games()) == 0 {
		curves[0].title = "Win rate" + anyText // No level names the player.
	}
	if f.showsThreeSlots() {
		curves = append(curves, wantedCurve{"three slots", "Times" + anyText, f.levels, func(l levelFacts) float64 { return f.plotted(l.ThreeSlots, l.MeanThreeSlots) }, false})
	}
	return s.checkCurves(curves)
}

// plotted returns a solved level's effort as its dot has it: the mean to a tenth, or
// in the first edition one game.
func (f reportFacts) plotted(oneGame int, mean float64) float64 {
	if f.firstEdition {
		return float64(oneGame)
	}
	return math.Round(10*mean) / 10
}

// wantedStrips returns the section that a long sweep has if its targets ever rise.
func (f reportFacts) wantedStrips() []wantedSection {
	const length, most = 150, 20
	rises, last := false, math.Inf(1)
	for _, l := range f.levels {
		if l.planned {
			rises, last = rises || l.target > last, l.target
		}
	}
	if !rises || len(f.levels) <= 2*length {
		return nil
	}
	var curves []wantedCurve
	count, start := min(1+(len(f.levels)-1)/length, most), 0
	for len(curves) < count {
		strip := f.levels[start : (len(curves)+1)*len(f.levels)/count]
		start += len(strip)
		curves = append(curves, winRateCurve(wantedSpan(strip), strip))
	}
	return []wantedSection{{"Win rate against target", func(s *reportSection) error { return s.checkCurves(curves) }}}
}

func (s *reportSection) checkCurves(curves []wantedCurve) error {
	figures := s.figures()
	for i, curve := range curves {
		if i == len(figures) {
			return fmt.Errorf("page %d: it lacks the curve of %s", s.lastPage(), curve.name)
		}
		title := figures[i].texts[0]
		if err := title.check(curve.title); err != nil {
			return err
		}
		if err := curve.check(figures[i]); err != nil {
			return fmt.Errorf("page %d: the curve of %s: %w", title.page, curve.name, err)
		}
	}
	if len(figures) > len(curves) {
		return figures[len(curves)].texts[0].unwanted()
	}
	return nil
}

// check reads each solved level's dot and each target off a plot, by its own axis.
func (c wantedCurve) check(figure reportFigure) error {
	area, top, err := readAxis(figure.texts[1:], figure.shapes)
	if err != nil {
		return err
	}
	first, last := c.levels[0].Number, c.levels[len(c.levels)-1].Number
	place := func(level levelFacts, value float64) pdfread.Point {
		at := pdfread.Point{X: area.Centre().X, Y: area.Min.Y + area.Height()*min(max(value/top, 0), 1)}
		if last > first {
			at.X = area.Min.X + area.Width()*float64(level.Number-first)/float64(last-first)
		}
		return at
	}
	dots, targets := readPlot(figure.shapes)
	for _, level := range c.levels {
		if !level.failed() && !takePoint(&dots, place(level, c.value(level))) {
			return fmt.Errorf("level %d has no dot at %.4g", level.Number, c.value(level))
		}
		if !c.withTargets || !level.planned {
			continue
		}
		for _, value := range []float64{level.target - level.tolerance, level.target, level.target + level.tolerance} {
			if !takePoint(&targets, place(level, 100*value)) {
				return fmt.Errorf("level %d has no target at %.4g ± %.4g", level.Number, 100*level.target, 100*level.tolerance)
			}
		}
	}
	if len(dots)+len(targets) > 0 {
		return errors.New("it has more dots than there are solved levels, or more targets than planned ones")
	}
	return nil
}

// takePoint removes the first of the points, if it is where it is wanted.
func takePoint(points *[]pdfread.Point, want pdfread.Point) bool {
	if len(*points) == 0 || math.Hypot((*points)[0].X-want.X, (*points)[0].Y-want.Y) > plotTolerance {
		return false
	}
	*points = (*points)[1:]
	return true
}

// readPlot returns the dots, and for each target its lower limit, itself and its
// upper limit. A band runs along the upper limits and back along the lower, and
// its line is drawn next. All three have an extra point at each end.
func readPlot(shapes []pdfread.Shape) (dots, targets []pdfread.Point) {
	for i, shape := range shapes {
		switch {
		case shape.Paint != pdfread.Fill:
		case shape.Curved:
			dots = append(dots, shape.Bounds.Centre())
		case i+1 < len(shapes) && len(shape.Points) >= 2*len(shapes[i+1].Points):
			line := shapes[i+1].Points
			for j := 1; j < len(line)-1; j++ {
				targets = append(targets, shape.Points[2*len(line)-1-j], line[j], shape.Points[j])
			}
		}
	}
	return dots, targets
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
