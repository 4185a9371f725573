package bingo

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/jobs"
)

var (
	ballText   = regexp.MustCompile(`^[1-9]\d?$`)
	serialText = regexp.MustCompile(`^\d{6}$`)
)

// levels returns the distinct positions among values, ascending.
func levels(values []float64) []float64 {
	return slices.CompactFunc(slices.Sorted(slices.Values(values)), func(a, b float64) bool { return max(a, b)-min(a, b) < 0.5 })
}

// readSquares rebuilds the 18 rows of a one-column sheet from where its large
// numbers stand, and returns the middle of each square too. A number that is not
// centred adds a tenth column.
func readSquares(t *testing.T, words []pdftest.Word) (squares [18][9]string, xs, ys []float64) {
	t.Helper()
	words = slices.DeleteFunc(slices.Clone(words), func(w pdftest.Word) bool { return !ballText.MatchString(w.Text) || w.Height() < 15 })
	for _, word := range words {
		x, y := word.Centre()
		xs, ys = append(xs, x), append(ys, y)
	}
	if xs, ys = levels(xs), levels(ys); len(xs) != 9 || len(ys) != 18 || len(words) != 90 {
		t.Fatalf("%d numbers stand in %d columns and %d rows", len(words), len(xs), len(ys))
	}
	for _, word := range words {
		x, y := word.Centre()
		row, _ := slices.BinarySearch(ys, y-1)
		column, _ := slices.BinarySearch(xs, x-1)
		squares[row][column] = word.Text
	}
	return squares, xs, ys
}

func TestSheetsShowTheCSVSquareBySquare(t *testing.T) {
	orders := []string{"--series=1", "--series=25 --batch=12 --rules=uk --paper=Letter", "--series=2 --paper=A3 --bleed=3mm --crop-marks", "--series=2 --paper=105x297mm"}
	if testutil.Long() {
		orders = append(orders, "--series=999", "--series=1001", "--series=10000")
	}
	for _, args := range orders {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			f, p := storeOrder(t, strings.Fields(args)...), mustPlan(t, strings.Fields(args)...)
			series := 0
			for batch := 1; batch <= p.batches(); batch++ {
				rows := f.rows(t, batch)
				for page, words := range f.pdf(t, batch).AllWords() {
					series++
					checkSheet(t, words, rows[6*page:][:6], series)
				}
			}
			if series != p.Series {
				t.Errorf("the PDFs have %d sheets", series)
			}
		})
	}
}

func checkSheet(t *testing.T, words []pdftest.Word, rows [][]string, series int) {
	t.Helper()
	squares, _, ys := readSquares(t, words)
	pitch := ys[1] - ys[0]
	for card, row := range rows {
		if got := slices.Concat(squares[3*card][:], squares[3*card+1][:], squares[3*card+2][:]); !slices.Equal(got, row[3:]) {
			t.Fatalf("card %s is printed as %q and stored as %q", row[1], got, row[3:])
		}
		number := 6*(series-1) + card + 1
		if row[0] != strconv.Itoa(series) || row[1] != strconv.Itoa(number) {
			t.Fatalf("card %d of series %d is stored as %q", number, series, row[:2])
		}
		area := pdftest.Box{Top: ys[3*card] - pitch, Bottom: ys[3*card+2] + pitch, Right: 1e4}
		text := pdftest.Join(pdftest.Within(area, words))
		for _, want := range []string{fmt.Sprintf("%06d %06d %s", series, number, row[2]), "friday"} {
			if !strings.Contains(text, want) {
				t.Fatalf("card %d does not carry %q: %s", number, want, text)
			}
		}
	}
}

func TestARasterShowsNumbersAndShadedBlanks(t *testing.T) {
	t.Parallel()
	pdf := storeOrder(t, "--series=3").pdf(t, 1)
	squares, xs, ys := readSquares(t, pdf.Words(3))
	raster := pdf.Raster(3, 100)
	for row, y := range ys {
		for column, x := range xs {
			middle := raster.Darkness(pdftest.Box{Left: x - 6, Right: x + 6, Top: y - 9, Bottom: y + 7})
			side := raster.Darkness(pdftest.Box{Left: x + 20, Right: x + 24, Top: y - 5, Bottom: y + 5})
			numbered, shaded := middle > 0.1 && side < 0.01, side > 0.1 && side < 0.3 && middle < 0.2
			if blank := squares[row][column] == ""; blank != shaded || blank == numbered {
				t.Errorf("row %d, column %d holds %q, and is %.2f dark in the middle and %.2f at the side", row+1, column+1, squares[row][column], middle, side)
			}
		}
	}
}

