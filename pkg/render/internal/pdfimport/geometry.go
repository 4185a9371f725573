package pdfimport

import (
	"errors"
	"math"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Box is an upright rectangle, with y running up.
type Box struct{ Left, Bottom, Right, Top float64 }

func boxBetween(x1, y1, x2, y2 float64) Box {
	return Box{min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)}
}

func (b Box) isEmpty() bool { return b.Right <= b.Left || b.Top <= b.Bottom }

func (b Box) within(other Box) Box {
	return Box{max(b.Left, other.Left), max(b.Bottom, other.Bottom), min(b.Right, other.Right), min(b.Top, other.Top)}
}

// transformed returns where m, which turns by quarters, puts b.
func (b Box) transformed(m pdf.Matrix) Box {
	x1, y1 := apply(m, b.Left, b.Bottom)
	x2, y2 := apply(m, b.Right, b.Top)
	return boxBetween(x1, y1, x2, y2)
}

// apply rounds each product, or machines that fuse it with the sum would differ.
func apply(m pdf.Matrix, x, y float64) (toX, toY float64) {
	return float64(m[0]*x) + float64(m[2]*y) + m[4], float64(m[1]*x) + float64(m[3]*y) + m[5]
}

// geometry is a page's boxes in its own units.
type geometry struct {
	extent, trim Box
	trimmed      bool
	// unit is in points, and upright maps the extent to points from 0, 0.
	unit    float64
	upright pdf.Matrix
}

// quarterTurns are clockwise, as a page's /Rotate is.
var quarterTurns = map[float64]pdf.Matrix{0: {1, 0, 0, 1}, 90: {0, -1, 1, 0}, 180: {-1, 0, 0, -1}, 270: {0, 1, -1, 0}}

func (f *file) geometry(page types.Dict) (g geometry, err error) {
	const farthest = 1e6 // points, far more than any paper
	everywhere := Box{-farthest, -farthest, farthest, farthest}
	media := f.box(page["MediaBox"], everywhere, Box{})
	crop := f.box(page["CropBox"], media, media)
	g.extent = f.box(page["BleedBox"], media, crop)
	g.trim = f.box(page["TrimBox"], crop, crop).within(g.extent)
	g.trimmed = page["TrimBox"] != nil && g.trim != media
	g.unit = f.number(page["UserUnit"], 1)
	turn, byQuarters := quarterTurns[math.Mod(math.Mod(f.number(page["Rotate"], 0), 360)+360, 360)]
	switch {
	case f.err != nil:
		return g, f.err
	case g.trim.isEmpty() || g.unit <= 0 || g.unit > farthest:
		return g, damaged("its page has no size")
	case !byQuarters:
		return g, errors.New("the PDF's page is turned by other than a right angle; export it upright")
	}
	for i := range turn {
		g.upright[i] = turn[i] * g.unit
	}
	turned := g.extent.transformed(g.upright)
	g.upright[4], g.upright[5] = -turned.Left, -turned.Bottom
	return g, nil
}

// box returns the part of a page boundary that lies within limit, or otherwise if
// there is none.
func (f *file) box(o types.Object, limit, otherwise Box) Box {
	if n := f.numbers(o, 4); n != nil {
		if b := boxBetween(n[0], n[1], n[2], n[3]).within(limit); !b.isEmpty() {
			return b
		}
	}
	return otherwise
}
