package report

import (
	"math"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/render"
)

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

// drawTargets draws a band and a line for each run of planned levels, on a plot
// of win rates.
func (p plot) drawTargets(c *render.Canvas, levels []Level) {
	pen := targetPen
	if p.W < mm/2*render.Length(len(levels)) && targetsRise(levels) {
		pen = render.Pen{Width: pt / 5, Colour: pen.Colour.Tint(50), Round: true} // or it would hide the dots
	}
	for len(levels) > 0 {
		end := slices.IndexFunc(levels, func(l Level) bool { return !isPlanned(l) })
		if end < 0 {
			end = len(levels)
		}
		if run := levels[:end]; len(run) > 0 {
			lower := p.targetLine(run, -1)
			slices.Reverse(lower)
			c.Fill(append(p.targetLine(run, 1), lower...), toleranceGreen)
			c.Stroke(p.targetLine(run, 0), pen)
		}
		levels = levels[min(end+1, len(levels)):]
	}
}

// targetLine joins the targets, each moved by a number of its tolerances. It runs
// on a little at both ends, so that a lone target shows.
func (p plot) targetLine(levels []Level, tolerances float64) render.Polyline {
	const overrun = mm / 2
	line := make(render.Polyline, 1, len(levels)+2)
	for _, level := range levels {
		share := min(max(level.Target+tolerances*toleranceOf(level), 0), 1)
		line = append(line, p.at(level.Number, 0).Add(0, -render.Length(math.Round(share*float64(p.H)))))
	}
	line[0] = line[1].Add(-overrun, 0)
	return append(line, line[len(line)-1].Add(overrun, 0))
}
