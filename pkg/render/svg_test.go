package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

func buildSVG(t testing.TB, setup render.Setup, page int, draw func(*render.Document)) []byte {
	t.Helper()
	doc := must(render.NewSVGDocument(setup))
	draw(doc)
	file, err := doc.SVG(page)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// drawEveryMark uses all that a canvas can do. The last mark is moved by shift.
func drawEveryMark(shift render.Length) func(*render.Document) {
	picture := paint(plain(120, 80, color.RGBA{R: 250, G: 200, A: 255}), image.Rect(0, 0, 60, 30), color.RGBA{B: 200, A: 255})
	logo, mono := must(render.ParseLogo(asPNG(picture))), must(render.ParseFont(gomono.TTF))
	return func(doc *render.Document) {
		leaf := doc.Shapes(func(c *render.Canvas) {
			c.Fill(render.Curve{at(0, 0), at(0, -20), at(10, -25), at(25, -25), at(25, -5), at(15, 0), at(0, 0)}, render.CMYK(80, 0, 100, 20))
		})
		badge := doc.Form(func(c *render.Canvas) {
			c.Place(at(2, 0), leaf)
			c.Text(at(30, 0), "Leaf", render.Style{Size: 14 * pt, Colour: red})
		})
		doc.Page(func(c *render.Canvas) {
			c.Fill(rect(-8, -8, 60, 30), blue.Tint(40))
			c.FillRects(render.Black, rect(70, 5, 4, 20), rect(78, 5, 8, 20))
			c.Stroke(rect(100, 5, 50, 20), render.Pen{Width: 3 * pt, Dash: 9 * pt, Gap: 5 * pt})
			c.Stroke(render.RoundedRect{Rect: rect(160, 5, 50, 20), Radius: 8 * pt}, render.Pen{Width: 2 * pt, Colour: red, Dash: 6 * pt, Round: true})
			c.Stroke(render.Capsule{From: at(230, 10), To: at(280, 30), Radius: 7 * pt}, render.Pen{Width: 2 * pt, Colour: blue})
			c.Stroke(render.Polyline{at(10, 60), at(50, 52), at(10, 44)}, render.Pen{Width: 4 * pt})
			c.Fill(render.Polyline{}, red)
			c.Logo(rect(80, 35, 60, 40), logo)
			c.Logo(rect(150, 35, 60, 40), logo.BlackOnly())
			c.Place(at(10, 110), badge)
			c.Within(render.Transform{Origin: at(280, 150), Degrees: 90, Scale: 1.5}, func() {
				c.Place(render.Point{}, badge)
				c.Text(at(0, -32), "Turned", render.Style{Size: 12 * pt})
			})
			c.Text(at(150, 100), "AVATAR  office", render.Style{Size: 16 * pt, Align: render.Centre, Middle: true})
			c.Text(at(220, 135), "Peña ₹ 50 <b>", render.Style{Font: render.Bold().WithFallback(), Size: 20 * pt, Align: render.Right})
			c.Text(at(10, 160), " Ωμέγα Жук", render.Style{Font: mono, Size: 18 * pt, Colour: blue})
			c.Text(at(10+shift, 190), "90", render.Style{Font: render.Bold(), Size: 24 * pt})
		})
	}
}

func TestSVGLooksLikeThePDF(t *testing.T) {
	setup := cardSetup
	setup.Bleed, setup.CropMarks = 3*mm, true
	file, svg := pdftest.Open(t, build(t, setup, drawEveryMark(0))), pdftest.OpenSVG(t, buildSVG(t, setup, 1, drawEveryMark(0)))
	svg.LooksLike(file, 1)
	pdf := file.Raster(1, 192)
	moved := pdftest.OpenSVG(t, buildSVG(t, setup, 1, drawEveryMark(1))).Raster(192, svg.Fonts...)
	if difference, _ := pdf.Difference(moved); difference <= pdftest.Alike {
		t.Errorf("text that is a point out of place differs by only %.2f", difference)
	}
	if testutil.Long() {
		if difference, at := pdf.Difference(svg.BrowserRaster(liberationserifregular.TTF)); difference > pdftest.Alike {
			t.Errorf("in a browser that has none of its fonts, the SVG differs by %.2f at %v", difference, at)
		}
	}
}

// placeTurned draws artwork upside down, with its left third clipped away.
func placeTurned(artwork render.FittedArtwork) func(*render.Document) {
	return func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) {
			c.Within(render.Transform{Origin: at(300, 200), Degrees: 180}, func() { c.Artwork(render.Point{}, rect(100, 0, 200, 200), artwork) })
		})
	}
}

func TestSVGShowsPictureArtwork(t *testing.T) {
	picture := paint(plain(636, 436, color.RGBA{R: 250, G: 200, A: 255}), image.Rect(0, 0, 400, 120), color.RGBA{B: 200, A: 255})
	draw := placeTurned(fitToCard(t, asPNG(picture)))
	pdftest.OpenSVG(t, buildSVG(t, cardSetup, 1, draw)).LooksLike(pdftest.Open(t, build(t, cardSetup, draw)), 1)

	photograph := buildSVG(t, cardSetup, 1, placeTurned(fitToCard(t, asJPEG(noise(636, 436)))))
	if pdftest.OpenSVG(t, photograph); !bytes.Contains(photograph, []byte("data:image/jpeg")) {
		t.Errorf("a photograph takes %d bytes, and is not a JPEG", len(photograph))
	}
}

