package levels

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/terminal"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// playCommand is "puzzle play".
type playCommand struct {
	Level   *int        `placeholder:"N" help:"The level to play. By default the first."`
	Pack    *string     `placeholder:"FILE" help:"Take the level from this pack."`
	Layouts []string    `sep:"none" placeholder:"PATH" help:"Deal on these skeletons, as a sweep with the same --layouts does."`
	Seed    engine.Seed `placeholder:"TEXT" help:"Deal from this seed, as a sweep with the same --seed does."`
}

func (*playCommand) Help() string {
	return `Type the numbers of the tiles to pick, or hint, undo, shuffle, restart, solve or quit, and press Enter. Commands may also come from a pipe.

Examples:

	puzzle play --level 700
	puzzle play --pack out/monday/pack.jsonl --level 12`
}

func (c *playCommand) Run(ctx context.Context, console cli.Console) error {
	seed := cmp.Or(c.Seed, defaultSeed)
	level, err := c.find(ctx, seed)
	if err != nil {
		return problem.BadInput(err)
	}
	return terminal.Play(ctx, console, level, seed.Rand("mahjong shuffle", level.Number))
}

func (c *playCommand) find(ctx context.Context, seed engine.Seed) (mahjong.Level, error) {
	number := *cmp.Or(c.Level, new(1))
	if number < 0 || number > pack.MaxNumber || number == 0 && c.Pack == nil {
		return mahjong.Level{}, fmt.Errorf("--level: %d is out of range; use 1 to %d", number, pack.MaxNumber)
	}
	wanted := &span{number, number}
	if c.Pack != nil && c.Level == nil {
		wanted = nil
	}
	inputs, err := readInputs(ctx, c.Pack, c.Layouts)
	if err != nil {
		return mahjong.Level{}, err
	}
	levels, err := newSource(wanted, seed, inputs)
	if err != nil {
		return mahjong.Level{}, err
	}
	level, fault := levels.level(0)
	if level.Board != nil {
		// A wrong stored solution is a good reason to play a board by hand.
		fault = level.Board.Validate()
	}
	if fault != nil {
		return level, fmt.Errorf("level %d is invalid: %w", level.Number, fault)
	}
	return level, nil
}
