package wordsearch

import (
	"context"
	"fmt"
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
	for _, batch := range batches {
		list, puzzles, err := p.puzzlesOf(batch)
		if err != nil {
			return err
		}
		for i, puzzle := range puzzles {
			answers := make([]storedAnswer, len(puzzle.Words))
			for j, a := range puzzle.Words {
				answers[j] = storedAnswer{Word: a.Text, Letters: a.Letters, Row: a.Row, Column: a.Column, Direction: a.Direction.String()}
			}
			lists[list] = append(lists[list], storedPuzzle{batch.First + i, p.Lists[list].Title, puzzle.Grid, answers})
		}
	}
	_, err := p.checkFinalFile(ctx, lists, file, data, coverage)
	return err
}

// checkFinalFile compares a file with the puzzles of each list, which must be
// sound. It returns the number of pages, if the file has pages.
func (p parameters) checkFinalFile(ctx context.Context, lists [][]storedPuzzle, file string, data []byte, coverage orders.Coverage) (pages int, _ error) {
	switch file {
	case bookFile:
		return bookcheck.Check(ctx, data, p.wantedBook(lists), coverage)
	case puzzlesFile:
		return 0, checkPuzzlesText(string(data), lists)
	case solutionsFile:
		return 0, checkSolutionsText(string(data), lists)
	case wordsFile:
		return 0, checkWordsText(string(data), lists)
	}
	return 0, fmt.Errorf("an order of word searches has no file %q", file)
}

func (p parameters) wantedBook(lists [][]storedPuzzle) bookcheck.Book {
	book := bookcheck.Book{
		Title: p.Book.Title, Language: string(p.Language), Width: p.Book.Paper.Width.In(render.Pt), Height: p.Book.Paper.Height.In(render.Pt),
		Lists: make([][]bookcheck.Puzzle, len(lists)),
	}
	for _, direction := range p.Directions {
		step := stepOf(direction.String())
		book.Directions = append(book.Directions, bookcheck.Square{Row: step.row, Column: step.column})
	}
	for i, list := range lists {
		for _, puzzle := range list {
			words := make([]bookcheck.Word, len(puzzle.Words))
			for j, a := range puzzle.Words {
				last := a.square(utf8.RuneCountInString(a.Letters) - 1)
				words[j] = bookcheck.Word{
					Text: a.Word, First: bookcheck.Square{Row: a.Row, Column: a.Column}, Last: bookcheck.Square{Row: last.row, Column: last.column},
				}
			}
			book.Lists[i] = append(book.Lists[i], bookcheck.Puzzle{Title: puzzle.Title, Grid: puzzle.Grid, Words: words})
		}
	}
	return book
}
