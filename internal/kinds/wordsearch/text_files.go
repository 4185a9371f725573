package wordsearch

import (
	"bytes"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render/book"
)

// textFiles returns the text files. Headings are comments, so that a puzzle and
// its list can be given to "puzzle solve words" as they are.
func (p parameters) textFiles(chapters []book.Chapter) map[string][]byte {
	var puzzles, solutions, words bytes.Buffer
	number := 0
	for i, list := range p.Lists {
		if !p.draws(list) {
			writeWords(&words, list.Title, chapters[i].Puzzles[0])
		}
		for _, puzzle := range chapters[i].Puzzles {
			number++
			heading := fmt.Sprintf("Puzzle %d: %s", number, list.Title)
			if p.draws(list) {
				writeWords(&words, heading, puzzle)
			}
			writeHeading(&puzzles, heading)
			writeGrid(&puzzles, puzzle.Grid)

			results := make([]Result, len(puzzle.Words))
			for i, answer := range puzzle.Words {
				results[i] = Result{answer.Word, []wordsearch.Find{{Position: answer.Position}}}
			}
			writeHeading(&solutions, heading)
			Solution{puzzle.Grid, results}.write(&solutions)
			if list.Message != "" {
				solutions.WriteString("Message: " + list.Message + "\n")
			}
			if number == 1 {
				growForMore(&puzzles, p.Count)
				growForMore(&solutions, p.Count)
			}
		}
	}
	return map[string][]byte{puzzlesFile: puzzles.Bytes(), solutionsFile: solutions.Bytes(), wordsFile: words.Bytes()}
}

// growForMore makes room in a file that holds one puzzle for some number like it.
func growForMore(file *bytes.Buffer, count int) { file.Grow(file.Len() * count * 21 / 20) }

func writeWords(out *bytes.Buffer, heading string, puzzle wordsearch.Puzzle) {
	writeHeading(out, heading)
	for _, answer := range puzzle.Words {
		out.WriteString(wordlist.Quote(answer.Text) + "\n")
	}
}

func writeHeading(out *bytes.Buffer, heading string) {
	if out.Len() > 0 {
		out.WriteByte('\n')
	}
	out.WriteString("# " + heading + "\n")
}

func writeGrid(out *bytes.Buffer, grid []string) {
	for _, row := range grid {
		for i, letter := range row {
			if i > 0 {
				out.WriteByte(' ')
			}
			out.WriteRune(letter)
		}
		out.WriteByte('\n')
	}
}
