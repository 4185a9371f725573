package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render"
)

// A curve is one measure of difficulty, in whole numbers, so that every machine
// puts each point in the same place.
type curve struct {
	title  string
	height render.Length
	value  func(Level) int
	// unit is how much of the measure makes 1 on the axis.
	unit   int
	suffix string
	// top is the end of the axis, or 0 to fit the levels.
	top int
}

var (
	winRate = curve{
		title: fmt.Sprintf("Win rate of a casual player who never undoes, over %d games", gate.Plays), height: 72 * mm,
		value: func(l Level) int { return l.Wins }, unit: gate.Plays / 100, suffix: "%", top: 100,
	}
	moves = curve{
		title: "Moves of the virtual player: picks plus undos", height: 52 * mm,
		value: func(l Level) int { return l.Moves }, unit: 1,
	}
	threeSlots = curve{
		title: "Times that three of its four slots held waiting tiles", height: 52 * mm,
		value: func(l Level) int { return l.ThreeSlots }, unit: 1,
	}
)

func addCurves(pages *pageFlow, levels []Level) {
	pages.addHeading("Difficulty", "")
	pages.add(block{height: 4 * mm, keepWithNext: true, draw: drawLegend})
	for _, curve := range []curve{winRate, moves, threeSlots} {
		pages.add(block{height: curve.height, draw: func(c *render.Canvas, box render.Rect) { curve.draw(c, box, levels) }})
	}
}

var meanPen = render.Pen{Width: pt * 5 / 4, Colour: curveBlue, Round: true}

func drawLegend(c *render.Canvas, box render.Rect) {
	at := render.Point{X: box.X + mm, Y: box.Y + mm}
	label := func(text string) {
		drawText(c, at.X+3*mm, at.Y+mm, box.W, text, noteStyle)
		at.X += render.Regular().Width(text, noteStyle.Size) + 11*mm
	}
	drawDot(c, at, mm*6/10)
	label("solved level")
	drawRule(c, at.X-2*mm, at.X+2*mm, at.Y, meanPen)
	label("running mean")
	drawRing(c, at)
	label("outlying level")
	drawCross(c, at)
	label("failed level (at 0 if invalid)")
}

func (v curve) draw(c *render.Canvas, box render.Rect, levels []Level) {
	drawText(c, box.X, box.Y+5*mm, box.W, v.title, bold(9*pt, render.Black))
	solved := slices.DeleteFunc(slices.Clone(levels), hasFailed)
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

	radius, above := max(mm*28/100, min(mm*8/10, p.W/render.Length(len(levels)))), 0
	for _, level := range solved {
		drawDot(c, p.at(level.Number, v.value(level)), radius)
	}
	if line := v.runningMean(p, solved); len(line) > 1 {
		c.Stroke(line, meanPen)
	}
	for _, level := range levels {
		if v.value(level) > p.top {
			above++
		}
		if at := p.at(level.Number, v.value(level)); hasFailed(level) {
			drawCross(c, at)
		} else if level.Outlier {
			drawRing(c, at)
		}
	}
	if above > 0 {
		note := fmt.Sprintf("%s above %s, shown at the top", countNoun(above, "level"), formatCount(top))
		drawText(c, p.Right(), box.Y+5*mm, box.W/2, note, aligned(axisStyle, render.Right))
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
		top = max(values[len(values)-1-len(values)/50], 1)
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

// A plot has levels from first to last across, and values from 0 to top upwards.
type plot struct {
	render.Rect
	first, last, top int
}

func (p plot) heightOf(value int) render.Length {
	return p.H * render.Length(value) / render.Length(p.top)
}

func (p plot) at(number, value int) render.Point {
	x := p.Centre().X
	if p.last > p.first {
		x = p.X + p.W*render.Length(number-p.first)/render.Length(p.last-p.first)
	}
	return render.Point{X: x, Y: p.Bottom() - p.heightOf(min(value, p.top))}
}

func (p plot) drawLevelAxis(c *render.Canvas) {
	const mostTicks = 10
	pen := render.Pen{Width: pt / 2, Colour: darkGrey}
	drawRule(c, p.X, p.Right(), p.Bottom(), pen)
	step := roundUp((p.last - p.first + mostTicks - 1) / mostTicks)
	for number := p.first; number <= p.last; number = (number + step/2 + step) / step * step {
		foot := p.at(number, 0)
		c.Line(foot, foot.Add(0, mm), pen)
		drawText(c, foot.X, foot.Y+4*mm, 20*mm, strconv.Itoa(number), aligned(axisStyle, render.Centre))
	}
}

func drawDot(c *render.Canvas, at render.Point, radius render.Length) {
	c.Fill(render.Capsule{From: at, To: at, Radius: radius}, curveBlue.Tint(45))
}

func drawRing(c *render.Canvas, at render.Point) {
	c.Stroke(render.Capsule{From: at, To: at, Radius: mm * 12 / 10}, render.Pen{Width: pt, Colour: outlierAmber})
}

func drawCross(c *render.Canvas, at render.Point) {
	pen := render.Pen{Width: pt * 5 / 4, Colour: failRed, Round: true}
	c.Line(at.Add(-mm, -mm), at.Add(mm, mm), pen)
	c.Line(at.Add(-mm, mm), at.Add(mm, -mm), pen)
}
