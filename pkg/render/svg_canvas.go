package render

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode/utf8"
)

// Each element carries its own colour and pen as attributes. Style rules would
// reach into other drawings on the same web page.

func (c *Canvas) isSVG() bool { return c.doc.svg != nil }

func (c *Canvas) fillSVG(shape Shape, colour Colour) {
	if c.beginPathSVG(shape) {
		c.content = fmt.Appendf(c.content, ` fill="%s"/>`+"\n", colour.onScreen())
	}
}

func (c *Canvas) fillRectsSVG(colour Colour, rects []Rect) {
	c.write(`<path d="`)
	for _, r := range rects {
		c.content = r.appendPath(c.content, svgPath)
	}
	c.content = fmt.Appendf(c.content, `" fill="%s"/>`+"\n", colour.onScreen())
}

func (c *Canvas) strokeSVG(shape Shape, pen Pen) {
	if !c.beginPathSVG(shape) {
		return
	}
	c.content = fmt.Appendf(c.content, ` fill="none" stroke="%s" stroke-width="%s"`, pen.Colour.onScreen(), svgNumber(pen.width()))
	if pen.isDashed() {
		c.content = fmt.Appendf(c.content, ` stroke-dasharray="%s"`, bytes.TrimSpace(pen.appendDashes(nil)))
	}
	if pen.Round {
		c.write(` stroke-linecap="round" stroke-linejoin="round"`)
	}
	c.write("/>\n")
}

// beginPathSVG leaves the element open for more attributes. It writes nothing,
// and reports false, if the shape is empty.
func (c *Canvas) beginPathSVG(shape Shape) bool {
	const start = `<path d="`
	before := len(c.content)
	c.write(start)
	if c.content = shape.appendPath(c.content, svgPath); len(c.content) == before+len(start) {
		c.content = c.content[:before]
		return false
	}
	c.write(`"`)
	return true
}

func (c *Canvas) withinSVG(t Transform, draw func()) {
	c.content = fmt.Appendf(c.content, `<g transform="translate(%s %s)`, svgNumber(t.Origin.X), svgNumber(t.Origin.Y))
	if t.Degrees != 0 {
		c.content = fmt.Appendf(c.content, " rotate(%d)", -t.Degrees)
	}
	if scale := cmp.Or(t.Scale, 1); scale != 1 {
		c.content = fmt.Appendf(c.content, " scale(%.5f)", scale)
	}
	c.write(`">` + "\n")
	draw()
	c.endMark()
	c.write("</g>\n")
}

func (c *Canvas) useSVG(index int, at Point) {
	c.xObjects = append(c.xObjects, index)
	c.content = fmt.Appendf(c.content, `<use xlink:href="#%s" x="%s" y="%s"/>`+"\n",
		c.doc.svg.definitions[index].id, svgNumber(at.X), svgNumber(at.Y))
}

// showSVG gathers texts of one style in a group, which stands for PDF's text object.
func (c *Canvas) showSVG(at Point, label *Label) {
	anchors := map[Align]string{Left: "start", Centre: "middle", Right: "end"}
	for _, run := range label.runs {
		if style := (graphicsState{fill: label.colour, font: run.font, size: run.size, align: label.align}); !c.inText || c.state != style {
			c.endMark()
			c.inText, c.state = true, style
			c.content = fmt.Appendf(c.content, `<g %s font-size="%s" fill="%s" text-anchor="%s">`+"\n",
				svgFontAttributes(run.font), svgNumber(run.size), label.colour.onScreen(), anchors[label.align])
		}
		c.content = fmt.Appendf(c.content, `<text x="%s" y="%s"%s`, svgNumber(at.X+run.offset.X), svgNumber(at.Y+run.offset.Y), run.encoded)
	}
}

// setSVG prepares a run for a viewer that may ignore the embedded font, and use
// one of other widths. The run is held by the part that its label is aligned on,
// and is stretched to the width that it has in print.
func (r *textRun) setSVG(text string, align Align) {
	r.font.appendEncoded(nil, text) // notes the characters for the subset
	width := r.font.Width(text, r.size)
	switch align {
	case Left:
	case Centre:
		r.offset.X += width / 2
	case Right:
		r.offset.X += width
	}
	r.encoded = r.encoded[:0]
	if utf8.RuneCountInString(text) > 1 {
		r.encoded = fmt.Appendf(r.encoded, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, svgNumber(width))
	}
	if strings.Contains(" "+text+" ", "  ") {
		r.encoded = append(r.encoded, ` xml:space="preserve"`...)
	}
	// The copy keeps callers' strings from escaping to the heap.
	r.encoded = fmt.Appendf(r.encoded, ">%s</text>\n", escapeXML(strings.Clone(text)))
}

// escapeXML makes any text safe in an element or an attribute. Characters that
// XML forbids become spaces.
func escapeXML(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text))
}

// svgNumber returns a length in points, which are an SVG's units here.
func svgNumber(l Length) []byte { return bytes.TrimSpace(appendLength(nil, l)) }
