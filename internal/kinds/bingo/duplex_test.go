package bingo

import (
	"fmt"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

const pointsPerMM = 72 / 25.4

// A pressJob is books of two games with a cover and a back, whose pieces are
// 105 × 148 mm. The test knows how they lie on the sheet, as an operator does.
type pressJob struct {
	width, height float64 // of the sheet, in millimetres
	across, down  int
	sideways      bool
	flip          string
	books, batch  int
}

const pieceWidth, pieceHeight = 105, 148

// cuts returns where the guillotine leaves each pile, in points.
func (j pressJob) cuts() (piles []pdftest.Box) {
	const gutter = 4
	w, h := float64(pieceWidth), float64(pieceHeight)
	if j.sideways {
		w, h = h, w
	}
	for i := range j.across * j.down {
		left := (j.width-float64(j.across)*(w+gutter)+gutter)/2 + float64(i%j.across)*(w+gutter)
		top := (j.height-float64(j.down)*(h+gutter)+gutter)/2 + float64(i/j.across)*(h+gutter)
		piles = append(piles, pdftest.Box{Left: left * pointsPerMM, Top: top * pointsPerMM, Right: (left + w) * pointsPerMM, Bottom: (top + h) * pointsPerMM})
	}
	return piles
}

// behind returns the point of the back's page that the press puts behind one of the front's.
func (j pressJob) behind(x, y float64) (float64, float64) {
	if longEdgeIsUpright := j.height > j.width; longEdgeIsUpright == (j.flip == "long") {
		return j.width*pointsPerMM - x, y
	}
	return x, j.height*pointsPerMM - y
}

// inkName tells the inks of the test artwork apart, as Poppler shows them.
func inkName(c color.RGBA) string {
	switch red, green, blue := c.R > 180, c.G > 130, c.B > 200; {
	case red && green && blue:
		return "paper"
	case red && green:
		return "back"
	case red:
		return "corner"
	case green:
		return "cover"
	}
	return "front"
}

// sideOf names the artwork on one side of a piece, and returns the corner that is
// the artwork's top left.
func sideOf(piece pdftest.Box, inkAt func(x, y float64) color.RGBA) (name string, cornerX, cornerY float64) {
	const in = 2 * pointsPerMM
	var inks []string
	for _, x := range []float64{piece.Left + in, piece.Right - in} {
		for _, y := range []float64{piece.Top + in, piece.Bottom - in} {
			if ink := inkName(inkAt(x, y)); ink == "corner" {
				cornerX, cornerY = x, y
			} else {
				inks = append(inks, ink)
			}
		}
	}
	return strings.Join(slices.Compact(inks), "+"), cornerX, cornerY
}

var bookText = regexp.MustCompile(`Game \d|\b5\d{5}\b`)

// describe says what somebody who holds a cut piece sees, or "" if it is blank.
func (j pressJob) describe(piece pdftest.Box, words []pdftest.Word, front, back pdftest.Raster) string {
	frontName, frontX, frontY := sideOf(piece, front.Colour)
	backName, backX, backY := sideOf(piece, func(x, y float64) color.RGBA { return back.Colour(j.behind(x, y)) })
	if frontName == "paper" && backName == "paper" {
		return ""
	}
	// Head to head, the top left corners of the two sides are at the ends of the top edge.
	if apart := math.Hypot(frontX-backX, frontY-backY) / pointsPerMM; math.Abs(apart-(pieceWidth-4)) > 1 {
		backName += " askew"
	}
	const out = 1.2 * pointsPerMM
	for _, at := range [][2]float64{{piece.Left - out, piece.Top - out}, {piece.Right + out, piece.Bottom + out}} {
		if inkName(front.Colour(at[0], at[1])) == "paper" || inkName(back.Colour(j.behind(at[0], at[1]))) == "paper" {
			backName += " without bleed"
		}
	}
	text := slices.Compact(bookText.FindAllString(pdftest.Join(pdftest.Within(piece, words)), -1))
	return strings.Join(append(text, frontName, backName), " ")
}

// printCutAndStack returns the pieces of the finished pile, from the top.
func (j pressJob) printCutAndStack(t *testing.T, orderedFlip string) (stack []string) {
	args := strings.Fields(fmt.Sprintf("--balls=75 --on=1 --games=2 --cards=%d --batch=%d --first-serial=500001 --flip=%s "+
		"--paper=%gx%gmm --series-per-sheet=%d --cut-size=105x148mm --cut-and-stack --card-area=8,30,89x110",
		j.books, j.batch, orderedFlip, j.width, j.height, j.across*j.down))
	for option, ink := range map[string]color.NRGBA{"--artwork=": frontInk, "--cover=": coverInk, "--back=": backInk} {
		args = append(args, option+artworkFile(t, pieceWidth, pieceHeight, ink))
	}
	f := storeOrder(t, args...)
	must(f.auditPaper(t))(t)
	for batch := 1; batch <= mustPlan(t, args...).batches(); batch++ {
		pdf, piles := f.pdf(t, batch), make([][]string, j.across*j.down)
		pages := pdf.AllWords()
		for page := 1; page < len(pages); page += 2 {
			front, back := pdf.Raster(page, 50), pdf.Raster(page+1, 50)
			for pile, cut := range j.cuts() {
				piles[pile] = append(piles[pile], j.describe(cut, pages[page-1], front, back))
			}
		}
		pile := slices.Concat(piles...)
		for pile[len(pile)-1] == "" { // blank pieces may only be at the bottom
			pile = pile[:len(pile)-1]
		}
		stack = append(stack, pile...)
	}
	return stack
}

func (j pressJob) wanted() (stack []string) {
	for serial := 500001; serial < 500001+j.books; serial++ {
		stack = append(stack, fmt.Sprint(serial, " cover back"), fmt.Sprint("Game 1 ", serial, " front back"), fmt.Sprint("Game 2 ", serial, " front back"))
	}
	return stack
}

func TestDuplexPutsEveryBackBehindItsFront(t *testing.T) {
	sheets, books := []pressJob{
		{width: 240, height: 180, across: 2, down: 1},
		{width: 180, height: 240, across: 1, down: 2, sideways: true},
	}, []int{1}
	if testutil.Long() {
		sheets, books = append(sheets,
			pressJob{width: 320, height: 450, across: 2, down: 3, sideways: true},
			pressJob{width: 450, height: 320, across: 3, down: 2, sideways: false},
			pressJob{width: 250, height: 330, across: 2, down: 2},
			pressJob{width: 330, height: 250, across: 2, down: 2, sideways: true},
		), []int{1, 3, 8, 15}
	}
	for _, j := range sheets {
		for _, j.flip = range []string{"long", "short"} {
			for _, j.books = range books {
				job := j
				job.batch = 20
				t.Run(fmt.Sprintf("%+v", job), func(t *testing.T) {
					t.Parallel()
					if got := job.printCutAndStack(t, job.flip); !slices.Equal(got, job.wanted()) {
						t.Errorf("the stack runs\n%q, want\n%q", got, job.wanted())
					}
				})
			}
		}
	}
}

func TestTheSimulatedPressNoticesTheWrongFlip(t *testing.T) {
	t.Parallel()
	job := pressJob{width: 240, height: 180, across: 2, down: 1, flip: "long", books: 3, batch: 20}
	got := job.printCutAndStack(t, "short")
	if !slices.Contains(got, "500001 cover back askew") || !slices.ContainsFunc(got, func(piece string) bool { return strings.HasPrefix(piece, "paper back") }) {
		t.Errorf("the stack runs %q", got)
	}
}

func TestBarcodesScanOnArtwork(t *testing.T) {
	artwork := "--artwork=" + artworkFile(t, 148, 210, frontInk)
	for _, args := range []string{
		"--balls=75 --cards=4 --on=4 --paper=A5",
		"--cards=6 --on=3 --style=bold --cut-size=A5 --series-per-sheet=2 --paper=240x330mm",
	} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			f := storeOrder(t, append(strings.Fields(args), "--barcode", artwork, "--card-area=6,30,136x170")...)
			var want []string
			for i, row := range f.rows(t, 1) {
				want = append(want, fmt.Sprintf("%06d-%s", i+1, row[slices.IndexFunc(row, func(cell string) bool { return len(cell) == 6 })]))
			}
			if got := slices.Sorted(slices.Values(f.pdf(t, 1).Barcodes(1))); !slices.Equal(got, want) {
				t.Errorf("scanned %q, want %q", got, want)
			}
		})
	}
}
