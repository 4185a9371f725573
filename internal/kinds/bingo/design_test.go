package bingo

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/gosmallcapsitalic"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// The inks of test artwork: its top left quarter, and the rest.
var (
	cornerInk                   = color.NRGBA{R: 255, A: 255}
	frontInk, coverInk, backInk = color.NRGBA{B: 90, A: 255}, color.NRGBA{G: 200, A: 255}, color.NRGBA{R: 255, G: 255, A: 255}
)

// artworkFile returns the path of a PNG for a piece of a size in millimetres, with
// 3 mm of bleed. It has a pixel for each millimetre.
func artworkFile(t testing.TB, width, height int, ink color.NRGBA) string {
	t.Helper()
	picture := image.NewPaletted(image.Rect(0, 0, width+6, height+6), color.Palette{ink, cornerInk})
	for y := range 3 + height/2 {
		for x := range 3 + width/2 {
			picture.SetColorIndex(x, y, 1)
		}
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))(t)
	return tempFile(t, "artwork.png", file.Bytes())
}

func tempFile(t testing.TB, name string, data []byte) string {
	t.Helper()
	f := folder(t.TempDir())
	f.write(t, name, data)
	return f.path(name)
}

// designParts makes the files of random designs, each once.
type designParts struct {
	logo    string
	fonts   []string
	artwork map[[2]int][3]string // front, cover and back, by size
}

func newDesignParts(t *testing.T) *designParts {
	parts := &designParts{logo: redLogo(t), artwork: map[[2]int][3]string{}}
	for _, font := range [][]byte{gomonobold.TTF, gosmallcapsitalic.TTF, dejavusansbold.TTF} {
		parts.fonts = append(parts.fonts, tempFile(t, "font.ttf", font))
	}
	for _, size := range [][2]int{{210, 297}, {297, 210}, {105, 297}, {148, 210}} {
		w, h := size[0], size[1]
		parts.artwork[size] = [...]string{artworkFile(t, w, h, frontInk), artworkFile(t, w, h, coverInk), artworkFile(t, w, h, backInk)}
	}
	return parts
}

// randomDesign returns the arguments of a small order of any game, cut and style,
// which may not be printable.
func (parts *designParts) randomDesign(number int) []string {
	random := engine.Seed("designs").Rand("design", number)
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	args := []string{
		fmt.Sprint("--cards=", 1+random.IntN(50)), "--batch=" + one("5", "12", "1000"), "--balls=" + one("90", "90", "75", "75", "80", "30"),
		"--on=" + one("1", "2", "3", "4", "6", "6", "9", "12", "12", "18"), "--style=" + one("plain", "bold"),
	}
	for _, option := range []string{
		one("--games=2", "--games=3", "--colour=yellow", "--colours=black,100/100/100/0,gold", "--colours=pink,sky"), "--lang=es", "--barcode",
		"--crop-marks", "--margin=" + one("0", "3mm", "6.9mm", "7mm", "20mm"), "--perforation-marks", one("", "--logo="+parts.logo),
		"--first-serial=" + one("0", "999995", "999999999"), one("", "--proof"), one("", "--font="+one(parts.fonts...)),
	} {
		args = append(args, strings.Fields(one("", option))...)
	}
	for _, option := range []string{"--title=", "--price=", "--footer=", "--set=", "--maker="} {
		args = append(args, option+one("", "", one(append(awkwardTexts, "B", "FREE", "CARD ₹", "BLUE", "Set 1")...)))
	}
	imposition := "--series-per-sheet=" + one("2", "3", "4") + one("", " --cut-and-stack") + one("", " --gutter=0", " --gutter=11.3mm")
	if random.IntN(2) == 0 {
		paper := one("A3", "A4", "A5", "SRA3", "Letter", "700x1000mm", fmt.Sprintf("%dx%dmm", 60+random.IntN(500), 60+random.IntN(500)))
		return append(append(args, "--paper="+paper), strings.Fields(one("", imposition))...)
	}
	return append(args, parts.randomArtwork(random, imposition)...)
}