func TestEveryProductIsPressReady(t *testing.T) {
	for args, black := range map[string]bool{
		"--series=2": true,
		"--series=3 --logo=LOGO --barcode --paper=SRA3 --series-per-sheet=2 --bleed=3mm --crop-marks --output-condition=FOGRA52": true,
		"--series=1 --logo=LOGO --logo-in-colour --proof":                                                                        false,
		"--series=1 --logo=LOGO --colours=red,#0040ff --lang=es --paper=Letter":                                                  false,
	} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			fields := strings.Fields(strings.Replace(args, "LOGO", redLogo(t), 1))
			f, p := storeOrder(t, fields...), mustPlan(t, fields...)
			pdfs := []*pdftest.PDF{f.pdf(t, 1)}
			if !p.Proof {
				pdfs = append(pdfs, pdftest.OpenFile(t, f.path(PackingFile)))
			}
			for _, pdf := range pdfs {
				pdf.Preflight()
				if got := pdf.Condition(); got != string(p.Condition) {
					t.Errorf("the output condition is %s", got)
				}
				for page, inks := range pdf.Inks() {
					if inks.BlackOnly() != black {
						t.Errorf("page %d has the inks %+v", page+1, inks)
					}
				}
			}
		})
	}
}

// cut returns the serial and first card number on each piece of a page, by pile.
// Only the positions of the words tell the piles apart.
func cut(words []pdftest.Word) map[[2]int]string {
	pieces := map[[2]int]string{}
	for i := 0; i+2 < len(words); i++ {
		// A header's serial comes right before the first card's serial and number.
		if serialText.MatchString(words[i].Text) && words[i].Text == words[i+1].Text && serialText.MatchString(words[i+2].Text) {
			x, y := words[i].Centre()
			pieces[[2]int{int(y), int(x)}] = words[i].Text + " " + words[i+2].Text
		}
	}
	return pieces
}

func TestCutPilesStackInOrder(t *testing.T) {
	for _, order := range []struct {
		serials, games, perSheet, batch int
		paper                           string
	}{
		{23, 1, 4, 10, "SRA3"}, {5, 1, 4, 1000, "A3"}, {1, 1, 2, 1000, "A4"}, {17, 1, 6, 16, "SRA3"}, {11, 3, 2, 16, "A3"}, {8, 1, 3, 7, "330x300mm"},
	} {
		t.Run(fmt.Sprint(order), func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(fmt.Sprintf("--series=%d --games=%d --series-per-sheet=%d --batch=%d --paper=%s --cut-and-stack --first-serial=5001",
				order.serials, order.games, order.perSheet, order.batch, order.paper))
			f := storeOrder(t, args...)
			var stack, want []string
			for batch := 1; batch <= mustPlan(t, args...).batches(); batch++ {
				piles := map[[2]int][]string{}
				for _, words := range f.pdf(t, batch).AllWords() {
					for pile, piece := range cut(words) {
						piles[pile] = append(piles[pile], piece)
					}
				}
				for _, pile := range slices.SortedFunc(maps.Keys(piles), func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) }) {
					stack = append(stack, piles[pile]...)
				}
			}
			for series := range order.serials * order.games {
				want = append(want, fmt.Sprintf("%06d %06d", 5001+series/order.games, 6*series+1))
			}
			if !slices.Equal(stack, want) {
				t.Errorf("the stack runs\n%q, want\n%q", stack, want)
			}
		})
	}
}

func TestBooksAreCollatedWithAColourForEachGame(t *testing.T) {
	t.Parallel()
	pdf := storeOrder(t, "--series=2", "--colours=100/0/0/0,0/100/0/0,yellow", "--lang=es").pdf(t, 1)
	for page, inks := range pdf.Inks() {
		game := page % 3
		if (inks.Cyan > 0) != (game == 0) || (inks.Yellow > 0) != (game == 2) {
			t.Errorf("page %d has the inks %+v", page+1, inks)
		}
		text := pdf.Text(page + 1)
		if !strings.Contains(text, fmt.Sprint("Partida ", game+1)) || !strings.Contains(text, fmt.Sprintf("%06d %06d", page/3+1, 6*page+1)) {
			t.Errorf("page %d is not game %d of book %d: %s", page+1, game+1, page/3+1, text)
		}
	}
}

