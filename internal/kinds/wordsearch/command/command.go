// Package command is word searches on the command line.
package command

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/phrase"
)

// Commands returns what word searches add to the programs.
func Commands() cli.KindCommands {
	return cli.KindCommands{
		Options:          new(wordsearch.Options),
		Summary:          "Make word searches from lists, as a press-ready book with answers.",
		Help:             orderHelp,
		Solvers:          kong.Plugins{new(solvers)},
		DescribeFindings: cli.Describer(describeFindings),
	}
}

const orderHelp = `Every word is placed, and can be found exactly once. A list has a word to a line, or commas or semicolons between words; a table has a column for each theme, with its title on top, or columns titled Word, Clue and Theme. All lists make one book.

Examples:

	producer wordsearch examples/chess-champions.txt --count 50
	producer wordsearch examples/nature.csv --count 10 --paper 6x9in --kdp --title "Out of Doors" --author "Tirada Press"
	producer wordsearch examples/rivers.txt --count 30 --worksheet --list clues --message "Rivers run to the sea"
	producer wordsearch examples/animals.txt --shape cat --lowercase --directions easy
	producer wordsearch examples/animales.txt --lang es --size 12x9 --directions easy`

type solvers struct {
	Words solveCommand `cmd:"" help:"Find the words of a list in a grid."`
}

func describeFindings(findings wordsearch.Findings) string {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "Order %s: solved %s again and found %s, each exactly once, with no blocked word and no grid repeated.\n",
			f.Order, phrase.Counted(f.Puzzles, "puzzle"), phrase.Counted(f.Words, "word"))
		if !f.HadInputs {
			text.WriteString("Its inputs are not beside its folder, so each list was taken from its first puzzle, and only the built-in words were blocked.\n")
		}
		if f.Pages > 0 {
			fmt.Fprintf(&text, "Files: %s and all other files read back; they show those puzzles.\n", phrase.Counted(f.Pages, "page"))
		}
	}
	return text.String()
}
