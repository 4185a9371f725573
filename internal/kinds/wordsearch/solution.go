package wordsearch

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// A Solution is a grid and where its words are.
type Solution struct {
	Grid    []string
	Results []Result
}

// A Result is every place where a word stands.
type Result struct {
	wordsearch.Word
	Found []wordsearch.Find `json:"found"`
}

// String returns the solution as solutions.txt has it: the grid with a dot for
// each square that no word uses, and then where each word is.
func (s Solution) String() string {
	var out bytes.Buffer
	s.write(&out)
	return out.String()
}

func (s Solution) write(out *bytes.Buffer) {
	squares := make([][]rune, len(s.Grid))
	for i, row := range s.Grid {
		squares[i] = slices.Repeat([]rune{'.'}, len([]rune(row)))
	}
	for _, result := range s.Results {
		for _, find := range result.Found {
			for i, letter := range []rune(result.Letters) {
				at := find.Advance(i)
				squares[at.Row-1][at.Column-1] = letter
			}
		}
	}
	for _, row := range squares {
		writeGrid(out, []string{string(row)})
	}

	out.WriteByte('\n')
	width := 0
	for _, result := range s.Results {
		width = max(width, utf8.RuneCountInString(result.Text))
	}
	for _, result := range s.Results {
		label := result.Text + strings.Repeat(" ", width+2-utf8.RuneCountInString(result.Text))
		if len(result.Found) == 0 {
			out.WriteString(label + "absent\n")
		}
		for _, find := range result.Found {
			out.WriteString(label + "row " + strconv.Itoa(find.Row) + ", column " + strconv.Itoa(find.Column) + ", " + find.Direction.String())
			if find.Inside != "" {
				out.WriteString(" (inside " + find.Inside + ")")
			}
			out.WriteByte('\n')
		}
	}
}