func TestBarcodesScanAt300DPI(t *testing.T) {
	for _, args := range []string{"--series=1", "--series=4 --paper=SRA3 --series-per-sheet=4 --colour=red", "--series=2 --paper=Letter --series-per-sheet=2 --crop-marks"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			f := storeOrder(t, append(strings.Fields(args), "--barcode")...)
			var want []string
			for _, row := range f.rows(t, 1) {
				want = append(want, fmt.Sprintf("%06s-%s", row[1], row[2]))
			}
			if got := slices.Sorted(slices.Values(f.pdf(t, 1).Barcodes(1))); !slices.Equal(got, want) {
				t.Errorf("scanned %q, want %q", got, want)
			}
		})
	}
}

func TestAwkwardTextPrintsAsTyped(t *testing.T) {
	t.Parallel()
	const title, footer, price = `(Peña) \Ñ\ İzmir [1] %s`, `)Tj <b> {nb} \n Вечер`, `=2,50 €`
	f := storeOrder(t, "--series=1", "--title="+title, "--footer="+footer, "--price="+price)
	pdf := f.pdf(t, 1)
	pdf.Preflight()
	for text, times := range map[string]int{title: 7, footer: 1, price: 7} {
		if got := strings.Count(pdf.Text(1), text); got != times {
			t.Errorf("%s is printed %d times, want %d", text, got, times)
		}
	}
	if text := pdftest.OpenFile(t, f.path(PackingFile)).Text(1); !strings.Contains(text, title) {
		t.Errorf("the packing list lacks the title: %s", text)
	}
}

func TestAProofIsOneMarkedSheetOfEachGame(t *testing.T) {
	t.Parallel()
	pages := storeOrder(t, "--series=100", "--games=3", "--paper=A3", "--series-per-sheet=2", "--cut-and-stack", "--proof").pdf(t, 1).AllWords()
	text := pdftest.Join(pages[0])
	if len(pages) != 3 || !strings.Contains(pdftest.Join(pages[2]), "000051 000913") || strings.Count(text, "PROOF") != 6 || !strings.Contains(text, "000051 000901") {
		t.Errorf("the proof has %d pages, the first of which says: %s", len(pages), text)
	}
}

func TestAnOrderAlwaysGivesTheSameBytes(t *testing.T) {
	t.Parallel()
	args := []string{"--series=3", "--games=4", "--logo=" + redLogo(t), "--bleed=3mm", "--crop-marks", "--barcode"}
	first := storeOrder(t, args...)
	for range 3 {
		again := storeOrder(t, args...)
		for _, name := range []string{"batch-000001.pdf", PackingFile} {
			if !bytes.Equal(must(os.ReadFile(first.path(name)))(t), must(os.ReadFile(again.path(name)))(t)) {
				t.Fatalf("%s differs between two runs", name)
			}
		}
	}
}

func TestThePackingListAccountsForEveryFile(t *testing.T) {
	t.Parallel()
	p := mustPlan(t, "--series=10001", "--games=2", "--batch=200", "--first-serial=501", "--unique=lines", "--registry=hall")
	outcome := must(p.Finish(t.Context(), []jobs.Batch{{Duplicates: 1200}, {Duplicates: 34}}))(t)
	text := pdftest.Join(slices.Concat(pdftest.Open(t, outcome.Files[PackingFile]).AllWords()...))
	wants := []string{"10,001, of 2 games", "120,012", "no two lines the same 5", "registry “hall”", "before printing: 1,234", "blue", "orange"}
	for file := 1; file <= 101; file++ {
		first, last := 401+100*file, min(500+100*file, 10501)
		wants = append(wants,
			fmt.Sprintf("%d batch-%06d.pdf %06d – %06d %d", file, file, first, last, last-first+1),
			fmt.Sprintf("Carton %d of 101 friday Serials %06d – %06d", file, first, last))
	}
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("the packing list does not say %q", want)
		}
	}
}
