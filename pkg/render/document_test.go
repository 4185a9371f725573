package render_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

var pressSetup = render.Setup{
	Title: "Peña (1) \\ 🎱", Date: plainSetup.Date, Paper: cardSetup.Paper, Bleed: 3 * mm, CropMarks: true, Condition: "swop",
}

// drawEverything uses every kind of object: nested forms, and several colours,
// fonts and images.
func drawEverything(font *render.Font) func(*render.Document) {
	logos := []*render.Logo{plainLogo(color.NRGBA{R: 255, A: 255}), plainLogo(color.NRGBA{B: 255, A: 255})}
	return func(doc *render.Document) {
		badge := doc.Form(func(c *render.Canvas) {
			c.Logo(rect(0, 0, 30, 30), logos[0])
			c.Text(at(40, 20), "Badge", render.Style{Font: font, Size: 12 * pt, Colour: blue})
		})
		frame := doc.Form(func(c *render.Canvas) {
			c.Stroke(render.RoundedRect{Rect: rect(5, 5, 290, 190), Radius: 8 * pt}, render.Pen{Width: pt, Colour: red, Dash: 3 * pt})
			c.Place(at(20, 20), badge)
		})
		for page := range 3 {
			doc.Page(func(c *render.Canvas) {
				c.Place(render.Point{}, frame)
				c.Logo(rect(200, 20, 30, 30), logos[1])
				c.Logo(rect(240, 20, 30, 30), logos[1].BlackOnly())
				c.Fill(render.Capsule{From: at(30, 170), To: at(90, 140), Radius: 6 * pt}, blue.Tint(30))
				c.Text(at(20, 100), "Página", render.Style{Size: 12 * pt})
				c.Within(render.Transform{Origin: at(150, 120), Degrees: 30, Scale: 1.5}, func() {
					c.Text(render.Point{}, strconv.Itoa(page+1), render.Style{Font: render.Bold(), Size: 20 * pt, Colour: red})
				})
			})
		}
	}
}

func TestAFullDocumentPassesPreflight(t *testing.T) {
	pdf := pdftest.Open(t, build(t, pressSetup, drawEverything(must(render.ParseFont(goregular.TTF)))))
	pdf.Preflight()
	for key, want := range map[string]string{"Title": pressSetup.Title, "CreationDate": "D:20260301120000+00'00'"} {
		if got := pdf.Info(key); got != want {
			t.Errorf("%s = %q, want %q", key, got, want)
		}
	}
	if got := pdf.Condition(); got != "CGATS TR 001" {
		t.Errorf("condition = %q", got)
	}
	var names []string
	for _, font := range pdf.Fonts() {
		if _, name, _ := strings.Cut(font.Name, "+"); font.Embedded && font.Subset && font.Unicode {
			names = append(names, name)
		}
	}
	if want := []string{"GoRegular", "LiberationSans", "LiberationSans-Bold"}; !slices.Equal(names, want) {
		t.Errorf("the embedded subsets are %q, want %q", names, want)
	}
	if got := pdf.Text(3); got != "Badge Página 3" {
		t.Errorf("page 3 reads %q", got)
	}
	if got := pdf.Inks(); len(got) != 3 || got[0].BlackOnly() {
		t.Errorf("three pages in colour have the inks %v", got)
	}
}

func TestPagesWithoutTextPassPreflight(t *testing.T) {
	card(t, func(*render.Canvas) {}).Preflight()
}

// A resumed order must give the bytes that it gave before, on any machine. The
// digest changes only with this package, gofpdf, the compressor or the fonts.
func TestTheSameCallsGiveTheSameBytes(t *testing.T) {
	const want = "f6490f611b5fba0f3e94bd7514fb800447bff8511afc622ca2ffe3f9833efe08"
	font := bytes.Clone(goregular.TTF)
	draw := drawEverything(must(render.ParseFont(font)))
	setup := pressSetup
	setup.Date = setup.Date.In(time.FixedZone("", 5*3600))
	var all sync.WaitGroup
	for range 8 { // at once, since gofpdf writes into the font bytes that it is given
		all.Go(func() {
			for range 4 {
				file, err := attempt(setup, draw)
				if got := fmt.Sprintf("%x", sha256.Sum256(file)); got != want || err != nil {
					t.Errorf("got the digest %s and the error %v", got, err)
					return
				}
			}
		})
	}
	all.Wait()
	if !bytes.Equal(font, goregular.TTF) {
		t.Error("the caller's font was written into")
	}
}

