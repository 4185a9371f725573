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
	Level *int        `placeholder:"N" help:"The level to play. By default the first."`
	Seed  engine.Seed `placeholder:"TEXT" help:"Deal from this seed, as a sweep with the same --seed does."`
	// With the options of a sweep, the level is that sweep's.
	Options levels.LevelOptions `embed:""`
}

func (*playCommand) Help() string {
	return `Type the numbers of the tiles to pick, or hint, undo, shuffle, restart, solve or quit, and press Enter. Commands may also come from a pipe.

With a sweep's options, the level is that sweep's. A pack's level is played by the rules that it records, unless flags change them.

Examples:

	puzzle play --level 700
	puzzle play --match 3 --free cover --box 7x9x5
	puzzle play --pack out/monday/pack.jsonl --level 12`
}

func (c *playCommand) Run(ctx context.Context, streams cli.Streams) error {
	choice := levels.Choice{Level: c.Level, Options: c.Options, Seed: c.Seed}
	level, warnings, err := choice.Find(userfile.Disk)
	if cli.Warn(ctx, warnings); err != nil {
		return problem.BadInput(err)
	}
	return terminal.Play(ctx, streams, level, choice.Shuffler(level))
}
