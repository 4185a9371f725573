// Package cff reads the PostScript outlines of an OpenType font, and gives them as
// the quadratic outlines that TrueType has.
//
// The interpreter is that of go-text/typesetting. Its own reader of the table is
// not used, since it sets no limit on a glyph's work, and leaves a glyph blank if
// it is made of two others. x/image/font/sfnt rounds every step of an outline, and
// lacks two of the curve operators.
package cff

import (
	"encoding/binary"
	"errors"
	"slices"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// A Font is a parsed CFF table. It is safe for concurrent use.
type Font struct {
	glyphs, globalSubroutines [][]byte
	// A CID-keyed font has several groups of glyphs, each with its own subroutines.
	// groups then has the group of each glyph, and is nil otherwise.
	localSubroutines [][][]byte
	groups           []uint8
}

// The operators of a DICT that lead to outlines.
var (
	charStrings = ps.Operator{Operator: 17}
	private     = ps.Operator{Operator: 18}
	subrs       = ps.Operator{Operator: 19}
	fdArray     = ps.Operator{Operator: 36, IsEscaped: true}
	fdSelect    = ps.Operator{Operator: 37, IsEscaped: true}
)

var errTable = errors.New("its table of outlines is broken")

// Parse reads a CFF table, which the caller must not change afterwards.
func Parse(table []byte) (f *Font, err error) {
	defer func() {
		if recover() != nil { // an offset led outside the table, or is missing
			f, err = nil, errTable
		}
	}()
	table = slices.Clip(table)
	headerSize := table[2]
	_, rest := readIndex(table[headerSize:]) // the font's name
	tops, rest := readIndex(rest)
	_, rest = readIndex(rest) // strings
	f = new(Font)
	f.globalSubroutines, _ = readIndex(rest)
	top, err := readDict(tops[0])
	if err != nil {
		return nil, err
	}
	f.glyphs, _ = readIndex(table[top[charStrings][0]:])
	groups := tops[:1]
	if top[fdArray] != nil {
		groups, _ = readIndex(table[top[fdArray][0]:])
		f.groups = readGroups(table[top[fdSelect][0]:], len(f.glyphs))
	}
	const maxGroups = 256
	for _, group := range groups[:min(len(groups), maxGroups)] {
		local, err := readSubroutines(table, group)
		if err != nil {
			return nil, err
		}
		f.localSubroutines = append(f.localSubroutines, local)
	}
	return f, nil
}

// readIndex returns the items of the INDEX that data starts with, and what follows it.
func readIndex(data []byte) (items [][]byte, rest []byte) {
	count := int(binary.BigEndian.Uint16(data))
	if count == 0 {
		return nil, data[2:]
	}
	size, offsets := int(data[2]), data[3:]
	offset := func(i int) (n int) {
		for _, b := range offsets[i*size:][:size] {
			n = n<<8 | int(b)
		}
		return n - 1 // they count from 1
	}
	body := offsets[(count+1)*size:]
	items = make([][]byte, count)
	for i := range items {
		items[i] = body[offset(i):offset(i+1)]
	}
	return items, body[offset(count):]
}

// A dict has the operands of each operator of a DICT.
type dict map[ps.Operator][]int

func readDict(data []byte) (dict, error) {
	d := dict{}
	return d, new(ps.Machine).Run(data, nil, nil, d)
}

func (dict) Context() ps.Context { return ps.TopDict }

func (d dict) Apply(m *ps.Machine, operator ps.Operator) error {
	operands := make([]int, m.ArgStack.Top)
	for i := range operands {
		operands[i] = int(m.ArgStack.Vals[i])
	}
	d[operator] = operands
	m.ArgStack.Clear()
	return nil
}

// readSubroutines returns those of a font, or of a group of its glyphs, from its DICT.
func readSubroutines(table, fontDict []byte) ([][]byte, error) {
	d, err := readDict(fontDict)
	if err != nil || d[private] == nil {
		return nil, err
	}
	size, data := d[private][0], table[d[private][1]:]
	if d, err = readDict(data[:size]); err != nil || d[subrs] == nil {
		return nil, err
	}
	local, _ := readIndex(data[d[subrs][0]:])
	return local, nil
}

// readGroups reads an FDSelect, which lists the group of each glyph or of each range.
func readGroups(data []byte, glyphs int) []uint8 {
	const listed = 0
	if data[0] == listed {
		return data[1:][:glyphs]
	}
	groups := make([]uint8, 0, glyphs)
	for ranges := data[3:]; len(groups) < glyphs; ranges = ranges[3:] {
		group, next := ranges[2], int(binary.BigEndian.Uint16(ranges[3:]))
		for len(groups) < next {
			groups = append(groups, group)
		}
	}
	return groups
}
