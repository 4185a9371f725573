package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render"
)

// A curve is one measure of difficulty, in whole numbers, so that every machine
// puts each point in the same place.
type curve struct {
	measure Measure
	height  render.Length
	value   func(Level) int
	// unit is how much of the measure makes 1 on the axis.
	unit   int
	suffix string
	// top is the end of the axis, or 0 to fit the levels.
	top int
	// dotsOnly leaves out the running mean, which would flatten a sawtooth.
	dotsOnly bool
}

var (
	winRate = curve{
		measure: WinRate, height: 66 * mm, value: func(l Level) int { return l.Wins },
		unit: gate.Plays / 100, suffix: "%", top: 100,
	}
	moves      = curve{measure: Moves, height: 45 * mm, value: func(l Level) int { return tenths(l.effort().Moves) }, unit: 10}
	threeSlots = curve{measure: ThreeSlots, height: 45 * mm, value: func(l Level) int { return tenths(l.effort().ThreeSlots) }, unit: 10}
)

func tenths(mean float64) int { return int(math.Round(10 * mean)) }

func addCurves(pages *pageFlow, g game, levels []Level) {
	pages.addHeading("Difficulty", "")
	pages.add(legendBlock(slices.ContainsFunc(levels, isPlanned)))
	curves := []curve{winRate, moves}
	curves[0].dotsOnly = targetsRise(levels)
	if g.hasTray() {
		curves = append(curves, threeSlots)
	}
	for _, curve := range curves {
		pages.add(curve.block(g.titleOf(curve.measure), levels))
	}
}

// targetsRise reports whether the targets ever rise, as those of a sawtooth do.
func targetsRise(levels []Level) bool {
	planned := Sweep{Levels: levels}.filter(isPlanned)
	return !slices.IsSortedFunc(planned, func(a, b Level) int { return cmp.Compare(b.Target, a.Target) })
}

// addTargetStrips draws the win rate again in strips, if the sweep is too long for
// the first page to show each rise and fall of its targets.
func addTargetStrips(pages *pageFlow, levels []Level) {
	const stripLength, mostStrips = 150, 20
	if len(levels) <= 2*stripLength || !targetsRise(levels) {
		return
	}
	pages.addHeading("Win rate against target", "")
	strip := winRate
	strip.height, strip.dotsOnly = 48*mm, true
	strips := min((len(levels)+stripLength-1)/stripLength, mostStrips)
	for i := range strips {
		part := levels[i*len(levels)/strips : (i+1)*len(levels)/strips]
		pages.add(strip.block(describeSpan(part), part))
	}
}

func (v curve) block(title string, levels []Level) block {
	return block{height: v.height, draw: func(c *render.Canvas, box render.Rect) {
		drawText(c, box.X, box.Y+5*mm, box.W, title, bold(9*pt, render.Black))
		v.draw(c, box, levels)
	}}
}

func (v curve) draw(c *render.Canvas, box render.Rect, levels []Level) {
	p := plot{
		Rect:  render.Rect{X: box.X + 10*mm, Y: box.Y + 8*mm, W: box.W - 12*mm, H: box.H - 15*mm},
		first: levels[0].Number, last: levels[len(levels)-1].Number,
	}
	top, step := v.axis(levels)
	p.top = top * v.unit
	for value := 0; value <= top; value += step {
		y := p.at(p.first, value*v.unit).Y
		drawRule(c, p.X, p.Right(), y, hairline)
		drawText(c, p.X-2*mm, y+mm*8/10, 9*mm, formatCount(value)+v.suffix, aligned(axisStyle, render.Right))
	}
	p.drawLevelAxis(c)

	if v.measure == WinRate {
		p.drawTargets(c, levels)
	}
	dotColour := curveBlue.Tint(55)
	if v.dotsOnly {
		dotColour = curveBlue
	}
	solved := slices.DeleteFunc(slices.Clone(levels), hasFailed)
	radius := max(mm*28/100, min(mm*8/10, p.W/render.Length(2*len(levels))))
	for _, level := range solved {
		drawDot(c, p.at(level.Number, v.value(level)), radius, dotColour)
	}
	if !v.dotsOnly {
		c.Stroke(v.runningMean(p, solved), meanPen)
	}
	above := 0
	for _, level := range levels {
		if v.drawMarks(c, p, level); v.value(level) > p.top {
			above++
		}
	}
	if above > 0 {
		note := fmt.Sprintf("%s above %s, shown at the top", countNoun(above, "level"), formatCount(top))
		drawText(c, p.Right(), box.Y+5*mm, box.W/2, note, aligned(axisStyle, render.Right))
	}
}

func (v curve) drawMarks(c *render.Canvas, p plot, level Level) {
	at := p.at(level.Number, v.value(level))
	if hasFailed(level) {
		drawCross(c, at)
	} else if v.measure == WinRate && level.OffTarget() {
		drawSquare(c, at)
	}
	for _, stray := range level.strays() {
		if stray.Measure == v.measure {
			drawRing(c, at)
		}
	}
}

// axis returns the top and step of the value axis. It ignores the highest 2% of
// values, or a few long games would flatten the rest of the curve.
func (v curve) axis(levels []Level) (top, step int) {
	const mostSteps = 5
	if top = v.top; top == 0 {
		values := make([]int, len(levels))
		for i, level := range levels {
			values[i] = v.value(level)
		}
		slices.Sort(values)
		top = max((values[len(values)-1-len(values)/50]+v.unit-1)/v.unit, 1)
	}
	step = roundUp((top + mostSteps - 1) / mostSteps)
	return (top + step - 1) / step * step, step
}

func (v curve) runningMean(p plot, levels []Level) render.Polyline {
	const mostPoints = 500
	reach := max(len(levels)/60, min(len(levels)/6, 5))
	var line render.Polyline
	for i := 0; i < len(levels); i += len(levels)/mostPoints + 1 {
		around := levels[max(i-reach, 0):min(i+reach+1, len(levels))]
		sum := render.Length(0)
		for _, level := range around {
			sum += p.heightOf(v.value(level))
		}
		y := p.Bottom() - min(sum/render.Length(len(around)), p.H)
		line = append(line, render.Point{X: p.at(levels[i].Number, 0).X, Y: y})
	}
	return line
}