func TestPageBoxes(t *testing.T) {
	for _, test := range []struct {
		paper         render.Paper
		bleed, margin render.Length
		marks         bool
	}{
		{render.A4, 0, 0, false},
		{render.Letter, render.Inch / 8, render.Inch / 8, false},
		{render.SRA3, 0, 9 * mm, true},
		{render.Paper{Width: 1500 * mm, Height: 50 * mm}, 20 * mm, 26 * mm, true},
	} {
		setup := render.Setup{Title: "Boxes", Paper: test.paper, Bleed: test.bleed, CropMarks: test.marks}
		pdf := pdftest.Open(t, build(t, setup, func(doc *render.Document) { doc.Page(func(*render.Canvas) {}) }))
		pdf.Preflight()
		around := func(by render.Length) pdftest.Box {
			start := test.margin - by
			return box(start.In(pt), start.In(pt), (start + test.paper.Width + 2*by).In(pt), (start + test.paper.Height + 2*by).In(pt))
		}
		got, want := pdf.Pages()[0], pdftest.Page{Media: around(test.margin), Bleed: around(test.bleed), Trim: around(0)}
		if !near(got.Media, want.Media, 0.011) || !near(got.Bleed, want.Bleed, 0.011) || !near(got.Trim, want.Trim, 0.011) {
			t.Errorf("%v: got %v, want %v", test.paper, got, want)
		}
	}
}

func TestCropMarksLineUpWithTheTrimOutsideTheBleed(t *testing.T) {
	pdf := pdftest.Open(t, build(t, pressSetup, func(doc *render.Document) {
		doc.Page(func(*render.Canvas) {})
		doc.Page(func(c *render.Canvas) { c.Fill(pressSetup.Paper.Rect(), red) })
	}))
	page, marks := pdf.Pages()[0], pdf.Raster(1, 288)
	if b := page.Bleed; marks.Darkness(box(b.Left+0.5, b.Top+0.5, b.Right-0.5, b.Bottom-0.5)) != 0 {
		t.Error("a mark reaches into the bleed")
	}
	for _, x := range []float64{page.Trim.Left, page.Trim.Right} {
		for _, y := range []float64{page.Trim.Top, page.Trim.Bottom} {
			across, down := box(x-20, y-0.5, x+20, y+0.5), box(x-0.5, y-20, x+0.5, y+20)
			if marks.Darkness(across) == 0 || marks.Darkness(down) == 0 {
				t.Errorf("the corner at %v, %v lacks a mark", x, y)
			}
		}
	}
	filled := pdf.Raster(2, 288)
	if b := page.Trim; filled.Colour(b.Left+1, b.Top+1).G > 100 || filled.Colour(b.Right-1, b.Bottom-1).G > 100 || filled.Colour(b.Left-1, b.Top-1).G < 255 {
		t.Error("drawing does not start at the corner of the trim")
	}
}

func TestABlackDocumentNeedsOnePlate(t *testing.T) {
	pdf := pdftest.Open(t, build(t, pressSetup, func(doc *render.Document) {
		drawBingo(doc, 1)
		doc.Page(func(c *render.Canvas) { c.Logo(rect(0, 0, 99, 99), plainLogo(color.NRGBA{R: 255, A: 255}).BlackOnly()) })
		doc.Page(func(c *render.Canvas) { c.Fill(rect(0, 0, 99, 99), render.Black.Tint(10)) })
	}))
	for i, inks := range pdf.Inks() {
		if !inks.BlackOnly() {
			t.Errorf("page %d has the inks %+v", i+1, inks)
		}
	}
}

