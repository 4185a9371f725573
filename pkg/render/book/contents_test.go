package book_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

func contentsOf(spec wordsearch.Spec) book.Contents {
	return book.Contents{Title: "Title", Words: spec.Words, Size: spec.Size, Letters: spec.Letters()}
}

func TestMeasureRefuses(t *testing.T) {
	for want, spoil := range map[string]func(*book.Design, *book.Contents){
		`"猫犬" has '猫'`: func(_ *book.Design, c *book.Contents) {
			c.Words[0] = wordsearch.Word{Text: "猫犬", Letters: "猫犬"}
		},
		"in the grid":    func(_ *book.Design, c *book.Contents) { c.Words[0].Letters = "猫犬" },
		"the filler":     func(_ *book.Design, c *book.Contents) { c.Letters += "猫" },
		"the title":      func(_ *book.Design, c *book.Contents) { c.Title = strings.Repeat("long ", 60) },
		"the title page": func(d *book.Design, _ *book.Contents) { d.TitlePage = "🐱" },
		"is too long":    func(_ *book.Design, c *book.Contents) { c.Words[0].Text = strings.Repeat("W", 60) },
		"a gutter":       func(d *book.Design, _ *book.Contents) { d.Gutter = -1 },
		"needs a grid":   func(_ *book.Design, c *book.Contents) { c.Size.Rows = 0 },
		"too small for":  func(d *book.Design, _ *book.Contents) { d.Setup.Paper.Width = 50 * render.Millimetre },
	} {
		design, contents := designOn(sixByNine), contentsOf(specOf(t, "en", "8", "cat,dog"))
		spoil(&design, &contents)
		if _, err := design.Measure(contents); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}

func TestSizeErrorNamesTheLargestGrid(t *testing.T) {
	for _, large := range []bool{false, true} {
		design, contents := designOn(sixByNine), contentsOf(specOf(t, "en", "64", "cat"))
		design.LargePrint = large
		_, err := design.Measure(contents)
		crowded, ok := errors.AsType[*book.SizeError](err)
		if !ok {
			t.Fatalf("got %v, want a size error", err)
		}
		for _, more := range []wordsearch.Size{{}, {Columns: 1}, {Rows: 1}} {
			contents.Size = wordsearch.Size{Columns: crowded.Most.Columns + more.Columns, Rows: crowded.Most.Rows + more.Rows}
			if _, err := design.Measure(contents); (err == nil) != (more == wordsearch.Size{}) {
				t.Errorf("the most is %v, and %v gives %v", crowded.Most, contents.Size, err)
			}
		}
	}
}

func TestRenderRefusesMalformedChapters(t *testing.T) {
	for name, spoil := range map[string]func(*book.Chapter){
		"no puzzles":     func(c *book.Chapter) { c.Puzzles = nil },
		"short row":      func(c *book.Chapter) { c.Puzzles[1].Grid[3] = "AB" },
		"answer outside": func(c *book.Chapter) { c.Puzzles[1].Words[0].Row = 9 },
		"no direction":   func(c *book.Chapter) { c.Puzzles[1].Words[0].Direction = 8 },
	} {
		chapter := chapterOf(t, "Pets", specOf(t, "en", "8", "cat,dog"), 2)
		spoil(&chapter)
		if _, err := book.Render(t.Context(), designOn(render.A4), []book.Chapter{chapter}); err == nil {
			t.Errorf("%s: the chapter was printed", name)
		}
	}
}

// An order is accepted on the word of Measure, so Render may not fail after it.
func TestWhatMeasureAcceptsIsPrinted(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		side := rapid.Custom(func(r *rapid.T) render.Length {
			return render.Length(rapid.IntRange(50, 500).Draw(r, "mm")) * render.Millimetre
		})
		design := designOn(render.Paper{Width: side.Draw(r, "width"), Height: side.Draw(r, "height")})
		design.LargePrint = rapid.Bool().Draw(r, "large")
		spec := specOf(t, "en", "2", numbered(rapid.IntRange(1, 150).Draw(r, "words")))
		spec.Size = wordsearch.Size{Columns: rapid.IntRange(6, 40).Draw(r, "columns"), Rows: rapid.IntRange(1, 40).Draw(r, "rows")}
		if _, err := design.Measure(contentsOf(spec)); err != nil {
			return
		}
		var puzzle wordsearch.Puzzle
		for range spec.Size.Rows {
			puzzle.Grid = append(puzzle.Grid, strings.Repeat("I", spec.Size.Columns))
		}
		for _, word := range spec.Words {
			puzzle.Words = append(puzzle.Words, wordsearch.Answer{Word: word, Position: wordsearch.Position{Row: 1, Column: 1, Direction: wordsearch.East}})
		}
		if _, err := book.Render(t.Context(), design, []book.Chapter{{Title: "Title", Puzzles: []wordsearch.Puzzle{puzzle}}}); err != nil {
			r.Fatal(err)
		}
	})
}
