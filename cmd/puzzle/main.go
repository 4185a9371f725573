// Command puzzle holds the tools that need no queue.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/audit"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

const help = `Check and use stored orders, and solve puzzles. ORDER_DIR is OUT/ORDER, in a folder or in S3.

Example:

	puzzle audit out/spring`

type commands struct {
	Audit auditCommand `cmd:"" help:"Check orders from their stored files alone."`
	Tools kong.Plugins `embed:""`
	Solve solveCommand `cmd:"" help:"Solve anyone's puzzles."`

	S3 cli.S3Flags `embed:"" group:"S3"`
}

type solveCommand struct{ kong.Plugins }

func (*solveCommand) Help() string {
	return "Examples:\n\n\tpuzzle solve words grid.txt list.txt\n\tpuzzle solve boards pack.jsonl --rule classic"
}

func main() {
	var root commands
	for _, kind := range kinds.Adapters() {
		root.Tools = append(root.Tools, kind.Tools...)
		root.Solve.Plugins = append(root.Solve.Plugins, kind.Solvers...)
	}
	options := []kong.Option{kong.Bind(orders.Opener(root.open))}
	cli.Main(cli.Program{Name: "puzzle", Help: help, Quiet: true, Options: options}, &root)
}

func (c *commands) open(ctx context.Context, orderDir string) (*orders.Order, error) {
	parent, name, err := store.SplitLocation(orderDir)
	if err != nil {
		return nil, problem.BadInput(err)
	}
	s, err := c.S3.Open(parent)
	if err != nil {
		return nil, err
	}
	order, err := orders.Open(ctx, s, store.Key(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, problem.BadInput(fmt.Errorf("%s has no %s; give the folder of one order, as in out/spring", orderDir, jobs.OrderFile))
	case errors.Is(err, orders.ErrDamaged):
		return nil, err
	case err != nil:
		return nil, problem.BadInput(err)
	}
	if _, err := kinds.Catalogue().Find(order.Order); err != nil {
		return nil, problem.BadInput(fmt.Errorf("%s: %w", orderDir, err))
	}
	return order, nil
}

type auditCommand struct {
	Orders []string `arg:"" name:"order_dir" help:"OUT/ORDER, in a folder or in S3."`
}

func (*auditCommand) Help() string {
	return `It checks every checksum, every rule, the numbering and the uniqueness, with code that shares no logic with the generators. Several orders are also checked against each other. It exits with 1 if it finds a fault.

Examples:

	puzzle audit out/spring
	puzzle audit out/spring out/summer`
}

func (c *auditCommand) Run(ctx context.Context, console cli.Console, open orders.Opener) error {
	orders := make([]*orders.Order, len(c.Orders))
	for i, dir := range c.Orders {
		var err error
		if orders[i], err = open(ctx, dir); err != nil {
			return err
		}
	}
	return audit.Run(ctx, kinds.Adapters(), orders, console.Out)
}
