package render_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

const mm, pt = render.Millimetre, render.Pt

var (
	plainSetup = render.Setup{Title: "Test", Date: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), Paper: render.A4}
	// cardSetup has a page of 300 × 200 points, which is quick to rasterise.
	cardSetup = render.Setup{Title: "Test", Date: plainSetup.Date, Paper: render.Paper{Width: 300 * pt, Height: 200 * pt}}

	red, blue = render.CMYK(0, 100, 100, 0), render.CMYK(100, 60, 0, 0)
)

func attempt(setup render.Setup, draw func(*render.Document)) ([]byte, error) {
	doc, err := render.NewDocument(setup)
	if err != nil {
		return nil, err
	}
	draw(doc)
	return doc.Finish()
}

func build(t testing.TB, setup render.Setup, draw func(*render.Document)) []byte {
	t.Helper()
	file, err := attempt(setup, draw)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// card returns a PDF of one small page.
func card(t *testing.T, draw func(*render.Canvas)) *pdftest.PDF {
	t.Helper()
	return pdftest.Open(t, build(t, cardSetup, func(doc *render.Document) { doc.Page(draw) }))
}

func at(x, y render.Length) render.Point { return render.Point{X: x * pt, Y: y * pt} }

func rect(x, y, w, h render.Length) render.Rect {
	return render.Rect{X: x * pt, Y: y * pt, W: w * pt, H: h * pt}
}

func box(left, top, right, bottom float64) pdftest.Box {
	return pdftest.Box{Left: left, Top: top, Right: right, Bottom: bottom}
}

// inked returns the least box around the pixels that are more ink than paper.
func inked(picture pdftest.Raster) pdftest.Box {
	bounds, pixel := box(math.Inf(1), math.Inf(1), 0, 0), 72/float64(picture.DPI)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); min(c.R, c.G, c.B) < 140 {
				left, top := float64(x)*pixel, float64(y)*pixel
				bounds = box(min(bounds.Left, left), min(bounds.Top, top), max(bounds.Right, left+pixel), max(bounds.Bottom, top+pixel))
			}
		}
	}
	return bounds
}

func near(a, b pdftest.Box, tolerance float64) bool {
	return max(math.Abs(a.Left-b.Left), math.Abs(a.Top-b.Top), math.Abs(a.Right-b.Right), math.Abs(a.Bottom-b.Bottom)) <= tolerance
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

// must is for making a test's inputs.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
