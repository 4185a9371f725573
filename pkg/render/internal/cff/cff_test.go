package cff

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func index(items ...[]byte) []byte {
	b := binary.BigEndian.AppendUint16(nil, uint16(len(items)))
	if len(items) == 0 {
		return b
	}
	b, offset := append(b, 2, 0, 1), 1
	for _, item := range items {
		offset += len(item)
		b = binary.BigEndian.AppendUint16(b, uint16(offset))
	}
	return append(b, slices.Concat(items...)...)
}

// op returns an operator after its operands.
func op(code string, operands ...int) (b []byte) {
	for _, n := range operands {
		b = binary.BigEndian.AppendUint16(append(b, 28), uint16(n))
	}
	return append(b, code...)
}

const (
	moveTo, lineTo, flex, endChar  = "\x15", "\x05", "\x0C\x23", "\x0E"
	callLocal, callGlobal, endCall = "\x0A", "\x1D", "\x0B"
	// firstSubroutine is the number by which a small font calls it.
	firstSubroutine = -107
)

// tableOf returns a CID-keyed table whose glyphs each have a group of their own,
// with one subroutine.
func tableOf(glyphs, locals, globals [][]byte, ranges bool) []byte {
	const partSize = 1000
	groups := []byte{0}
	if ranges {
		groups = []byte{3, 0, byte(len(glyphs))}
	}
	var dicts, privates [][]byte
	for i, local := range locals {
		if ranges {
			groups = append(groups, 0, byte(i))
		}
		groups = append(groups, byte(i))
		dicts = append(dicts, op("\x12", 4, (4+i)*partSize))
		privates = append(privates, append(op("\x13", 4), index(local)...))
	}
	top := slices.Concat(op("\x11", partSize), op("\x0C\x24", 2*partSize), op("\x0C\x25", 3*partSize))
	head := slices.Concat([]byte{1, 0, 4, 2}, index([]byte("A")), index(top), index(), index(globals...))
	var table []byte
	for _, part := range append([][]byte{head, index(glyphs...), index(dicts...), append(groups, 0, byte(len(glyphs)))}, privates...) {
		table = append(append(table, part...), make([]byte, partSize-len(part))...)
	}
	return table
}

func triangles(ranges bool) []byte {
	glyph := slices.Concat(op(moveTo, 10, 20), op(callLocal, firstSubroutine), op(endChar))
	side := func(n int) []byte { return append(op(lineTo, n, 0, 0, n), endCall...) }
	return tableOf([][]byte{glyph, glyph}, [][]byte{side(100), side(300)}, nil, ranges)
}

func outline(table []byte, glyph int) ([]Contour, error) {
	font, err := Parse(table)
	if err != nil {
		return nil, err
	}
	return font.Outline(glyph)
}

func TestEachGroupOfGlyphsHasItsOwnSubroutines(t *testing.T) {
	for _, ranges := range []bool{false, true} {
		for glyph, side := range []int{100, 300} {
			got, err := outline(triangles(ranges), glyph)
			want := []Contour{{{10, 20, true}, {10 + side, 20 + side, true}, {10 + side, 20, true}}}
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("glyph %d: %v (-want +got):\n%s", glyph, err, diff)
			}
		}
	}
}

func TestGlyphsThatCannotBeDrawnAreErrors(t *testing.T) {
	// Each calls the next eight times: 134 million calls in all.
	var multiplying [][]byte
	for i := range 9 {
		multiplying = append(multiplying, append(slices.Repeat(op(callGlobal, firstSubroutine+i+1), 8), endCall...))
	}
	multiplying = append(multiplying, op(endCall))
	for want, glyph := range map[string][]byte{
		"too many steps":     op(callGlobal, firstSubroutine),
		"made of two others": op(endChar, 0, 0, 'e', 194),
		"cut short":          op(moveTo, 1, 1),
		"too large":          append(op(moveTo, 30_000, 1), endChar...),
		"no starting point":  append(op(lineTo, 1, 1), endChar...),
		"unknown":            op("\x0C\x17"),
		"13 operands":        append(op(flex, 1), endChar...),
	} {
		if _, err := outline(tableOf([][]byte{glyph}, [][]byte{nil}, multiplying, false), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestQuadraticCurvesStayWithinAUnitAndAQuarter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var xs, ys [4]float64
		var ends [4]vector
		for i := range ends {
			xs[i], ys[i] = float64(random.IntN(1000)), float64(random.IntN(1000))
			ends[i] = vector{int64(xs[i]) * unit, int64(ys[i]) * unit}
		}
		contour := Contour{ends[0].point(true)}.appendCubic(ends[0], ends[1], ends[2], ends[3])
		// Every part of a curve is halved equally often, so the parts are even steps along it.
		parts := len(contour) / 2
		for step := range 10 * parts {
			at, q, s := float64(step)/float64(10*parts), contour[step/10*2:], float64(step%10)/10
			cubic := func(c [4]float64) float64 {
				return (1-at)*(1-at)*(1-at)*c[0] + 3*(1-at)*(1-at)*at*c[1] + 3*(1-at)*at*at*c[2] + at*at*at*c[3]
			}
			quadratic := func(a, b, c int) float64 { return (1-s)*(1-s)*float64(a) + 2*s*(1-s)*float64(b) + s*s*float64(c) }
			if off := math.Hypot(cubic(xs)-quadratic(q[0].X, q[1].X, q[2].X), cubic(ys)-quadratic(q[0].Y, q[1].Y, q[2].Y)); off > 1.25 {
				t.Fatalf("the curve through %v, %v is %.2f off at %.2f", xs, ys, off, at)
			}
		}
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(triangles(false))
	f.Add(triangles(true))
	f.Fuzz(func(t *testing.T, table []byte) {
		contours, _ := outline(table, 1)
		for _, p := range slices.Concat(contours...) {
			if max(p.X, -p.X, p.Y, -p.Y) > farthest {
				t.Fatalf("%v does not fit TrueType", p)
			}
		}
	})
}
