package wordsearch

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

// letterSizes returns those of the grids on pages without answers, and the blank pages.
func letterSizes(t *testing.T, pdf []byte) (sizes []float64, blank int) {
	t.Helper()
	doc, err := pdfread.Open(pdf)
	must(t, err)
	for number := 1; number <= doc.Pages(); number++ {
		page, err := doc.Page(number)
		must(t, err)
		if len(page.Texts) == 0 {
			blank++
		} else if len(page.Texts) > 60 && page.Texts[1].Value != "Answers" && page.Texts[0].Value != "Answers" && len(page.Texts[10].Value) == 1 {
			sizes = append(sizes, page.Texts[10].Size)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), blank
}

func TestASteadyBookHasOneSizeOfLetterAndNoPadding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	inFolder(t, map[string]string{"short.txt": "cat,dog,guinea", "long.txt": strings.Join(randomWords(random, 34, 4), ",")})
	const args = "short.txt long.txt short.txt long.txt short.txt long.txt --paper 6x9in --large-print --title Mixed"
	if sizes, blank := letterSizes(t, orderOf(t, args).run(t)[bookFile]); len(sizes) != 1 || sizes[0] < 16 || blank > 2 {
		t.Errorf("the letters are %v pt, and %d pages are blank", sizes, blank)
	}
	if sizes, blank := letterSizes(t, orderOf(t, args+" --classic-look").run(t)[bookFile]); len(sizes) < 2 || blank <= 2 {
		t.Errorf("in the classic look the letters are %v pt, and %d pages are blank", sizes, blank)
	}
}

const worksheets = "pond.txt --count 2 --worksheet --lowercase --list-shows clues --message Well-done --shape egg --svg --directions easy"

var pondList = map[string]string{"pond.txt": "NEWT: <b>small</b> & spotted\nfrog: it leaps\n"}

func TestWorksheetsKeepTheirAnswersInTheKey(t *testing.T) {
	inFolder(t, pondList)
	files := orderOf(t, worksheets).run(t)
	sheets, key := pdftest.Open(t, files[bookFile]), pdftest.Open(t, files[keyFile])
	sheets.Preflight()
	key.Preflight()
	sheet := regexp.MustCompile(`^Name Date \d Pond Solve each clue.* run\.( [a-z])+ 1\. <b>small</b> & spotted \(4\) 2\. it leaps \(4\) Read .* message \(8\)$`)
	for page := 1; page <= 2; page++ {
		if !sheet.MatchString(sheets.Text(page)) {
			t.Errorf("sheet %d reads %s", page, sheets.Text(page))
		}
	}
	if text := key.Text(1); len(sheets.Pages()) != 2 || strings.Count(text, "1. newt 2. frog Well-done") != 2 {
		t.Errorf("there are %d sheets, and the key reads %s", len(sheets.Pages()), text)
	}
	if texts := pdftest.OpenSVG(t, files["puzzle-0002.svg"]).Texts; !slices.Contains(texts, "<b>small</b> & spotted (4)") {
		t.Errorf("the drawing has %q", texts)
	}
}

func TestFaultsInWorksheetsAndDrawingsAreNamed(t *testing.T) {
	inFolder(t, pondList)
	order := orderOf(t, worksheets)
	batches, files := order.finished(t)
	onPage := func(file, old, planted string) []byte {
		return pdftest.ReplaceOnPage(t, files[file], 1, pdftest.Encoded(old), pdftest.Encoded(planted))
	}
	replaced := func(file, old, planted string) []byte {
		return bytes.Replace(files[file], []byte(old), []byte(planted), 1)
	}
	const puzzle, answer = "puzzle-0001.svg", "answer-0001.svg"
	for _, test := range []struct {
		file    string
		planted []byte
		want    string
	}{
		{bookFile, onPage(bookFile, "leaps", "sleep"), "it sleep"},
		{bookFile, pdftest.ReplaceOnPage(t, files[bookFile], 1, `\x008`, "\x004"), "message"},
		{bookFile, files[keyFile], "page 1: puzzle 1: "},
		{keyFile, onPage(keyFile, "newt", "went"), `the word of a clue is "1. went"`},
		{keyFile, onPage(keyFile, "done", "node"), `its message is "Well-node"`},
		{keyFile, files[bookFile], "page 1: "},
		{puzzle, files["puzzle-0002.svg"], `it is numbered "2"`},
		{puzzle, replaced(puzzle, ">w<", ">e<"), `has "e"`},
		{puzzle, replaced(puzzle, "<text ", `<text opacity="0" `), "of a sort that should not be there"},
		{puzzle, files[answer], "it lacks a framed grid"},
		{answer, files[puzzle], "2 shaded rings"},
		{answer, files[answer][:len(files[answer])/2], "it is not a drawing of a word search"},
	} {
		wantError(t, order.CheckFinal(t.Context(), batches, test.file, test.planted, orders.AllPages), test.want)
	}
}

func FuzzDrawings(f *testing.F) {
	inFolder(f, petsList)
	order := orderOf(f, "pets.txt --size 7x6 --svg")
	batches, files := order.finished(f)
	fonts := regexp.MustCompile(`base64,[^)"]*`)
	for _, file := range []string{"puzzle-0001.svg", "answer-0001.svg"} {
		f.Add(fonts.ReplaceAll(files[file], nil))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		passes := func(file string) bool {
			return order.CheckFinal(t.Context(), batches, file, data, orders.AllPages) == nil
		}
		if isPuzzle, isAnswer := passes("puzzle-0001.svg"), passes("answer-0001.svg"); isPuzzle && isAnswer {
			t.Errorf("%q passes as the puzzle and as its answer", data)
		}
	})
}
