package command

import (
	"context"
	"fmt"
	"strings"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
)

// solveCommand is "puzzle solve words".
type solveCommand struct {
	Grid string `arg:"" help:"A text or CSV file with a line for each row, with or without spaces between letters."`
	List string `arg:"" help:"The words, as text, CSV or .xlsx."`
	JSON bool   `name:"json" help:"Print an array with each word and where it is found."`

	Reading wordsearch.ReadingOptions `embed:""`
}

func (*solveCommand) Help() string {
	return `It shows the solution, every occurrence of each word, and the words that are absent. Rows and columns count from 1. An absent word is a result, so the exit status is still 0.

Example:

	puzzle solve words examples/grid.txt examples/animals.txt`
}

func (c *solveCommand) Run(ctx context.Context, streams cli.Streams) error {
	solution, warnings, err := wordsearch.Solve(userfile.Disk, c.Grid, c.List, c.Reading)
	if cli.Warn(ctx, warnings); err != nil {
		return problem.BadInput(err)
	}
	if c.JSON {
		return cli.PrintJSON(streams.Out, solution.Results)
	}
	var absent []string
	for _, result := range solution.Results {
		if len(result.Found) == 0 {
			absent = append(absent, result.Text)
		}
	}
	words := len(solution.Results)
	text := fmt.Sprintf("%v\nFound %d of %s.", solution, words-len(absent), phrase.Counted(words, "word"))
	if len(absent) > 0 {
		text += fmt.Sprintf(" Absent: %s.", strings.Join(absent, ", "))
	}
	_, err = fmt.Fprintln(streams.Out, text)
	return err
}
