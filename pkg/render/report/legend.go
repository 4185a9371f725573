package report

import "github.com/tirada/tirada/pkg/render"

var (
	meanPen   = render.Pen{Width: pt * 5 / 4, Colour: curveBlue, Round: true}
	targetPen = render.Pen{Width: pt / 2, Colour: passGreen, Round: true}
)

func legendBlock(planned bool) block {
	return block{height: 4 * mm, keepWithNext: true, draw: func(c *render.Canvas, box render.Rect) {
		at := render.Point{X: box.X + mm, Y: box.Y + mm}
		label := func(text string) {
			drawText(c, at.X+3*mm, at.Y+mm, box.W, text, noteStyle)
			at.X += render.Regular().Width(text, noteStyle.Size) + 9*mm
		}
		drawDot(c, at, mm*6/10, curveBlue.Tint(70))
		label("solved level")
		drawRule(c, at.X-2*mm, at.X+2*mm, at.Y, meanPen)
		label("running mean")
		if planned {
			c.Fill(render.Rect{X: at.X - 2*mm, Y: at.Y - 3*mm/2, W: 4 * mm, H: 3 * mm}, toleranceGreen)
			drawRule(c, at.X-2*mm, at.X+2*mm, at.Y, targetPen)
			label("target and tolerance")
			drawSquare(c, at)
			label("off target")
		}
		drawRing(c, at)
		label("outlying")
		drawCross(c, at)
		label("failed (at 0 if invalid)")
	}}
}

func drawDot(c *render.Canvas, at render.Point, radius render.Length, colour render.Colour) {
	c.Fill(render.Capsule{From: at, To: at, Radius: radius}, colour)
}

func drawSquare(c *render.Canvas, at render.Point) {
	c.Stroke(render.Rect{X: at.X, Y: at.Y}.Inset(-mm*8/10), render.Pen{Width: pt * 3 / 4, Colour: offTargetPurple})
}

func drawRing(c *render.Canvas, at render.Point) {
	c.Stroke(render.Capsule{From: at, To: at, Radius: mm * 12 / 10}, render.Pen{Width: pt, Colour: outlierAmber})
}

func drawCross(c *render.Canvas, at render.Point) {
	pen := render.Pen{Width: pt * 5 / 4, Colour: failRed, Round: true}
	c.Line(at.Add(-mm, -mm), at.Add(mm, mm), pen)
	c.Line(at.Add(-mm, mm), at.Add(mm, -mm), pen)
}
