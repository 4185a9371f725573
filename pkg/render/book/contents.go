package book

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// Contents is what is known of a puzzle before it is made.
type Contents struct {
	Title string
	Words []wordsearch.Word
	Size  wordsearch.Size
	// Letters holds every letter that a grid may have.
	Letters string
	Message Message
}

// A WordError says that a word cannot be printed.
type WordError struct {
	Word wordsearch.Word
	// TooWide says that the font has the letters and the page lacks the room.
	TooWide bool
	Err     error
}

func (e *WordError) Error() string { return e.Err.Error() }
func (e *WordError) Unwrap() error { return e.Err }

// A SizeError says that a grid's letters would be too small to read.
type SizeError struct {
	Size  wordsearch.Size
	Paper render.Paper
	// Most is the largest grid that the page holds.
	Most wordsearch.Size
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("a grid of %d × %d would be too small to read on %v paper, which holds %d × %d in this type",
		e.Size.Columns, e.Size.Rows, e.Paper, e.Most.Columns, e.Most.Rows)
}

func checkGlyphs(s style, contents Contents) error {
	for _, word := range contents.Words {
		if err := s.text.Check(word.Text); err != nil {
			return &WordError{Word: word, Err: err}
		}
		if err := s.text.Check(word.Letters); err != nil {
			return &WordError{Word: word, Err: fmt.Errorf("%q in the grid: %w", word.Text, err)}
		}
		if !s.Clues {
			continue
		}
		if err := s.plain.Check(word.Clue); err != nil {
			return &WordError{Word: word, Err: fmt.Errorf("the clue %w", err)}
		}
	}
	if err := s.plain.Check(contents.Message.Text); err != nil {
		return fmt.Errorf("the message %w", err)
	}
	if err := s.text.Check(contents.Letters); err != nil {
		return fmt.Errorf("the filler %w", err)
	}
	return nil
}

// isSound reports whether a puzzle has a size, and all its answers inside its grid.
func isSound(puzzle wordsearch.Puzzle, size wordsearch.Size) bool {
	inside := func(p wordsearch.Position) bool {
		return 1 <= p.Row && p.Row <= size.Rows && 1 <= p.Column && p.Column <= size.Columns
	}
	return len(puzzle.Grid) == size.Rows &&
		!slices.ContainsFunc(puzzle.Grid, func(row string) bool { return utf8.RuneCountInString(row) != size.Columns }) &&
		!slices.ContainsFunc(puzzle.Words, func(answer wordsearch.Answer) bool {
			return answer.Direction > wordsearch.NorthWest || !inside(answer.Position) || !inside(lastSquare(answer))
		})
}

// lastSquare returns the square of an answer's last letter.
func lastSquare(answer wordsearch.Answer) wordsearch.Position {
	return answer.Advance(utf8.RuneCountInString(answer.Letters) - 1)
}

// contents returns those of each puzzle, or an error if the puzzles differ in size.
func (c *Chapter) contents() ([]Contents, error) {
	if len(c.Puzzles) == 0 || len(c.Puzzles[0].Grid) == 0 {
		return nil, errors.New("there is no puzzle to print")
	}
	grid := c.Puzzles[0].Grid
	latest := Contents{Title: c.Title, Size: wordsearch.Size{Columns: len([]rune(grid[0])), Rows: len(grid)}, Letters: c.letters(), Message: c.Message}
	all := make([]Contents, len(c.Puzzles))
	for i, puzzle := range c.Puzzles {
		if !isSound(puzzle, latest.Size) {
			return nil, fmt.Errorf("puzzle %d differs from the first in its size, or has an answer outside its grid", i+1)
		}
		if !slices.EqualFunc(puzzle.Words, latest.Words, func(a wordsearch.Answer, w wordsearch.Word) bool { return a.Word == w }) {
			latest.Words = nil
			for _, answer := range puzzle.Words {
				latest.Words = append(latest.Words, answer.Word)
			}
		}
		all[i] = latest
	}
	return all, nil
}

// letters returns c.Letters, and each other letter of the grids once.
func (c *Chapter) letters() string {
	var letters strings.Builder
	letters.WriteString(c.Letters)
	var seenASCII [utf8.RuneSelf]bool
	for _, puzzle := range c.Puzzles {
		for _, row := range puzzle.Grid {
			for _, letter := range row {
				if letter < utf8.RuneSelf && seenASCII[letter] || strings.ContainsRune(letters.String(), letter) {
					continue
				}
				if letters.WriteRune(letter); letter < utf8.RuneSelf {
					seenASCII[letter] = true
				}
			}
		}
	}
	return letters.String()
}
