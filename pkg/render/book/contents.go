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

// Contents is what is known of a chapter before its puzzles are made.
type Contents struct {
	Title string
	Words []wordsearch.Word
	Size  wordsearch.Size
	// Letters holds every letter that a grid may have.
	Letters string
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
	}
	if err := s.text.Check(contents.Letters); err != nil {
		return fmt.Errorf("the filler %w", err)
	}
	return nil
}

// matches reports whether a puzzle has these contents, and all its answers
// inside its grid.
func (c Contents) matches(puzzle wordsearch.Puzzle) bool {
	inside := func(p wordsearch.Position) bool {
		return 1 <= p.Row && p.Row <= c.Size.Rows && 1 <= p.Column && p.Column <= c.Size.Columns
	}
	return len(puzzle.Grid) == c.Size.Rows &&
		!slices.ContainsFunc(puzzle.Grid, func(row string) bool { return utf8.RuneCountInString(row) != c.Size.Columns }) &&
		slices.EqualFunc(puzzle.Words, c.Words, func(answer wordsearch.Answer, word wordsearch.Word) bool {
			return answer.Word == word && answer.Direction <= wordsearch.NorthWest && inside(answer.Position) && inside(lastSquare(answer))
		})
}

// lastSquare returns the square of an answer's last letter.
func lastSquare(answer wordsearch.Answer) wordsearch.Position {
	return answer.Advance(utf8.RuneCountInString(answer.Letters) - 1)
}

// contents returns what the chapter's puzzles share, or an error if they differ
// in size or words.
func (c *Chapter) contents() (Contents, error) {
	if len(c.Puzzles) == 0 || len(c.Puzzles[0].Grid) == 0 {
		return Contents{}, errors.New("there is no puzzle to print")
	}
	first := c.Puzzles[0]
	contents := Contents{Title: c.Title, Size: wordsearch.Size{Columns: len([]rune(first.Grid[0])), Rows: len(first.Grid)}}
	for _, answer := range first.Words {
		contents.Words = append(contents.Words, answer.Word)
	}
	var letters strings.Builder
	seen := map[rune]bool{}
	for i, puzzle := range c.Puzzles {
		if !contents.matches(puzzle) {
			return Contents{}, fmt.Errorf("puzzle %d differs from the first in its size or words, or has an answer outside its grid", i+1)
		}
		for _, row := range puzzle.Grid {
			for _, letter := range row {
				if !seen[letter] {
					seen[letter] = true
					letters.WriteRune(letter)
				}
			}
		}
	}
	contents.Letters = letters.String()
	return contents, nil
}
