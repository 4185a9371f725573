// Package command is mahjong levels on the command line.
package command

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// Commands returns what levels add to the programs.
func Commands() cli.KindCommands {
	return cli.KindCommands{
		Options:          new(levels.Options),
		Summary:          "Make or take mahjong levels, and prove that each can be cleared.",
		Help:             orderHelp,
		Tools:            kong.Plugins{new(tools)},
		Solvers:          kong.Plugins{new(solvers)},
		DescribeFindings: cli.Describer(describeFindings),
	}
}

const orderHelp = `A level is solved when an order that keeps within --slots passes an independent check, and a virtual player clears it with the whole tray. Any other verdict, or a finding named in --fail-on, makes the exit status 1. The sweep leaves pack.jsonl, levels.csv, outliers.csv, junit.xml and report.pdf. Without --seed the levels are the same on every run.

Examples:

	producer levels --range 1-1500 --order monday
	producer levels --range 1-1500 --layouts designs/ --compare monday
	producer levels --match 3 --free cover --plan curve.csv --box 7x9x5
	producer levels --pack release.jsonl --fail-on duplicate,outlying
	producer levels --pack Levels/ --units tiles --redeal failed --pack-format objects`

type tools struct {
	Layouts layoutsCommand `cmd:"" group:"Mahjong levels" help:"List the mahjong skeletons in a layout file."`
	Boards  boardsCommand  `cmd:"" group:"Mahjong levels" help:"Draw the boards of a sweep as SVG."`
	Play    playCommand    `cmd:"" group:"Mahjong levels" help:"Play a mahjong level in the terminal."`
}

type solvers struct {
	Boards solveCommand `cmd:"" help:"Solve mahjong boards under the tray rule or the classic rule."`
}

func describeFindings(findings levels.Findings) string {
	var text strings.Builder
	for _, f := range findings {
		solution := "two-slot solution"
		if f.Rules != (mahjong.Rules{}) {
			solution = "solution"
			fmt.Fprintf(&text, "%s is played with %v.\n", f.Order, f.Rules)
		}
		fmt.Fprintf(&text, "%s: %s (%s); %s replayed\n",
			f.Order, phrase.Counted(f.Verdicts.Total(), "level"), f.Verdicts, phrase.Counted(f.Replayed, solution))
		if len(f.ReadBack) > 0 {
			fmt.Fprintf(&text, "Files: %s read back; they show those levels.\n", strings.Join(f.ReadBack, ", "))
		}
		if f.LackedPlan {
			text.WriteString("Its inputs are not beside its folder, so its targets were not compared with the plan.\n")
		}
		if f.LackedEarlier {
			text.WriteString("Its inputs are not beside its folder, so the earlier sweep was taken to be as changes.csv says.\n")
		}
	}
	return text.String()
}
