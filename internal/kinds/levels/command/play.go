package command

import (
	"context"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/command/terminal"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine"
)

// playCommand is "puzzle play".
type playCommand struct {
	Level   *int        `placeholder:"N" help:"The level to play. By default the first."`
	Pack    []string    `sep:"none" placeholder:"FILE" help:"Take the level from this pack."`
	Layouts []string    `sep:"none" placeholder:"PATH" help:"Deal on these skeletons, as a sweep with the same --layouts does."`
	Seed    engine.Seed `placeholder:"TEXT" help:"Deal from this seed, as a sweep with the same --seed does."`
}

func (*playCommand) Help() string {
	return `Type the numbers of the tiles to pick, or hint, undo, shuffle, restart, solve or quit, and press Enter. Commands may also come from a pipe.

Examples:

	puzzle play --level 700
	puzzle play --pack out/monday/pack.jsonl --level 12`
}

func (c *playCommand) Run(ctx context.Context, streams cli.Streams) error {
	choice := levels.Choice(*c)
	level, warnings, err := choice.Find(userfile.Disk)
	if cli.Warn(ctx, warnings); err != nil {
		return problem.BadInput(err)
	}
	return terminal.Play(ctx, streams, level, choice.Shuffler(level))
}