func TestALongRunIsSmallAndSound(t *testing.T) {
	const pages = 1000
	file := build(t, plainSetup, func(doc *render.Document) { drawBingo(doc, pages) })
	if perPage := len(file) / pages; perPage > 1200 {
		t.Errorf("a page takes %d bytes", perPage)
	}
	pdf := pdftest.Open(t, file)
	if testutil.Long() {
		pdf.Preflight()
	}
	if last := pdf.Words(pages); len(last) != 90+6*5 || last[91].Text != "1000" {
		t.Errorf("the last page reads %q", pdftest.Join(last))
	}
}

func TestMorePagesThanAnArrayHolds(t *testing.T) {
	const pages = 8192
	pdf := pdftest.Open(t, build(t, cardSetup, func(doc *render.Document) {
		for page := range pages {
			doc.Page(func(c *render.Canvas) { c.Text(at(9, 99), strconv.Itoa(page+1), render.Style{Size: 9 * pt}) })
		}
	}))
	if testutil.Long() {
		pdf.Preflight()
	}
	for _, page := range []int{1, 1000, 1001, pages} {
		if got := pdf.Text(page); got != strconv.Itoa(page) {
			t.Errorf("page %d reads %q", page, got)
		}
	}
}

func TestMisuseFailsTheDocument(t *testing.T) {
	blank := func(*render.Canvas) {}
	other := must(render.NewDocument(cardSetup))
	form, label := other.Form(blank), other.Label("1", render.Style{Size: pt})
	for _, test := range []struct {
		want string
		draw func(*render.Document, *render.Canvas)
	}{
		{"outside the document that made it", func(_ *render.Document, c *render.Canvas) { c.Place(render.Point{}, form) }},
		{"outside the document that made it", func(_ *render.Document, c *render.Canvas) { c.Place(render.Point{}, render.Form{}) }},
		{"outside the document that made it", func(_ *render.Document, c *render.Canvas) { c.Show(render.Point{}, label) }},
		{"begun inside another", func(doc *render.Document, _ *render.Canvas) { doc.Page(blank) }},
		{"has no size", func(_ *render.Document, c *render.Canvas) { c.Text(render.Point{}, "1", render.Style{}) }},
	} {
		_, err := attempt(cardSetup, func(doc *render.Document) { doc.Page(func(c *render.Canvas) { test.draw(doc, c) }) })
		wantError(t, err, test.want)
	}
	_, err := attempt(cardSetup, func(*render.Document) {})
	wantError(t, err, "no pages")
	other.Page(blank)
	must(other.Finish())
	_, err = other.Finish()
	wantError(t, err, "already finished")
}

func TestBadSetups(t *testing.T) {
	for want, setup := range map[string]render.Setup{
		"needs a title":            {Title: " \n", Paper: render.A4},
		"the year 10000":           {Title: "x", Paper: render.A4, Date: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)},
		"a bleed of -1 mm":         {Title: "x", Paper: render.A4, Bleed: -mm},
		"a bleed of 21 mm":         {Title: "x", Paper: render.A4, Bleed: 21 * mm},
		"unknown output condition": {Title: "x", Paper: render.A4, Condition: "FOGRA39)/S/X("},
		"cannot be printed":        {Title: "x"},
	} {
		_, err := render.NewDocument(setup)
		wantError(t, err, want)
	}
}

func TestAnyTitleIsText(t *testing.T) {
	for title, want := range map[string]string{
		"a\nb\x00c":                "a b c",
		"bad \xff":                 "bad \uFFFD",
		strings.Repeat("ñ", 70000): strings.Repeat("ñ", 1000),
	} {
		setup := cardSetup
		setup.Title = title
		pdf := pdftest.Open(t, build(t, setup, func(doc *render.Document) { doc.Page(func(*render.Canvas) {}) }))
		if got := pdf.Info("Title"); got != want {
			t.Errorf("the title %.20q became %.20q", title, got)
		}
	}
}
