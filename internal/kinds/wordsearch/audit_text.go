package wordsearch

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A textReader holds a text file to what each line should be. It keeps the first
// fault and then reads no further, so callers need not check each line.
type textReader struct {
	unread string
	line   int
	// subject is what the lines being read belong to, such as "puzzle 7".
	subject string
	fault   error
}

// expect reads a line, which must be want.
func (r *textReader) expect(want string) {
	r.expectLike(want, func(line string) bool { return line == want })
}

// expectLike reads a line, which must pass isRight. A fault gives want as the
// line that would have.
func (r *textReader) expectLike(want string, isRight func(line string) bool) {
	if r.fault != nil {
		return
	}
	line, rest, isWhole := strings.Cut(r.unread, "\n")
	r.unread, r.line = rest, r.line+1
	switch {
	case !isWhole:
		r.fault = fmt.Errorf("the file is cut short at line %d, in %s", r.line, r.subject)
	case !isRight(line):
		r.fault = fmt.Errorf("line %d, in %s, is %.200q and should be %q", r.line, r.subject, line, want)
	}
}

// expectHeading reads a heading, and the blank line before all but the first.
func (r *textReader) expectHeading(heading string) {
	if r.line > 0 {
		r.expect("")
	}
	r.expect("# " + heading)
}

func (r *textReader) expectPuzzle(puzzle storedPuzzle) {
	r.subject = fmt.Sprintf("puzzle %d", puzzle.Puzzle)
	r.expectHeading(fmt.Sprintf("Puzzle %d: %s", puzzle.Puzzle, puzzle.Title))
}

// expectGrid reads a puzzle's heading and its squares.
func (r *textReader) expectGrid(puzzle storedPuzzle, squares [][]rune) {
	r.expectPuzzle(puzzle)
	var line []byte
	for _, row := range squares {
		line = line[:0]
		for _, letter := range row {
			line = utf8.AppendRune(append(line, ' '), letter)
		}
		r.expect(string(line[1:]))
	}
}

// finish returns the first fault. Any text that is left is one.
func (r *textReader) finish() error {
	if r.fault == nil && r.unread != "" {
		return fmt.Errorf("the file should end at line %d, with %s", r.line, r.subject)
	}
	return r.fault
}

func checkPuzzlesText(text string, lists [][]storedPuzzle) error {
	r := textReader{unread: text}
	for _, puzzle := range slices.Concat(lists...) {
		r.expectGrid(puzzle, puzzle.squares())
	}
	return r.finish()
}

func checkSolutionsText(text string, lists [][]storedPuzzle) error {
	r := textReader{unread: text}
	for _, puzzle := range slices.Concat(lists...) {
		r.expectGrid(puzzle, puzzle.answerSquares())
		r.expect("")
		for _, answer := range puzzle.Words {
			place := fmt.Sprintf("row %d, column %d, %s", answer.Row, answer.Column, answer.Direction)
			r.expectLike(answer.Word+"  "+place, func(line string) bool {
				rest, hasWord := strings.CutPrefix(line, answer.Word+" ")
				return hasWord && strings.TrimLeft(rest, " ") == place
			})
		}
		if puzzle.Message != "" {
			r.expect("Message: " + puzzle.Message)
		}
	}
	return r.finish()
}

func (p parameters) checkWordsText(text string, lists [][]storedPuzzle) error {
	r := textReader{unread: text}
	for i, puzzles := range lists {
		if !p.draws(p.Lists[i]) {
			r.subject = fmt.Sprintf("the list %q", puzzles[0].Title)
			r.expectHeading(puzzles[0].Title)
			r.expectWords(puzzles[0])
			continue
		}
		for _, puzzle := range puzzles {
			r.expectPuzzle(puzzle)
			r.expectWords(puzzle)
		}
	}
	return r.finish()
}

func (r *textReader) expectWords(puzzle storedPuzzle) {
	for _, answer := range puzzle.Words {
		r.expectLike(answer.Word, func(line string) bool {
			return line == answer.Word || line == `"`+strings.ReplaceAll(answer.Word, `"`, `""`)+`"`
		})
	}
}

// squares returns the grid's letters, row by row.
func (p storedPuzzle) squares() [][]rune {
	squares := make([][]rune, len(p.Grid))
	for i, row := range p.Grid {
		squares[i] = []rune(row)
	}
	return squares
}

// answerSquares is squares with a dot for each letter that no answer uses.
func (p storedPuzzle) answerSquares() [][]rune {
	squares := p.squares()
	for _, row := range squares {
		for i := range row {
			row[i] = '.'
		}
	}
	for _, answer := range p.Words {
		for i, letter := range []rune(answer.Letters) {
			at := answer.square(i)
			squares[at.row-1][at.column-1] = letter
		}
	}
	return squares
}
