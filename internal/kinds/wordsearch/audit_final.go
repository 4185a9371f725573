package wordsearch

import (
	"context"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/wordsearch/bookcheck"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

var _ orders.FinalChecker = (*plan)(nil)

// CheckFinal implements [orders.FinalChecker].
func (p *plan) CheckFinal(ctx context.Context, batches []jobs.Batch, file string, data []byte, coverage orders.Coverage) error {
	lists := make([][]storedPuzzle, len(p.Lists))
	number, _ := drawnPuzzle(file)
	for _, batch := range batches {
		if number > 0 { // There are thousands of drawings, and each needs one puzzle.
			if number < batch.First || number >= batch.First+len(batch.Items) {
				continue
			}
			batch.First, batch.Items = number, batch.Items[number-batch.First:][:1]
		}
		if file == wordsFile && p.WordsPerPuzzle == 0 { // Any puzzle has all the words of its list.
			batch.Items = batch.Items[:min(1, len(batch.Items))]
		}
		list, puzzles, err := p.puzzlesOf(batch)
		if err != nil {
			return err
		}
		for i, puzzle := range puzzles {
			answers := make([]storedAnswer, len(puzzle.Words))
			for j, a := range puzzle.Words {
				answers[j] = storedAnswer{a.Text, a.Letters, a.Clue, a.Row, a.Column, a.Direction.String()}
			}
			lists[list] = append(lists[list], p.asPrinted(storedPuzzle{batch.First + i, p.Lists[list].Title, p.Lists[list].Message, puzzle.Grid, answers}))
		}
	}
	wanted := p.wanted(lists, p.design.Setup.Date)
	wanted.bookPages = p.paperbackPages
	_, err := wanted.check(ctx, file, data, coverage)
	return err
}

// drawnPuzzle returns the number of the puzzle that a file draws, or 0.
func drawnPuzzle(file string) (number int, isAnswer bool) {
	for _, format := range []string{puzzleDrawing, answerDrawing} {
		if _, err := fmt.Sscanf(file, format, &number); err == nil {
			return number, format == answerDrawing
		}
	}
	return 0, false
}

// asPrinted changes a puzzle into what the final files should show.
func (p parameters) asPrinted(puzzle storedPuzzle) storedPuzzle {
	if !p.Book.Lowercase {
		return puzzle
	}
	for i, row := range puzzle.Grid {
		puzzle.Grid[i] = p.shownLetters(row)
	}
	for i := range puzzle.Words {
		answer := &puzzle.Words[i]
		answer.Word, answer.Letters = p.shownText(answer.Word), p.shownLetters(answer.Letters)
	}
	return puzzle
}

// wantedFiles is what an order's final files should show.
type wantedFiles struct {
	parameters
	// lists holds sound puzzles, as they are printed.
	lists [][]storedPuzzle
	year  int
	// bookPages is for checking the cover.
	bookPages int
}

func (p parameters) wanted(lists [][]storedPuzzle, date time.Time) *wantedFiles {
	return &wantedFiles{parameters: p, lists: lists, year: date.UTC().Year()}
}

// check returns the number of pages, if the file has pages.
func (w *wantedFiles) check(ctx context.Context, file string, data []byte, coverage orders.Coverage) (pages int, _ error) {
	switch file {
	case bookFile:
		if slices.ContainsFunc(w.Lists, w.draws) {
			coverage = orders.AllPages // Its puzzles may differ in their numbers of pages.
		}
		return bookcheck.Check(ctx, data, w.book(), coverage)
	case keyFile:
		return bookcheck.CheckKey(ctx, data, w.book())
	case coverFile:
		return 1, bookcheck.CheckCover(data, w.design(), w.bookPages)
	case puzzlesFile:
		return 0, checkPuzzlesText(string(data), w.lists)
	case solutionsFile:
		return 0, checkSolutionsText(string(data), w.lists)
	case wordsFile:
		return 0, w.checkWordsText(string(data), w.lists)
	}
	number, isAnswer := drawnPuzzle(file)
	for list, puzzles := range w.lists {
		if len(puzzles) > 0 && puzzles[0].Puzzle <= number && number < puzzles[0].Puzzle+len(puzzles) {
			return 0, bookcheck.CheckDrawing(data, w.design(), number, w.puzzle(list, puzzles[number-puzzles[0].Puzzle]), isAnswer)
		}
	}
	return 0, fmt.Errorf("an order of word searches has no file %q", file)
}

func (w *wantedFiles) design() bookcheck.Design {
	b := w.Book
	design := bookcheck.Design{
		Title: w.titlePage(), Language: string(w.Language), Width: b.Paper.Width.In(render.Pt), Height: b.Paper.Height.In(render.Pt),
		Steady: b.Steady, Clues: b.Clues, Worksheet: b.Worksheet,
	}
	if b.KDP != nil {
		design.Paperback = &bookcheck.Paperback{Author: b.KDP.Author, Year: w.year, Cream: b.KDP.Cream, HasBleed: b.Bleed > 0}
	}
	for _, direction := range w.Directions {
		step := stepOf(direction.String())
		design.Directions = append(design.Directions, bookcheck.Square{Row: step.row, Column: step.column})
	}
	return design
}

func (w *wantedFiles) book() bookcheck.Book {
	book := bookcheck.Book{Design: w.design(), Lists: make([][]bookcheck.Puzzle, len(w.lists))}
	for i, list := range w.lists {
		for _, puzzle := range list {
			book.Lists[i] = append(book.Lists[i], w.puzzle(i, puzzle))
		}
	}
	return book
}

func (w *wantedFiles) puzzle(list int, puzzle storedPuzzle) bookcheck.Puzzle {
	words := make([]bookcheck.Word, len(puzzle.Words))
	for i, a := range puzzle.Words {
		last := a.square(utf8.RuneCountInString(a.Letters) - 1)
		words[i] = bookcheck.Word{
			Text: a.Word, Clue: a.Clue, First: bookcheck.Square{Row: a.Row, Column: a.Column}, Last: bookcheck.Square{Row: last.row, Column: last.column},
		}
	}
	letters, _, _ := spellMessage(w.Language, puzzle.Message) // The puzzle has passed.
	return bookcheck.Puzzle{
		Title: w.heading(w.Lists[list]), Grid: puzzle.Grid, Words: words, Message: puzzle.Message, MessageLetters: utf8.RuneCountInString(letters),
	}
}
