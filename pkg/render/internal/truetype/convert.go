package truetype

import (
	"encoding/binary"
	"errors"
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"

	"github.com/tirada/tirada/pkg/render/internal/cff"
)

// cut returns a TrueType file with only the given characters.
func (f *Font) cut(characters string) ([]byte, error) {
	ttf := f.ttf
	if f.postScript != nil {
		var err error
		if ttf, err = f.convert(characters); err != nil {
			return nil, err
		}
	}
	ttf = cutFont(ttf, characters)
	return ttf, checkGlyphsKept(ttf, characters, f.em())
}

// convert returns some characters of a font with PostScript outlines as a TrueType
// file. One way of embedding, and of reading back, then serves both kinds. Hints are
// left out, as a press does not use them.
func (f *Font) convert(characters string) ([]byte, error) {
	glyphs := []sfnt.GlyphIndex{0}
	for _, r := range characters {
		glyph, err := f.outlines.GlyphIndex(nil, r)
		if err != nil {
			return nil, err
		}
		glyphs = append(glyphs, glyph)
	}
	var glyf, loca, hmtx []byte
	mostPoints, mostContours := 0, 0
	for _, glyph := range glyphs {
		contours, err := f.postScript.Outline(int(glyph))
		if err != nil {
			return nil, err
		}
		advance, err := f.outlines.GlyphAdvance(nil, glyph, f.em(), font.HintingNone)
		if err != nil {
			return nil, err
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		glyf, hmtx = appendGlyph(glyf, contours), append16(hmtx, int(advance), boundsOf(contours).Min.X)
		mostPoints, mostContours = max(mostPoints, countPoints(contours)), max(mostContours, len(contours))
	}
	cmap, err := unicodeMap([]rune(characters))
	if err != nil {
		return nil, err
	}
	own := readTables(f.ttf)
	const longOffsets, zones = 1, 2
	tables := map[string][]byte{
		"glyf": glyf, "loca": binary.BigEndian.AppendUint32(loca, uint32(len(glyf))), "hmtx": hmtx, "cmap": cmap,
		"head": append16(slices.Clone(own["head"][:50]), longOffsets, 0),
		"hhea": append16(slices.Clone(own["hhea"][:34]), len(glyphs)),
		"maxp": append16(nil, 1, 0, len(glyphs), mostPoints, mostContours, 0, 0, zones, 0, 0, 0, 0, 0, 0, 0, 0),
		"post": append(append16(nil, 3, 0), own["post"][4:32]...), // version 3 names no glyphs
		"name": own["name"],
	}
	if own["OS/2"] != nil {
		tables["OS/2"] = own["OS/2"]
	}
	return writeTables(tables), nil
}

// append16 appends numbers of 16 bits, signed or not.
func append16(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint16(b, uint16(n))
	}
	return b
}

func countPoints(contours []cff.Contour) (count int) {
	for _, contour := range contours {
		count += len(contour)
	}
	return count
}

// boundsOf includes the control points, as TrueType does.
func boundsOf(contours []cff.Contour) (r image.Rectangle) {
	for i, p := range slices.Concat(contours...) {
		if i == 0 {
			r = image.Rect(p.X, p.Y, p.X, p.Y)
		}
		r = image.Rect(min(r.Min.X, p.X), min(r.Min.Y, p.Y), max(r.Max.X, p.X), max(r.Max.Y, p.Y))
	}
	return r
}

// appendGlyph appends an entry of the glyf table. Every step takes 16 bits, since
// deflating saves more than the short forms would.
func appendGlyph(glyf []byte, contours []cff.Contour) []byte {
	if len(contours) == 0 {
		return glyf
	}
	bounds := boundsOf(contours)
	glyf = append16(glyf, len(contours), bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
	var flags, across, up []byte
	var last cff.Point
	for _, contour := range contours {
		for _, p := range contour {
			flag := byte(0)
			if p.OnCurve {
				flag = 1
			}
			flags, across, up, last = append(flags, flag), append16(across, p.X-last.X), append16(up, p.Y-last.Y), p
		}
		glyf = append16(glyf, len(flags)-1)
	}
	const noInstructions = 0
	return padded(append(append(append(append16(glyf, noInstructions), flags...), across...), up...))
}

func padded(b []byte) []byte { return append(b, make([]byte, -len(b)&3)...) }

// unicodeMap returns a cmap table of format 4 that gives the characters, which
// ascend, the glyphs from 1.
func unicodeMap(characters []rune) ([]byte, error) {
	var starts, ends, deltas []int
	for i, r := range characters {
		if i > 0 && characters[i-1] == r-1 {
			ends[len(ends)-1]++
		} else {
			starts, ends, deltas = append(starts, int(r)), append(ends, int(r)), append(deltas, i+1-int(r))
		}
	}
	starts, ends, deltas = append(starts, math.MaxUint16), append(ends, math.MaxUint16), append(deltas, 1)
	ranges := len(starts)
	length := 16 + 8*ranges
	if length > math.MaxUint16 {
		return nil, errors.New("one file uses too many different characters of it")
	}
	const windows, unicodeBMP, format = 3, 1, 4
	cmap := append16(nil, 0, 1, windows, unicodeBMP, 0, 12, format, length, 0, 2*ranges)
	return append16(cmap, slices.Concat(searchHints(ranges, 2), ends, []int{0}, starts, deltas, make([]int, ranges))...), nil
}

// searchHints returns the three numbers that help a binary search of count entries.
func searchHints(count, entrySize int) []int {
	exponent := bits.Len(uint(count)) - 1
	return []int{entrySize << exponent, exponent, entrySize*count - entrySize<<exponent}
}

// writeTables returns a font file for gofpdf to cut, which works out the checksums.
func writeTables(tables map[string][]byte) []byte {
	const headerSize, recordSize = 12, 16
	directory := append16(append16(nil, 1, 0, len(tables)), searchHints(len(tables), recordSize)...)
	var body []byte
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		directory = append(directory, name...)
		for _, n := range [...]int{0, headerSize + recordSize*len(tables) + len(body), len(tables[name])} {
			directory = binary.BigEndian.AppendUint32(directory, uint32(n))
		}
		body = padded(append(body, tables[name]...))
	}
	return append(directory, body...)
}
