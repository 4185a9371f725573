package command

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// solveCommand is "puzzle solve boards".
type solveCommand struct {
	Pack  string     `arg:"" optional:"" help:"A level pack, or a folder of levels. Its stored solutions are not looked at."`
	Units pack.Units `enum:"halves,tiles" default:"halves" help:"What the pack's coordinates count: half tiles or whole ones."`

	Rule  *mahjong.Rule     `enum:"tray,classic" placeholder:"tray" help:"tray, or classic: no tray, and a whole set free at once."`
	Match *int              `placeholder:"2" help:"Tiles in a set: 2 or 3."`
	Free  *mahjong.Blocking `enum:"sides,cover" placeholder:"sides" help:"sides, where a free tile needs an open side, or cover, where only a tile above blocks."`
	Slots *int              `placeholder:"2" help:"Most tray slots that an order may use, counting the arriving tile. With --match 3 the default is 3."`
	Tray  *int              `placeholder:"N" help:"The player's slots, which only limit --slots."`

	Steps  int         `default:"1000000" help:"Most steps for one board. A board that needs more is undecided."`
	Random int         `placeholder:"N" help:"Solve N random deals of the Turtle, in place of a pack."`
	Seed   engine.Seed `placeholder:"TEXT" help:"Seed of the random deals. A constant by default."`
	JSON   bool        `name:"json" help:"Print a line of JSON for each board, with its solution."`
}

func (*solveCommand) Help() string {
	return `Prints each board's verdict: solved, unsolvable, undecided or invalid. Every solution is replayed by an independent checker first. The exit status is 1 only if a board is invalid; to stop a release, use "producer levels --pack".

A pack is solved by the rules that it records, unless flags change them.

Examples:

	puzzle solve boards release.jsonl --slots 4 --json
	puzzle solve boards --random 1000 --rule classic
	puzzle solve boards levels.json --match 3 --free cover --slots 7`
}

func (c *solveCommand) Run(ctx context.Context, streams cli.Streams) error {
	request := levels.SolveRequest{
		Pack: c.Pack, Units: c.Units, Random: c.Random, Seed: c.Seed, Steps: c.Steps,
		Game: levels.Game{Match: c.Match, Tray: c.Tray, Slots: c.Slots, Rule: c.Rule, Free: c.Free},
	}
	counts, warnings, err := request.Solve(ctx, userfile.Disk, func(a levels.Answer) error { return c.print(streams.Out, a) })
	cli.Warn(ctx, warnings)
	if err == nil && !c.JSON {
		_, err = fmt.Fprintf(streams.Out, "%s: %s. Lost from the start: %.2f%%.\n",
			phrase.Counted(counts.Total(), "board"), counts, 100*float64(counts[mahjong.Unsolvable])/float64(counts.Total()))
	}
	if invalid := counts[mahjong.Invalid]; err == nil && invalid > 0 {
		return fmt.Errorf("%s has %s", c.Pack, phrase.Counted(invalid, "invalid board"))
	}
	return err
}

func (c *solveCommand) print(out io.Writer, a levels.Answer) (err error) {
	switch {
	case c.JSON:
		err = json.NewEncoder(out).Encode(a)
	case c.Random == 0:
		_, err = fmt.Fprintln(out, strings.TrimSuffix(fmt.Sprintf("level %d: %s: %s", a.Level, a.Verdict, a.Reason), ": "))
	}
	return err
}
