package report

import "github.com/tirada/tirada/pkg/render"

const (
	mm = render.Millimetre
	pt = render.Pt

	margin     = 16 * mm
	textWidth  = 210*mm - 2*margin
	lineHeight = 12 * pt
)

// No meaning rests on colour alone: each has its word or its shape too.
var (
	passGreen       = render.CMYK(85, 10, 90, 25)
	failRed         = render.CMYK(5, 100, 90, 10)
	outlierAmber    = render.CMYK(0, 55, 100, 5)
	curveBlue       = render.CMYK(100, 60, 0, 20)
	offTargetPurple = render.CMYK(40, 100, 0, 5)
	toleranceGreen  = render.CMYK(22, 0, 28, 0)
	darkGrey        = render.Black.Tint(70)
	paleGrey        = render.Black.Tint(6)

	hairline = render.Pen{Width: pt * 3 / 10, Colour: render.Black.Tint(22)}

	bodyStyle = render.Style{Size: 9 * pt}
	noteStyle = render.Style{Size: 8 * pt, Colour: darkGrey}
	axisStyle = render.Style{Size: 7 * pt, Colour: darkGrey}
)

func bold(size render.Length, colour render.Colour) render.Style {
	return render.Style{Font: render.Bold(), Size: size, Colour: colour}
}

func aligned(style render.Style, align render.Align) render.Style {
	style.Align = align
	return style
}

func fontOf(style render.Style) *render.Font {
	if style.Font == nil {
		return render.Regular()
	}
	return style.Font
}

// drawText draws one line, with unprintable characters replaced, cut to a width.
func drawText(c *render.Canvas, x, baseline, width render.Length, text string, style render.Style) {
	font := fontOf(style)
	c.Text(render.Point{X: x, Y: baseline}, font.Truncate(font.Printable(text), style.Size, width), style)
}

func wrap(text string, style render.Style, width render.Length) []string {
	font := fontOf(style)
	return font.Wrap(font.Printable(text), style.Size, width)
}

func drawRule(c *render.Canvas, left, right, y render.Length, pen render.Pen) {
	c.Line(render.Point{X: left, Y: y}, render.Point{X: right, Y: y}, pen)
}