func (parts *designParts) randomArtwork(random *rand.Rand, imposition string) (args []string) {
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	size := [][2]int{{210, 297}, {297, 210}, {105, 297}, {148, 210}}[random.IntN(4)]
	files, piece := parts.artwork[size], fmt.Sprintf("%dx%dmm", size[0], size[1])
	left, top := random.IntN(15), random.IntN(70)
	for _, option := range []string{
		fmt.Sprintf("--artwork=%s --card-area=%d,%d,%dx%d", files[0], left, top, size[0]-left-random.IntN(15), size[1]-top-random.IntN(30)),
		"--cover=" + files[1], "--back=" + files[2] + one("", " --flip=short"), "--bleed=3mm",
	} {
		args = append(args, strings.Fields(one("", option, option))...)
	}
	return append(args, strings.Fields(one("--paper="+piece, "--cut-size="+piece+" --paper="+one("SRA3", "450x320mm", "640x900mm")+" "+imposition))...)
}

func TestNoDesignRaisesAFalseAlarm(t *testing.T) {
	t.Parallel()
	designs, parts := 30, newDesignParts(t)
	if testutil.Long() {
		designs = 1500
	}
	for number := 0; designs > 0; number++ {
		args := parts.randomDesign(number)
		p, err := tryPlan(t, args...)
		if err != nil {
			if problem.OptionOf(err) == "" {
				t.Errorf("%q is refused, and no option is blamed: %v", args, err)
			}
			continue
		}
		designs--
		checkAllPaper(t, p, args, 100*number)
	}
}

// checkAllPaper prints an order's sheets and packing list, and reads them back.
func checkAllPaper(t *testing.T, p *plan, args []string, duplicates int) {
	t.Helper()
	for index := 1; index <= p.batches(); index++ {
		batch := makeBatch(t, p, index)
		if err := p.CheckPDF(t.Context(), batch, must(p.Render(t.Context(), batch))(t), orders.AllPages); err != nil {
			t.Errorf("%q, batch %d: %v", args, index, err)
			break
		}
	}
	batches := []jobs.Batch{{Duplicates: duplicates}}
	for name, file := range must(p.Finish(t.Context(), batches))(t).Files {
		if err := p.CheckFinal(t.Context(), batches, name, file, orders.AllPages); err != nil {
			t.Errorf("%q, %s: %v", args, name, err)
		}
	}
}

func TestPopplerReadsEachGameAsItsCSVHasIt(t *testing.T) {
	for _, args := range []string{"--balls=75 --cards=5", "--balls=80 --cards=9 --on=9 --style=plain", "--balls=30 --cards=18 --on=18", "--cards=12 --on=12 --style=bold"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			fields := append(strings.Fields(args), "--set=S-1047", "--maker=Lakeside", "--colour=red")
			f, game := storeOrder(t, fields...), mustPlan(t, fields...).Variant()
			pdf := f.pdf(t, 1)
			pdf.Preflight()
			words, rows := pdf.Words(1), f.rows(t, 1)
			balls := slices.DeleteFunc(slices.Clone(words), func(w pdftest.Word) bool { return !ballText.MatchString(w.Text) })
			if len(balls) != len(rows)*game.Numbers() {
				t.Fatalf("the page has %d numbers for %d cards", len(balls), len(rows))
			}
			for i, row := range rows {
				// A card's numbers are drawn together. Where they stand gives their order.
				card := balls[i*game.Numbers():][:game.Numbers()]
				slices.SortFunc(card, func(a, b pdftest.Word) int { return cmp.Or(int(a.Top)-int(b.Top), int(a.Left)-int(b.Left)) })
				want := strings.Fields(strings.Join(row[len(row)-game.Rows()*game.Columns():], " "))
				if got := pdftest.Join(card); got != strings.Join(want, " ") {
					t.Errorf("card %d is printed as %s and stored as %s", i+1, got, want)
				}
			}
			text, bold := pdftest.Join(words), !strings.Contains(args, "plain")
			for phrase, onCards := range map[string]bool{"Set S-1047": true, "Lakeside": true, "RED": bold, "friday": !bold} {
				if got := strings.Count(text, phrase); onCards && got != len(rows) || !onCards && got > 0 {
					t.Errorf("%q is printed %d times on %d cards", phrase, got, len(rows))
				}
			}
			packing := pdftest.OpenFile(t, f.path(PackingFile))
			if label := packing.Text(2); !strings.Contains(label, "Set S-1047 · Lakeside") {
				t.Errorf("the carton label says %s", label)
			}
			if list := strings.ToLower(packing.Text(1)); game != 90 && (strings.Contains(list, "series") || strings.Contains(list, "15 numbers")) {
				t.Errorf("the packing list says %s", list)
			}
		})
	}
}
