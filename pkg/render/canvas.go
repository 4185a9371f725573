package render

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/tirada/tirada/pkg/render/internal/fragment"
)

// A Canvas is a page or a form while it is being drawn. Every call names its
// own colour, pen or style, and later marks cover earlier ones. It writes PDF or
// SVG, as its document does.
//
// The format is a branch and not an interface, through which the arguments of
// every call would escape to the heap.
type Canvas struct {
	doc *Document
	// content and the fragments in it are what has been drawn. SVG uses no fragments.
	content  []byte
	uses     []fragment.Use
	state    graphicsState
	xObjects []int // the forms and images used, by index

	// inText says that a text object is open, and textX and textY are where its
	// last line began, in dots. Positions relative to that deflate well.
	inText       bool
	textX, textY int64
	// inPlacement says that the last mark places a form.
	inPlacement bool
}

// graphicsState is what the content has set so far, so that it is not set
// again. Nothing is known at first, since a form inherits its caller's state.
type graphicsState struct {
	fill                Colour
	pen                 Pen
	fillKnown, penKnown bool
	font                *embeddedFont
	size                Length
	align               Align // in SVG only
}

// beginText is the operator that opens a text object.
const beginText = "BT "

// A Pen draws lines.
type Pen struct {
	Width  Length // at least 0.1 pt is drawn, since a thinner line vanishes on a plate
	Colour Colour
	// Dash and Gap make a dashed line. Gap defaults to Dash.
	Dash, Gap Length
	// Round rounds the ends and corners of lines.
	Round bool
}

func (p Pen) width() Length { return max(p.Width, Pt/10) }

func (p Pen) isDashed() bool { return p.Dash >= dot }

func (p Pen) appendDashes(b []byte) []byte {
	return appendLength(appendLength(b, p.Dash), cmp.Or(max(p.Gap, 0), p.Dash))
}

// Fill paints the inside of a shape.
func (c *Canvas) Fill(shape Shape, colour Colour) {
	c.endMark()
	if c.isSVG() {
		c.fillSVG(shape, colour)
		return
	}
	c.setFill(colour)
	c.paint(shape, "f\n")
}

// FillRects paints many rectangles at once, such as the bars of a barcode.
func (c *Canvas) FillRects(colour Colour, rects ...Rect) {
	if len(rects) == 0 {
		return
	}
	c.endMark()
	if c.isSVG() {
		c.fillRectsSVG(colour, rects)
		return
	}
	c.setFill(colour)
	c.useRects(rects)
	c.write("f\n")
}

// Stroke draws the outline of a shape.
func (c *Canvas) Stroke(shape Shape, pen Pen) {
	c.endMark()
	if c.isSVG() {
		c.strokeSVG(shape, pen)
		return
	}
	c.setPen(pen)
	c.paint(shape, "S\n")
}

// Line draws a straight line.
func (c *Canvas) Line(from, to Point, pen Pen) { c.Stroke(Polyline{from, to}, pen) }

// A Transform gives drawing another origin, direction and size.
type Transform struct {
	Origin  Point   // where the drawing's 0, 0 falls
	Degrees int     // anticlockwise, about Origin
	Scale   float64 // 0 stands for 1
}

// Within calls draw, and transforms what it draws on c.
func (c *Canvas) Within(t Transform, draw func()) {
	c.endMark()
	if c.isSVG() {
		c.withinSVG(t, draw)
		return
	}
	saved := c.state
	c.write("q ")
	c.transform(t)
	draw()
	c.endMark()
	c.write("Q\n")
	c.state = saved
}

// Text draws one line of text. Text that fails [Font.Check] fails the document.
func (c *Canvas) Text(at Point, text string, style Style) {
	c.doc.setLabel(&c.doc.scratchLabel, text, style)
	c.Show(at, &c.doc.scratchLabel)
}

// Show draws a label. A run of labels in one font, size and colour, with no
// other drawing between them, takes the least time and space.
func (c *Canvas) Show(at Point, label *Label) {
	if label.doc != c.doc {
		c.doc.fail(errOtherDocument)
		return
	}
	if len(label.runs) == 0 {
		return
	}
	if c.isSVG() {
		c.showSVG(at, label)
		return
	}
	for i := range label.runs {
		run, kind := &label.runs[i], nextShowFragment
		if !c.inText || c.state.fill != label.colour || c.state.font != run.font || c.state.size != run.size {
			c.setTextStyle(label.colour, run)
			kind = firstShowFragment
		}
		// The first byte is nearly always 0, and costs nothing as part of a repeat.
		x, y := (at.X + run.offset.X).dots(), (at.Y + run.offset.Y).dots()
		step := c.doc.fragments.Get(fragmentKey(kind, x-c.textX, c.textY-y, int64(run.first)))
		if step == nil { // Most are at hand, and take no call.
			step = c.doc.fragment(kind, x-c.textX, c.textY-y, int64(run.first))
		}
		c.textX, c.textY = x, y
		if run.rest != nil {
			c.useTwo(step, run.rest)
		} else {
			c.use(step)
			c.content = append(c.content, run.encoded[1:]...)
		}
	}
}

