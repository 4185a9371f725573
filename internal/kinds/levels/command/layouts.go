package command

import (
	"context"
	"fmt"
	"strings"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
)

// layoutsCommand is "puzzle layouts".
type layoutsCommand struct {
	Files []string    `arg:"" optional:"" name:"file" help:"Layout files, or folders of them. Without any, the built-in skeletons."`
	Game  levels.Game `embed:"" group:"Rules"`
}

func (*layoutsCommand) Help() string {
	return `Prints a line for each skeleton: its name, a tab and its number of tiles. It reads KMahjongg, Kyodai, xmahjongg, GNOME Mahjongg and mah files, and exits with 2 for one that no level could be dealt on under the rules.

Examples:

	puzzle layouts designs/castle.layout
	puzzle layouts designs/ --match 3`
}

func (c *layoutsCommand) Run(ctx context.Context, streams cli.Streams) error {
	rules, err := c.Game.Rules(nil, nil)
	if err != nil {
		return problem.BadInput(err)
	}
	skeletons := rules.Skeletons()
	if len(c.Files) > 0 {
		read, warnings, err := skeletonfile.ReadAll(userfile.Disk, c.Files, rules)
		if cli.Warn(ctx, warnings); err != nil {
			return problem.BadInput(err)
		}
		skeletons = read
	}
	var list strings.Builder
	for _, s := range skeletons {
		fmt.Fprintf(&list, "%s\t%d\n", s.Name(), s.Len())
	}
	_, err = fmt.Fprint(streams.Out, &list)
	return err
}
