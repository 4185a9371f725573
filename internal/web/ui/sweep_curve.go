package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels"
)

// A curve is the chart of win rates. Its size is bounded whatever the number of levels.
// Places are in percent from the top left, so that it stretches and its text does not.
// Levels are evenly spaced, whatever gaps their numbers have.
type curve struct {
	First, Last, Levels int
	// PerStep is the most levels that one point of the lines stands for.
	PerStep int
	// These are SVG paths. Spread is from the lowest win rate of each step to its highest.
	WinRate, Spread, Target, Tolerance string

	Marks []curveMark
	Ticks []curveTick
	// Zooms are stretches to look at more closely, if not every level has a mark.
	Zooms []curveZoom
}

const (
	// mostSteps is the levels that can each have a dot.
	mostSteps = 150
	// With more levels, those of one kind in one cell of this grid share a mark.
	markColumns, markRows = 50, 12
	zoomStretches         = 10
	mostTicks             = 6
)

// A markKind is the id of a mark's shape.
type markKind string

const (
	plainMark     markKind = "mark-plain"
	offTargetMark markKind = "mark-off-target"
	outlyingMark  markKind = "mark-outlying"
	failedMark    markKind = "mark-failed"
)

// markKinds are in the order of painting.
var markKinds = []markKind{plainMark, offTargetMark, outlyingMark, failedMark}

type curveMark struct {
	X, Y float64
	Kind markKind
	Row  *levels.Row
	// More counts the other levels that it stands for.
	More int
}

type curveTick struct {
	X     float64
	Level int
}

type curveZoom struct {
	X, Width float64
	From, To int
}

func newCurve(rows []levels.Row) curve {
	if len(rows) == 0 {
		return curve{}
	}
	c := curve{First: rows[0].Level, Last: rows[len(rows)-1].Level, Levels: len(rows), PerStep: (len(rows) + mostSteps - 1) / mostSteps}
	var rates, targets []curveStep
	for start := 0; start < len(rows); start += c.PerStep {
		part := rows[start:min(start+c.PerStep, len(rows))]
		x := (c.across(start) + c.across(start+len(part)-1)) / 2
		rate, target := stepsOf(part, x)
		rates, targets = append(rates, rate), append(targets, target)
	}
	c.WinRate, c.Spread = c.pathsOf(rates)
	c.Target, c.Tolerance = c.pathsOf(targets)
	c.addMarks(rows)
	c.addTicks(rows)
	if c.PerStep > 1 {
		c.addZooms(rows)
	}
	return c
}

type curveGridLine struct{ Y, Rate float64 }

// Grid returns the lines across the chart.
func (curve) Grid() (lines []curveGridLine) {
	for _, rate := range []float64{0, 0.25, 0.5, 0.75, 1} {
		lines = append(lines, curveGridLine{down(rate), rate})
	}
	return lines
}

func (c curve) across(index int) float64 { return 100 * (float64(index) + 0.5) / float64(c.Levels) }

func down(rate float64) float64 { return 100 * (1 - min(max(rate, 0), 1)) }

// A curveStep is a point of a line and of the band around it, unless its count is 0.
type curveStep struct {
	x, sum, low, high float64
	count             int
}

func stepsOf(rows []levels.Row, x float64) (rate, target curveStep) {
	rate, target = curveStep{x: x, low: 1}, curveStep{x: x}
	var tolerances float64
	for _, row := range rows {
		if row.IsMeasured() {
			rate = curveStep{x, rate.sum + row.WinRate, min(rate.low, row.WinRate), max(rate.high, row.WinRate), rate.count + 1}
		}
		if row.Target > 0 {
			target.sum, target.count, tolerances = target.sum+row.Target, target.count+1, tolerances+row.Tolerance
		}
	}
	count := float64(max(target.count, 1))
	target.low, target.high = (target.sum-tolerances)/count, (target.sum+tolerances)/count
	return rate, target
}

// pathsOf leaves a gap at each step that is empty.
func (c curve) pathsOf(steps []curveStep) (line, band string) {
	for len(steps) > 0 {
		length := slices.IndexFunc(steps, func(s curveStep) bool { return s.count == 0 })
		if length < 0 {
			length = len(steps)
		}
		run := steps[:length]
		if steps = steps[min(length+1, len(steps)):]; length == 0 {
			continue
		} else if length == 1 { // A lone point would draw nothing.
			run = []curveStep{run[0], run[0]}
			run[0].x, run[1].x = run[0].x-c.across(0)/2, run[0].x+c.across(0)/2
		}
		var middle, top, bottom []string
		for _, s := range run {
			point := func(rate float64) string { return fmt.Sprintf("%.2f %.2f", s.x, down(rate)) }
			middle, top, bottom = append(middle, point(s.sum/float64(s.count))), append(top, point(s.high)), append(bottom, point(s.low))
		}
		slices.Reverse(bottom)
		line, band = line+"M"+strings.Join(middle, " "), band+"M"+strings.Join(append(top, bottom...), " ")+"Z"
	}
	return line, band
}

func markKindOf(row *levels.Row) markKind {
	switch {
	case row.Failed:
		return failedMark
	case len(row.Strays) > 0:
		return outlyingMark
	case row.OffTarget:
		return offTargetMark
	default:
		return plainMark
	}
}

func (c *curve) addMarks(rows []levels.Row) {
	type cell struct {
		kind        markKind
		column, row int
	}
	taken := map[cell]int{}
	for i := range rows {
		mark := curveMark{X: c.across(i), Y: down(rows[i].WinRate), Kind: markKindOf(&rows[i]), Row: &rows[i]}
		if c.PerStep > 1 {
			if mark.Kind == plainMark {
				continue
			}
			at := cell{mark.Kind, int(mark.X * markColumns / 100), min(int(mark.Y*markRows/100), markRows-1)}
			if first, shares := taken[at]; shares {
				c.Marks[first].More++
				continue
			}
			taken[at] = len(c.Marks)
		}
		c.Marks = append(c.Marks, mark)
	}
	slices.SortStableFunc(c.Marks, func(a, b curveMark) int { return slices.Index(markKinds, a.Kind) - slices.Index(markKinds, b.Kind) })
}

// addTicks puts them at round numbers, if the levels have no gaps.
func (c *curve) addTicks(rows []levels.Row) {
	step := 1
	for i := 0; step*mostTicks < len(rows); i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2 // 2, 5, 10, 20 and so on
	}
	for i := (step - c.First%step) % step; i < len(rows); i += step {
		c.Ticks = append(c.Ticks, curveTick{c.across(i), rows[i].Level})
	}
}

func (c *curve) addZooms(rows []levels.Row) {
	for i := range zoomStretches {
		from, to := rows[i*len(rows)/zoomStretches], rows[(i+1)*len(rows)/zoomStretches-1]
		c.Zooms = append(c.Zooms, curveZoom{100 * float64(i) / zoomStretches, 100.0 / zoomStretches, from.Level, to.Level})
	}
}
