package book_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

func TestBooksReadBack(t *testing.T) {
	chess := chapterOf(t, "Chess champions", specOf(t, "en", "15", champions), 7)
	for name, test := range map[string]struct {
		paper       render.Paper
		large       bool
		chapter     book.Chapter
		answerPages int
	}{
		"A4":           {render.A4, false, chess, 2},
		"Letter":       {render.Letter, false, chess, 2},
		"6x9in":        {sixByNine, false, chess, 2},
		"large A4":     {render.A4, true, chess, 4},
		"large Letter": {render.Letter, true, chess, 4},
		"large 6x9in":  {sixByNine, true, chess, 4},
		"forty words":  {sixByNine, false, chapterOf(t, "En el hospital", specOf(t, "es", "25", hospital), 2), 1},
		"Turkish 12x9": {render.A4, false, chapterOf(t, "İller", specOf(t, "tr", "12x9", "izmir,ırmak,çiğdem"), 2), 1},
		"Russian":      {sixByNine, false, chapterOf(t, "Животные", specOf(t, "ru", "9x14", "кошка,щука,ёжик"), 2), 1},
		"long title":   {sixByNine, false, chapterOf(t, strings.Repeat("On and on ", 9)+"it goes", specOf(t, "el", "8", "γάτα,σκύλος"), 2), 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			design := designOn(test.paper)
			design.LargePrint = test.large
			pdf := printed(t, design, test.chapter)
			pages, puzzles := pdf.AllWords(), test.chapter.Puzzles
			if len(pages) != len(puzzles)+test.answerPages {
				t.Fatalf("got %d pages, want %d of puzzles and %d of answers", len(pages), len(puzzles), test.answerPages)
			}
			for i, puzzle := range puzzles {
				want := []string{strconv.Itoa(i + 1), test.chapter.Title}
				want = append(want, strings.Split(strings.Join(puzzle.Grid, ""), "")...)
				for _, answer := range puzzle.Words {
					want = append(want, answer.Text)
				}
				text := pdftest.Join(pages[i])
				foot, whole := strings.CutPrefix(text, strings.Join(want, " "))
				var answerPage, number int
				if _, err := fmt.Sscanf(foot, " Answers %d %d", &answerPage, &number); err != nil || !whole || number != i+1 {
					t.Fatalf("page %d reads %q, want %q and its foot", i+1, text, want)
				}
				if gridOn(pages[i], puzzle.Grid) == nil || gridOn(pages[answerPage-1], puzzle.Grid) == nil {
					t.Errorf("puzzle %d is not in rows and columns on both page %d and page %d", i+1, i+1, answerPage)
				}
			}
			checkNothingIsClipped(t, design, pages)
		})
	}
}

// checkNothingIsClipped sees that all text is inside the margins and clear of other text.
func checkNothingIsClipped(t *testing.T, design book.Design, pages [][]pdftest.Word) {
	t.Helper()
	const margin = 30 // points
	paper, gutter := design.Setup.Paper, design.Gutter.In(render.Pt)
	for i, page := range pages {
		safe := pdftest.Box{Left: margin, Top: margin, Right: paper.Width.In(render.Pt) - margin, Bottom: paper.Height.In(render.Pt) - margin}
		if i%2 == 0 {
			safe.Left += gutter
		} else {
			safe.Right -= gutter
		}
		for j, word := range page {
			if !safe.Contains(word.Box) {
				t.Fatalf("page %d: %q at %v is outside %v", i+1, word.Text, word.Box, safe)
			}
			if k := slices.IndexFunc(page[:j], func(other pdftest.Word) bool { return overlap(other.Box, word.Box) }); k >= 0 {
				t.Fatalf("page %d: %q overlaps %q", i+1, word.Text, page[k].Text)
			}
		}
	}
}

func TestLongListFacesItsGrid(t *testing.T) {
	design := designOn(sixByNine)
	design.TitlePage = "A Long List"
	short := chapterOf(t, "Short", specOf(t, "en", "8", "cat,dog"), 1)
	long := chapterOf(t, "Long", specOf(t, "en", "34x50", numbered(120)), 1)
	pdf := printed(t, design, short, short, long)
	pages := make([][]pdftest.Word, len(pdf.Pages()))
	for i, inks := range pdf.Inks() {
		if inks.Black > 0 {
			pages[i] = pdf.Words(i + 1)
		}
	}
	if len(pages)%2 != 0 || pdftest.Join(pages[0]) != design.TitlePage || len(pages[1])+len(pages[4]) != 0 {
		t.Fatalf("got %d pages, want an even number, with a title page and pages 2 and 5 blank", len(pages))
	}
	if gridOn(pages[5], long.Puzzles[0].Grid) == nil {
		t.Error("the grid is not on page 6")
	}
	if got, want := pdftest.Join(pages[6]), "3 Long "+strings.ReplaceAll(numbered(120), ",", " ")+" 7"; got != want {
		t.Errorf("page 7 reads %q, want %q", got, want)
	}
	checkNothingIsClipped(t, design, pages)
}

