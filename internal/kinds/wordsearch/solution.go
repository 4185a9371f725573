package wordsearch

import (
	"bytes"
	"fmt"
	"slices"
	"text/tabwriter"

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
	out := new(bytes.Buffer)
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
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, result := range s.Results {
		if len(result.Found) == 0 {
			fmt.Fprintf(table, "%s\tabsent\n", result.Text)
		}
		for _, find := range result.Found {
			fmt.Fprintf(table, "%s\trow %d, column %d, %v", result.Text, find.Row, find.Column, find.Direction)
			if find.Inside != "" {
				fmt.Fprintf(table, " (inside %s)", find.Inside)
			}
			fmt.Fprintln(table)
		}
	}
	_ = table.Flush() // A buffer takes everything.
	return out.String()
}
