// Package command is bingo on the command line.
package command

import (
	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/bingo"
)

// Commands returns what bingo adds to the programs.
func Commands() cli.KindCommands {
	return cli.KindCommands{
		Options:          new(bingo.Options),
		Summary:          "Make bingo cards of 90, 75, 80 or 30 balls as press-ready PDFs.",
		Help:             orderHelp,
		Tools:            kong.Plugins{new(tools)},
		DescribeFindings: cli.Describer(describeFindings),
	}
}

const orderHelp = `Cards of 90 balls come in series of six, which hold 1 to 90 once each. No card repeats in an order, or among the orders of a registry.

Examples:

	producer bingo --series 10000
	producer bingo --balls 75 --cards 9000 --on 6 --games 10 --paper Letter
	producer bingo --series 500 --games 6 --rules uk --title "Friday Night" --proof
	producer bingo --series 6000 --paper SRA3 --series-per-sheet 4 --cut-and-stack --registry hall`

type tools struct {
	Claim   claimCommand   `cmd:"" group:"Bingo" help:"Check a bingo claim against the balls called."`
	Odds    oddsCommand    `cmd:"" group:"Bingo" help:"Say on which call each bingo prize falls, and how often it is shared."`
	Reprint reprintCommand `cmd:"" group:"Bingo" help:"Print bingo sheets again, exactly as they were."`
}