func TestMarginsMirror(t *testing.T) {
	design := designOn(sixByNine)
	design.Gutter = 18 * render.Pt
	chapter := chapterOf(t, "Pets", specOf(t, "en", "10", "cat,dog"), 2)
	pages := printed(t, design, chapter).AllWords()
	right, _ := gridOn(pages[0], chapter.Puzzles[0].Grid)[0][0].Centre()
	left, _ := gridOn(pages[1], chapter.Puzzles[1].Grid)[0][0].Centre()
	if shift := right - left; shift < 17.9 || shift > 18.1 {
		t.Errorf("a right-hand grid lies %.2f points further right, want 18", shift)
	}
	if one, two := pages[0][len(pages[0])-1], pages[1][len(pages[1])-1]; one.Left < 350 || two.Right > 80 {
		t.Errorf("page numbers %v and %v are not at the outer edges", one, two)
	}
}

func TestLargePrintIsSixteenPoints(t *testing.T) {
	design := designOn(sixByNine)
	design.LargePrint, design.AnswersPerPage = true, 1
	const lineHeight = 1.11 // of Liberation Sans, in ems
	for i, page := range printed(t, design, chapterOf(t, "Chess", specOf(t, "en", "15", champions), 2)).AllWords() {
		for _, word := range page {
			if word.Height() < 16*lineHeight {
				t.Fatalf("page %d: %q is in %.1f points", i+1, word.Text, word.Height()/lineHeight)
			}
		}
	}
}

func TestRingsLieOnTheAnswers(t *testing.T) {
	design := designOn(render.A4)
	design.AnswersPerPage = 1
	chapter := chapterOf(t, "Chess", specOf(t, "en", "15", champions), 1)
	puzzle := chapter.Puzzles[0]
	ringed := map[[2]int]bool{}
	for _, answer := range puzzle.Words {
		for i := range len(answer.Letters) {
			ringed[[2]int{answer.Advance(i).Row - 1, answer.Advance(i).Column - 1}] = true
		}
	}
	pdf := printed(t, design, chapter)
	for page := 1; page <= 2; page++ {
		picture := pdf.Raster(page, 144)
		for row, boxes := range gridOn(pdf.Words(page), puzzle.Grid) {
			for column, box := range boxes {
				x, y := box.Centre()
				lightest := uint8(0)
				for i := range 81 {
					lightest = max(lightest, picture.Colour(x+float64(i%9-4), y+float64(i/9-4)).G)
				}
				if shaded, want := lightest < 245, page == 2 && ringed[[2]int{row, column}]; shaded != want || picture.Darkness(box) < 0.05 {
					t.Errorf("page %d, row %d, column %d: shaded is %v, want %v, with a letter", page, row+1, column+1, shaded, want)
				}
			}
		}
	}
}

func TestFitForPress(t *testing.T) {
	design := designOn(sixByNine)
	design.TitlePage, design.Language = "Bulmacalar", "tr"
	design.Setup.Bleed, design.Setup.CropMarks, design.Setup.Condition = 3*render.Millimetre, true, "FOGRA52"
	pdf := printed(t, design, chapterOf(t, "İller", specOf(t, "tr", "9", "izmir,ırmak"), 1))
	pdf.Preflight()
	if trim := pdf.Pages()[2].Trim; trim.Width() < 431.9 || trim.Width() > 432.1 || pdf.Condition() != "FOGRA52" {
		t.Errorf("got the trim %v and the condition %s", trim, pdf.Condition())
	}
	if text := pdf.Text(4); !strings.HasPrefix(text, "Çözümler 1. İller") {
		t.Errorf("the answers start %.30q", text)
	}
	for i, inks := range pdf.Inks() {
		if !inks.BlackOnly() {
			t.Errorf("page %d uses %+v", i+1, inks)
		}
	}
}

func TestSameBookSameBytes(t *testing.T) {
	chapters := []book.Chapter{chapterOf(t, "Chess", specOf(t, "en", "15", champions), 3), chapterOf(t, "Кот", specOf(t, "ru", "8", "кошка"), 3)}
	hashes := map[uint64]bool{}
	for range 3 {
		file, err := book.Render(t.Context(), designOn(render.A4), chapters)
		must(t, err)
		hashes[engine.Hash(file)] = true
	}
	if len(hashes) != 1 {
		t.Errorf("three runs gave %d different files", len(hashes))
	}
}

func TestRenderStopsWithItsContext(t *testing.T) {
	chapter := chapterOf(t, "Pets", specOf(t, "en", "8", "cat"), 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := book.Render(ctx, designOn(render.A4), []book.Chapter{chapter}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func BenchmarkRender(b *testing.B) {
	const count = 600
	chapters := []book.Chapter{chapterOf(b, "Chess", specOf(b, "en", "15", champions), count)}
	b.ReportAllocs()
	for b.Loop() {
		_, err := book.Render(b.Context(), designOn(render.A4), chapters)
		must(b, err)
	}
	b.ReportMetric(float64(b.N*count)/b.Elapsed().Seconds(), "puzzles/s")
}
