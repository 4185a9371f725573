package cff

import (
	"errors"
	"fmt"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// maxSteps bounds a glyph's operators and segments together. A few subroutines
// that call each other could otherwise run for years.
const maxSteps = 10_000

// Outline returns the contours of a glyph.
func (f *Font) Outline(glyph int) (contours []Contour, err error) {
	defer func() {
		if recover() != nil { // the glyph or its group is missing, or an operator lacks operands
			contours, err = nil, errTable
		}
	}()
	local := f.localSubroutines[0]
	if f.groups != nil {
		local = f.localSubroutines[f.groups[glyph]]
	}
	var reader glyphReader
	if err := new(ps.Machine).Run(f.glyphs[glyph], local, f.globalSubroutines, &reader); err != nil {
		return nil, err
	}
	if !reader.ended {
		return nil, errors.New("a glyph is cut short")
	}
	return quadratic(reader.path.Segments)
}

// A glyphReader carries out the operators of a Type 2 charstring.
type glyphReader struct {
	path      ps.CharstringReader
	operators int
	ended     bool
}

type pathOperator = func(*ps.CharstringReader, *ps.Machine) error

func infallible(do func(*ps.CharstringReader, *ps.Machine)) pathOperator {
	return func(r *ps.CharstringReader, m *ps.Machine) error {
		do(r, m)
		return nil
	}
}

// pathOperators are those that use up their operands, by their codes.
var pathOperators = map[ps.Operator]pathOperator{
	{Operator: 1}:                   infallible((*ps.CharstringReader).Hstem),
	{Operator: 3}:                   infallible((*ps.CharstringReader).Vstem),
	{Operator: 4}:                   (*ps.CharstringReader).Vmoveto,
	{Operator: 5}:                   infallible((*ps.CharstringReader).Rlineto),
	{Operator: 6}:                   infallible((*ps.CharstringReader).Hlineto),
	{Operator: 7}:                   infallible((*ps.CharstringReader).Vlineto),
	{Operator: 8}:                   infallible((*ps.CharstringReader).Rrcurveto),
	{Operator: 18}:                  infallible((*ps.CharstringReader).Hstem),
	{Operator: 19}:                  infallible((*ps.CharstringReader).Hintmask),
	{Operator: 20}:                  infallible((*ps.CharstringReader).Hintmask),
	{Operator: 21}:                  (*ps.CharstringReader).Rmoveto,
	{Operator: 22}:                  (*ps.CharstringReader).Hmoveto,
	{Operator: 23}:                  infallible((*ps.CharstringReader).Vstem),
	{Operator: 24}:                  (*ps.CharstringReader).Rcurveline,
	{Operator: 25}:                  (*ps.CharstringReader).Rlinecurve,
	{Operator: 26}:                  infallible((*ps.CharstringReader).Vvcurveto),
	{Operator: 27}:                  infallible((*ps.CharstringReader).Hhcurveto),
	{Operator: 30}:                  infallible((*ps.CharstringReader).Vhcurveto),
	{Operator: 31}:                  infallible((*ps.CharstringReader).Hvcurveto),
	{Operator: 0, IsEscaped: true}:  infallible(func(*ps.CharstringReader, *ps.Machine) {}), // dotsection, an old hint
	{Operator: 34, IsEscaped: true}: (*ps.CharstringReader).Hflex,
	{Operator: 35, IsEscaped: true}: (*ps.CharstringReader).Flex,
	{Operator: 36, IsEscaped: true}: (*ps.CharstringReader).Hflex1,
	{Operator: 37, IsEscaped: true}: (*ps.CharstringReader).Flex1,
}

func (*glyphReader) Context() ps.Context { return ps.Type2Charstring }

func (r *glyphReader) Apply(m *ps.Machine, operator ps.Operator) error {
	if r.operators++; r.operators+len(r.path.Segments) > maxSteps {
		return errors.New("a glyph takes too many steps to draw")
	}
	if do := pathOperators[operator]; do != nil {
		defer m.ArgStack.Clear()
		return do(&r.path, m)
	}
	const callLocal, back, end, callGlobal = 10, 11, 14, 29
	switch operator {
	case ps.Operator{Operator: callLocal}:
		return ps.LocalSubr(m)
	case ps.Operator{Operator: callGlobal}:
		return ps.GlobalSubr(m)
	case ps.Operator{Operator: back}:
		return m.Return()
	case ps.Operator{Operator: end}:
		if m.ArgStack.Top > 1 { // one would be the width
			return errors.New("a glyph is made of two others, which OpenType no longer allows")
		}
		r.ended = true
		return ps.ErrInterrupt
	}
	return fmt.Errorf("a glyph has the unknown %v", operator)
}