// setTextStyle ends the last text or opens a text object, and sets a colour and a font.
func (c *Canvas) setTextStyle(colour Colour, run *textRun) {
	if c.inText {
		c.use(c.doc.words[endShowWord])
	} else {
		c.endMark()
		c.write(beginText)
		c.inText, c.textX, c.textY = true, 0, 0
	}
	c.setFill(colour)
	if c.state.font != run.font || c.state.size != run.size {
		c.state.font, c.state.size = run.font, run.size
		c.content = append(strconv.AppendInt(append(c.content, "/F"...), int64(run.font.index), 10), ' ')
		c.content = append(appendLength(c.content, run.size), "Tf "...)
	}
}

// Place draws a form with its origin at a point.
func (c *Canvas) Place(at Point, form Form) {
	switch {
	case form.doc != c.doc:
		c.doc.fail(errOtherDocument)
	case c.isSVG():
		c.endMark()
		c.useSVG(form.index, at)
	case at == Point{}:
		c.endMark()
		c.drawXObject(form.index)
	default:
		kind := nextPlaceFragment
		if !c.inPlacement {
			c.endMark()
			kind, c.inPlacement = firstPlaceFragment, true
		}
		c.xObjects = append(c.xObjects, form.index)
		c.useTwo(c.doc.fragment(kind, at.X.dots(), 0, 0), c.doc.fragment(numberFragment, -at.Y.dots(), 0, 0))
		c.useTwo(c.doc.words[formWord], c.doc.fragment(indexFragment, int64(form.index), 0, 0))
	}
}

// Logo draws a logo in the rectangle that [Logo.Fit] gives for box. It is
// opaque: its white covers what lies beneath.
func (c *Canvas) Logo(box Rect, logo *Logo) {
	pixels, err := logo.pixels()
	if err != nil {
		c.doc.fail(fmt.Errorf("the logo: %w", err))
		return
	}
	if c.isSVG() {
		c.logoSVG(logo.Fit(box), logo, pixels)
		return
	}
	index, r := c.doc.embedLogo(logo, pixels), logo.Fit(box)
	c.Within(Transform{Origin: Point{r.X, r.Bottom()}}, func() {
		c.content = append(appendLength(c.content, max(r.W, dot)), "0 0 "...)
		c.content = append(appendLength(c.content, max(r.H, dot)), "0 0 cm"...)
		c.drawXObject(index)
	})
}

func (c *Canvas) drawXObject(index int) {
	c.xObjects = append(c.xObjects, index)
	c.content = append(strconv.AppendInt(append(c.content, "/X"...), int64(index), 10), " Do "...)
}

// endMark must come before any other content. The end of a text or a placement is
// held back, so that it can share a fragment with the start of the next.
func (c *Canvas) endMark() {
	switch {
	case c.inPlacement:
		c.use(c.doc.words[endPlaceWord])
	case !c.inText:
	case c.isSVG():
		c.write("</g>\n")
	default:
		c.use(c.doc.words[endShowWord])
		c.write("ET\n")
	}
	c.inText, c.inPlacement = false, false
}

func (c *Canvas) transform(t Transform) {
	if scale := cmp.Or(t.Scale, 1); scale == 1 && t.Degrees == 0 {
		c.write("1 0 0 1 ")
	} else {
		sin, cos := math.Sincos(float64(t.Degrees) * math.Pi / 180)
		for _, factor := range [...]float64{cos, sin, -sin, cos} {
			c.content = append(strconv.AppendFloat(c.content, math.Round(factor*scale*1e5)/1e5, 'f', -1, 64), ' ')
		}
	}
	c.content = append(appendPoint(c.content, t.Origin), "cm"...)
	c.write(" ")
}

func (c *Canvas) paint(shape Shape, operator string) {
	before := len(c.content)
	if c.content = shape.appendPath(c.content, pdfPath); len(c.content) > before {
		c.write(operator)
	}
}

func (c *Canvas) setFill(colour Colour) {
	if !c.state.fillKnown || c.state.fill != colour {
		c.content = append(appendColour(c.content, colour), "k "...)
		c.state.fill, c.state.fillKnown = colour, true
	}
}

func (c *Canvas) setPen(pen Pen) {
	if c.state.penKnown && c.state.pen == pen {
		return
	}
	c.state.pen, c.state.penKnown = pen, true
	c.content = append(appendColour(c.content, pen.Colour), "K "...)
	c.content = append(appendLength(c.content, pen.width()), "w ["...)
	if pen.isDashed() {
		c.content = pen.appendDashes(c.content)
	}
	if pen.Round {
		c.write("]0 d 1 J 1 j ")
	} else {
		c.write("]0 d 0 J 0 j ")
	}
}

func (c *Canvas) write(operators string) { c.content = append(c.content, operators...) }