func TestSVGHasAPlaceholderForPDFArtwork(t *testing.T) {
	svg := pdftest.OpenSVG(t, buildSVG(t, cardSetup, 1, placeTurned(fitToCard(t, design{content: cornerMark}.file()))))
	picture := svg.Raster(72, svg.Fonts...)
	if shown, clipped := picture.Colour(20, 100), picture.Colour(280, 100); shown.R == 255 || clipped.R != 255 || !strings.Contains(strings.Join(svg.Texts, ""), "PDF artwork") {
		t.Errorf("the placeholder says %q, and is %v where it shows and %v where it is clipped", svg.Texts, shown, clipped)
	}
}

func TestSVGTextKeepsItsPlaceInAnotherFont(t *testing.T) {
	edges := map[render.Align]func(pdftest.Box) float64{
		render.Left:   func(b pdftest.Box) float64 { return b.Left },
		render.Centre: func(b pdftest.Box) float64 { return (b.Left + b.Right) / 2 },
		render.Right:  func(b pdftest.Box) float64 { return b.Right },
	}
	for align, edge := range edges {
		file := buildSVG(t, cardSetup, 1, func(doc *render.Document) {
			doc.Page(func(c *render.Canvas) { c.Text(at(150, 100), "HIIIIIIH", render.Style{Size: 20 * pt, Align: align}) })
		})
		if got := inked(pdftest.OpenSVG(t, file).Raster(72, gomono.TTF)); math.Abs(edge(got)-150) > 2 || math.Abs(got.Bottom-100) > 1 {
			t.Errorf("text with alignment %d lies in %v", align, got)
		}
	}
}

func TestSVGColoursAreThoseOfPrint(t *testing.T) {
	draw := func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) {
			for i := range 256 {
				c.Fill(rect(render.Length(i%16*18), render.Length(i/16*12), 18, 12), render.CMYK(i&3*34, i>>2&3*34, i>>4&3*34, i>>6*34))
			}
		})
	}
	pdf := pdftest.Open(t, build(t, cardSetup, draw)).Raster(1, 72)
	if difference, at := pdf.Difference(pdftest.OpenSVG(t, buildSVG(t, cardSetup, 1, draw)).Raster(72)); difference > 0.08 {
		t.Errorf("a colour differs from Poppler's by %.2f at %v", difference, at)
	}
}

func TestAnSVGPageHoldsOnlyWhatItUses(t *testing.T) {
	draw := func(doc *render.Document) {
		drawEveryMark(0)(doc)
		doc.Page(func(c *render.Canvas) { c.Text(at(10, 20), "Second", render.Style{Size: 9 * pt}) })
	}
	file := buildSVG(t, cardSetup, 2, draw)
	if svg := pdftest.OpenSVG(t, file); len(svg.Fonts) != 1 || !slices.Equal(svg.Texts, []string{"Second"}) || bytes.Contains(file, []byte("<image")) {
		t.Errorf("page 2 has %d fonts and the texts %q, in %d bytes", len(svg.Fonts), svg.Texts, len(file))
	}
	if !bytes.Equal(file, buildSVG(t, cardSetup, 2, draw)) {
		t.Error("the same calls gave other bytes")
	}
}

func TestALaterSVGPageHasItsOwnCharacters(t *testing.T) {
	doc := must(render.NewSVGDocument(cardSetup))
	for i, letter := range "AÑ" {
		doc.Page(func(c *render.Canvas) { c.Text(at(10, 20), string(letter), render.Style{Size: 9 * pt}) })
		if font := must(sfnt.Parse(pdftest.OpenSVG(t, must(doc.SVG(i+1))).Fonts[0])); must(font.GlyphIndex(nil, letter)) == 0 {
			t.Errorf("the font of page %d lacks %c", i+1, letter)
		}
	}
}

func TestSVGErrors(t *testing.T) {
	doc := must(render.NewSVGDocument(cardSetup))
	doc.Page(func(*render.Canvas) {})
	_, err := doc.SVG(2)
	wantError(t, err, "there is no page 2")
	_, err = doc.Finish()
	wantError(t, err, "the document is SVG")
	doc.Page(func(c *render.Canvas) { c.Text(at(0, 0), "a\nb", render.Style{Size: pt}) })
	_, err = doc.SVG(1)
	wantError(t, err, "a line break")
	_, err = must(render.NewDocument(cardSetup)).SVG(1)
	wantError(t, err, "the document is a PDF")
}

func FuzzSVGText(f *testing.F) {
	for _, text := range []string{
		`</text><script>alert(1)</script>`, `" onload="alert(1)`, `]]>&amp;&#0;<!--`, `</title></style>}@import url(x)`,
		"  two  spaces ", "%s%d\\", "a\x00\x1b\r\n\xff\ufffe", "e\u0301", "\u202eabc",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		setup, printable := cardSetup, render.Regular().Printable("x"+text)
		setup.Title = "x" + text
		svg := pdftest.OpenSVG(t, buildSVG(t, setup, 1, func(doc *render.Document) {
			doc.Page(func(c *render.Canvas) { c.Text(at(10, 20), printable, render.Style{Size: 9 * pt}) })
		}))
		if !slices.Equal(svg.Texts, []string{norm.NFC.String(printable)}) || !strings.HasPrefix(svg.Title, "x") || printable == setup.Title && svg.Title != printable {
			t.Errorf("%q comes back as %q, with the title %q", text, svg.Texts, svg.Title)
		}
	})
}

// BenchmarkSVGPreview makes a new document for each page, as a preview does.
func BenchmarkSVGPreview(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(len(buildSVG(b, plainSetup, 1, func(doc *render.Document) { drawBingo(doc, 1) })))/1e3, "kB")
	}
}
