package render_test

import (
	"bytes"
	"image/color"
	"math/rand/v2"
	"strconv"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"github.com/jung-kurt/gofpdf"

	"github.com/tirada/tirada/pkg/render"
)

// drawBingo adds pages like a bingo sheet's: six ruled cards, 90 numbers, 72
// shaded blanks and six captions. The rules are one form, each pattern of
// blanks in a row is another, and each number is a label.
func drawBingo(doc *render.Document, pages int) {
	const cellW, cellH, cardStep = 60 * pt, 36 * pt, 132 * pt
	cell := func(row, column int) render.Rect {
		y := 30*pt + render.Length(row/3)*cardStep + render.Length(row%3)*cellH
		return render.Rect{X: 28*pt + render.Length(column)*cellW, Y: y, W: cellW, H: cellH}
	}
	rules := doc.Form(func(c *render.Canvas) {
		for i := range 18 * 9 {
			c.Stroke(cell(i/9, i%9), render.Pen{Width: pt / 2})
		}
	})
	type pattern struct {
		numbered []int
		blanks   render.Form
	}
	random := rand.New(rand.NewPCG(1, 2))
	patterns := make([]pattern, 45)
	for i := range patterns {
		blanks := random.Perm(9)[:4]
		patterns[i].blanks = doc.Form(func(c *render.Canvas) {
			for column := range 9 {
				if column == blanks[0] || column == blanks[1] || column == blanks[2] || column == blanks[3] {
					c.FillRects(render.Black.Tint(15), cell(0, column))
				} else {
					patterns[i].numbered = append(patterns[i].numbered, column)
				}
			}
		})
	}
	var numbers [91]*render.Label
	for n := range numbers {
		numbers[n] = doc.Label(strconv.Itoa(n), render.Style{Font: render.Bold(), Size: 26 * pt, Align: render.Centre, Middle: true})
	}
	var caption []byte
	for page := range pages {
		doc.Page(func(c *render.Canvas) {
			var rows [18]*pattern
			for row := range rows {
				rows[row] = &patterns[random.IntN(len(patterns))]
				c.Place(render.Point{Y: cell(row, 0).Y - cell(0, 0).Y}, rows[row].blanks)
			}
			c.Place(render.Point{}, rules)
			for row, p := range rows {
				for _, column := range p.numbered {
					c.Show(cell(row, column).Centre(), numbers[10*column+1+random.IntN(9)])
				}
			}
			for card := range 6 {
				caption = strconv.AppendInt(append(caption[:0], "Series "...), int64(page+1), 10)
				caption = strconv.AppendInt(append(caption, " Card "...), int64(6*page+card+1), 10)
				caption = strconv.AppendInt(append(caption, ' '), 1<<25+random.Int64N(1<<29), 32)
				c.Text(render.Point{X: 28 * pt, Y: cell(3*card, 0).Y - 4*pt}, string(caption), render.Style{Size: 8 * pt})
			}
		})
	}
}

func BenchmarkBingoFile(b *testing.B) {
	for _, pages := range []int{1, 1000} {
		b.Run(strconv.Itoa(pages), func(b *testing.B) {
			perPage(b, pages, func() []byte { return build(b, plainSetup, func(doc *render.Document) { drawBingo(doc, pages) }) })
		})
	}
}

// BenchmarkPlainGofpdf is the baseline: the same grid, written cell by cell.
func BenchmarkPlainGofpdf(b *testing.B) {
	const pages = 1000
	perPage(b, pages, func() []byte {
		pdf := gofpdf.New("P", "pt", "A4", "")
		pdf.AddUTF8FontFromBytes("bold", "", bytes.Clone(liberationsansbold.TTF))
		pdf.SetFont("bold", "", 26)
		random := rand.New(rand.NewPCG(1, 2))
		for range pages {
			pdf.AddPage()
			for row := range 18 {
				for column := range 9 {
					text := ""
					if (row+column)%9 < 5 {
						text = strconv.Itoa(10*column + 1 + random.IntN(9))
					}
					pdf.CellFormat(60, 36, text, "1", 0, "C", text == "", 0, "")
				}
				pdf.Ln(36)
			}
		}
		var file bytes.Buffer
		return must(&file, pdf.Output(&file)).Bytes()
	})
}

func perPage(b *testing.B, pages int, write func() []byte) {
	b.Helper()
	b.ReportAllocs()
	file := write() // which embeds the fonts; later files reuse them
	for b.Loop() {
		write()
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*pages), "µs/page")
	b.ReportMetric(float64(len(file))/float64(pages), "bytes/page")
}

// BenchmarkNewCharacters is a page whose font has no subset for it yet.
func BenchmarkNewCharacters(b *testing.B) {
	for n := 0; b.Loop(); n++ {
		text := "Card 0123456789" + string([]rune{'А' + rune(n%32), 'а' + rune(n/32%32)})
		build(b, plainSetup, func(doc *render.Document) {
			doc.Page(func(c *render.Canvas) { c.Text(at(9, 9), text, render.Style{Size: 9 * pt}) })
		})
	}
}

func BenchmarkParseLogo(b *testing.B) {
	file := asJPEG(plain(4000, 3000, color.NRGBA{R: 200, G: 99, A: 255}))
	for b.Loop() {
		must(render.ParseLogo(file))
	}
}
