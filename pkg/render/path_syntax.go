package render

import "github.com/tirada/tirada/pkg/render/internal/pdf"

// A pathSyntax spells the steps of an outline, so that each shape states its
// geometry once. PDF puts the operator last and measures y upwards; SVG puts it
// first and measures y downwards.
type pathSyntax bool

const (
	pdfPath pathSyntax = false
	svgPath pathSyntax = true
)

func (s pathSyntax) move(b []byte, to Point) []byte {
	if s == svgPath {
		return appendSVGPoint(append(b, 'M'), to)
	}
	return append(appendPoint(b, to), "m "...)
}

func (s pathSyntax) line(b []byte, to Point) []byte {
	if s == svgPath {
		return appendSVGPoint(append(b, 'L'), to)
	}
	return append(appendPoint(b, to), "l "...)
}

func (s pathSyntax) curve(b []byte, first, second, to Point) []byte {
	if s == svgPath {
		return appendSVGPoint(appendSVGPoint(appendSVGPoint(append(b, 'C'), first), second), to)
	}
	return append(appendPoint(appendPoint(appendPoint(b, first), second), to), "c "...)
}

func (s pathSyntax) close(b []byte) []byte {
	if s == svgPath {
		return append(b, 'Z')
	}
	return append(b, "h "...)
}

// rect rounds the edges, and not the sizes, so that neighbours leave no hairline
// gap. Both syntaxes start at the bottom left and go right, so that dashes agree.
func (s pathSyntax) rect(b []byte, r Rect) []byte {
	if s == svgPath {
		b = appendLength(append(s.move(b, Point{r.X, r.Bottom()}), 'H'), r.Right())
		b = appendLength(append(b, 'V'), r.Y)
		return s.close(appendLength(append(b, 'H'), r.X))
	}
	b = appendPoint(b, Point{r.X, r.Bottom()})
	b = pdf.AppendHundredths(b, r.Right().dots()-r.X.dots())
	b = pdf.AppendHundredths(b, r.Bottom().dots()-r.Y.dots())
	return append(b, "re "...)
}

func appendSVGPoint(b []byte, p Point) []byte { return appendLength(appendLength(b, p.X), p.Y) }
