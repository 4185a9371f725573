package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
)

// boardsCommand is "puzzle boards".
type boardsCommand struct {
	OrderDir string          `arg:"" help:"The sweep's folder, OUT/ORDER."`
	Range    *options.Ranges `placeholder:"1-100,700" help:"The levels to draw. By default all."`
	Output   string          `short:"o" required:"" placeholder:"DIR" help:"The folder to write to. It is made if need be."`
}

func (*boardsCommand) Help() string {
	return `Writes a file for each level, such as level-0007.svg, in place of any with that name.

Example:

	puzzle boards out/monday --range 1-50 -o boards`
}

func (c *boardsCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	if info, err := os.Stat(c.Output); c.Output == "" || err == nil && !info.IsDir() {
		return problem.BadInput(problem.Invalid("output", "%q is not a folder; name one, such as boards", c.Output))
	}
	order, err := tirada.OpenOrder(ctx, c.OrderDir)
	if err != nil {
		return err
	}
	drawn := 0
	warnings, err := order.DrawBoards(ctx, *cmp.Or(c.Range, new(options.Ranges)), func(d levels.Drawing) error {
		drawn++
		return problem.In("output", c.write(d))
	})
	if cli.Warn(ctx, warnings); err != nil {
		return err
	}
	_, err = fmt.Fprintf(streams.Out, "Drew %s of sweep %s in %s.\n", phrase.Counted(drawn, "board"), order.Name(), c.Output)
	return err
}

func (c *boardsCommand) write(d levels.Drawing) error {
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Output, fmt.Sprintf("level-%04d.svg", d.Level)), d.SVG, 0o666)
}
