package command

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile"
)

// oddsCommand is "puzzle odds".
type oddsCommand struct {
	OrderDir string   `arg:"" help:"The order's folder, OUT/ORDER."`
	Cards    []string `sep:"none" placeholder:"1-3600" help:"The cards in play, by their printed numbers. All by default."`
	Serials  []string `sep:"none" placeholder:"1-600" help:"The pieces or books in play, by their printed serials."`
	Game     int      `default:"1" help:"Which game of a book is played."`
	Pattern  []string `sep:"none" placeholder:"NAME|FILE" help:"A prize, as for a claim. May be repeated. By default the game's usual prizes."`
	Draws    int      `default:"20000" help:"Games to simulate."`
	JSON     bool     `name:"json" help:"Print the odds as JSON."`
}

func (*oddsCommand) Help() string {
	return `It simulates games on the cards in play. A prize is shared when several cards win it on one call. To set a jackpot, read off the chance that it is won within a number of calls.

Examples:

	puzzle odds out/friday --cards 1-3600
	puzzle odds out/charity --serials 1-200 --game 10 --pattern blackout`
}

func (c *oddsCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	order, err := tirada.OpenOrder(ctx, c.OrderDir)
	if err != nil {
		return err
	}
	odds, err := order.Odds(ctx, userfile.Disk, bingo.OddsQuery{
		Cards: strings.Join(c.Cards, ","), Serials: strings.Join(c.Serials, ","), Game: c.Game, Patterns: c.Pattern, Draws: c.Draws,
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(streams.Out).Encode(odds.Prizes)
	}
	return writeOdds(streams.Out, odds)
}

func writeOdds(out io.Writer, odds bingo.Odds) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', tabwriter.AlignRight)
	cards := phrase.CountedGrouped(odds.Cards, "card")
	if odds.Game > 0 {
		cards += fmt.Sprint(" of game ", odds.Game)
	}
	fmt.Fprintf(w, "%s in play, and %s.\n\n", cards, phrase.CountedGrouped(odds.Draws, "simulated game"))
	row := func(label string, cell func(prize.Odds) string) {
		for _, p := range odds.Prizes {
			label += "\t" + cell(p)
		}
		fmt.Fprintln(w, label+"\t")
	}
	row("Prize", func(p prize.Odds) string { return p.Prize })
	row("Mean calls", func(p prize.Odds) string { return fmt.Sprintf("%.1f", p.MeanCalls) })
	row("Shared", func(p prize.Odds) string { return fmt.Sprintf("%.1f%%", 100*p.Shared) })
	fmt.Fprintln(w)
	row("Won by call", func(p prize.Odds) string { return p.Prize })
	for call := 1; call <= len(odds.Prizes[0].ByCall); call++ {
		if slices.ContainsFunc(odds.Prizes, func(p prize.Odds) bool { return describeChance(p, call) != "" }) {
			row(fmt.Sprint(call), func(p prize.Odds) string { return describeChance(p, call) })
		}
	}
	fmt.Fprintf(w, "\nA figure near 50%% may be off by %.1f points. Calls with no figure came up in no simulated game, but can.\n", 100/math.Sqrt(float64(odds.Draws)))
	return w.Flush()
}

// describeChance returns "" before the earliest win and after the latest.
func describeChance(p prize.Odds, call int) string {
	switch chance := p.Within(call); {
	case chance == 0 || slices.Max(p.ByCall[call-1:]) == 0:
		return ""
	case chance < 0.01:
		return fmt.Sprint("1 in ", phrase.Grouped(int(math.Round(1/chance))))
	default:
		return fmt.Sprintf("%.1f%%", 100*chance)
	}
}
