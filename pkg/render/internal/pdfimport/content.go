package pdfimport

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// maxOpen bounds the saved states and marked parts that content may have open.
const maxOpen = 250

// A scale is how long a matrix makes a step along each axis.
type scale struct{ x, y float64 }

func scaleOf(m pdf.Matrix) scale { return scale{math.Hypot(m[0], m[1]), math.Hypot(m[2], m[3])} }

func (s scale) mean() float64 { return math.Sqrt(s.x * s.y) }

// A contentScanner follows a content stream far enough to know what it uses.
type contentScanner struct {
	*copier
	tokens tokenizer
	used   *uses

	// operands holds the last few tokens before an operator.
	operands []token
	// ctm is the current matrix without its translation, and saved has one for each open q.
	ctm   pdf.Matrix
	saved []pdf.Matrix
	// closers has the operator that ends each thing that is open, innermost last.
	closers []string
	mended  bool
}

// scan adds what content uses to used. A reader forgives a page that leaves
// something open, or closes what it never opened, but in a form that would reach
// the cards drawn after it. scan returns such content mended, and otherwise nil.
func (c *copier) scan(content []byte, used *uses) (mended []byte) {
	s := contentScanner{copier: c, tokens: tokenizer{data: content}, used: used, ctm: pdf.Matrix{1, 0, 0, 1}}
	for t := s.tokens.next(); t != nil && c.err == nil; t = s.tokens.next() {
		if t.isOperator() {
			s.execute(t)
			s.operands = s.operands[:0]
			c.countOperators(&used.operators, 1)
			continue
		}
		const most = 6 // as cm has
		if len(s.operands) == most {
			s.operands = slices.Delete(s.operands, 0, 1)
		}
		s.operands = append(s.operands, t)
	}
	if s.tokens.cutShort {
		c.fail(damaged("its drawing stops inside a string or a picture"))
	}
	if !s.mended && len(s.closers) == 0 {
		return nil
	}
	slices.Reverse(s.closers)
	return append(content, "\n"+strings.Join(s.closers, " ")...)
}

// plainOperators use no resource, and open and close nothing.
var plainOperators = setOf(`b B b* B* c d d0 d1 f F f* h i j J l m M MP n re ri s S sc SC v w W W* y
	T* Tc Td TD Tj TJ TL Tm Tr Ts Tw Tz ' "`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (s *contentScanner) execute(operator token) {
	switch string(operator) {
	case "q":
		s.open("Q")
		s.saved = append(s.saved, s.ctm)
	case "BT":
		s.open("ET")
	case "BX":
		s.open("EX")
	case "BMC":
		s.open("EMC")
	case "BDC":
		s.open("EMC")
		s.use("Properties", 1)
	case "Q":
		if s.close(operator) {
			s.ctm, s.saved = s.saved[len(s.saved)-1], s.saved[:len(s.saved)-1]
		}
	case "ET", "EX", "EMC":
		s.close(operator)
	case "cm":
		s.transform()
	case "g", "G":
		s.inspectName("DeviceGray")
	case "rg", "RG":
		s.inspectName("DeviceRGB")
	case "k", "K":
		s.inspectName("DeviceCMYK")
	case "cs", "CS":
		s.useColourSpace(s.nameOperand(1))
	case "scn", "SCN":
		s.use("Pattern", 1)
	case "sh":
		s.use("Shading", 1)
	case "gs":
		s.use("ExtGState", 1)
	case "Tf":
		s.use("Font", 2)
	case "Do":
		s.use("XObject", 1)
	case "DP":
		s.use("Properties", 1)
	case "BI":
		s.inlineImage()
	default:
		// Between BX and EX, a reader is to ignore what it does not know.
		if !plainOperators[string(operator)] && !slices.Contains(s.closers, "EX") {
			s.fail(damaged("its drawing has the unknown operator %.20s", operator))
		}
	}
}

func (s *contentScanner) open(closer string) {
	if s.closers = append(s.closers, closer); len(s.closers) > maxOpen {
		s.fail(tooComplex("has more than " + strconv.Itoa(maxOpen) + " groups inside each other"))
	}
}

// close ends the innermost thing that an operator closes, or else blanks the operator out.
func (s *contentScanner) close(operator token) (wasOpen bool) {
	for i, closer := range slices.Backward(s.closers) {
		if closer == string(operator) {
			s.closers = slices.Delete(s.closers, i, i+1)
			return true
		}
	}
	copy(operator, bytes.Repeat([]byte(" "), len(operator)))
	s.mended = true
	return false
}

func (s *contentScanner) transform() {
	var m pdf.Matrix
	if len(s.operands) != len(m) {
		return
	}
	for i := range 4 {
		m[i], _ = strconv.ParseFloat(string(s.operands[i]), 64) // it serves only to measure pictures
	}
	t := s.ctm
	s.ctm[0], s.ctm[1] = apply(t, m[0], m[1])
	s.ctm[2], s.ctm[3] = apply(t, m[2], m[3])
}

// nameOperand returns an operand, counting back from 1, or "" if it is not a name.
func (s *contentScanner) nameOperand(fromEnd int) string {
	if len(s.operands) < fromEnd {
		return ""
	}
	return s.operands[len(s.operands)-fromEnd].name()
}

func (s *contentScanner) use(kind string, fromEnd int) {
	if name := s.nameOperand(fromEnd); name != "" {
		s.used.add(kind, name, scaleOf(s.ctm))
	}
}

func (s *contentScanner) useColourSpace(name string) {
	switch name {
	case "", "Pattern":
	case "DeviceGray", "DeviceRGB", "DeviceCMYK":
		s.inspectName(name)
	default:
		s.used.add("ColorSpace", name, scale{})
	}
}
