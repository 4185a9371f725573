package producercmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/userfile"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/cli/orderfile"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// An orderCommand is a kind's own flags, and those that every kind has.
type orderCommand struct {
	Options options.Set       `embed:""`
	Common  app.CommonOptions `embed:"" group:"Any order"`
	File    orderfile.Flag    `group:"Any order" placeholder:"FILE" help:"Take options from this YAML file. The command line wins over it."`
	Detach  bool              `group:"Any order" help:"With --nats, return as soon as the order is accepted."`
	Local   localFlags        `embed:"" group:"Storage and work, without --nats"`

	help string
}

func (c *orderCommand) Help() string { return c.help }

func (c *orderCommand) Run(ctx context.Context, parsed *kong.Context, streams cli.Streams, conn *connection) error {
	if err := c.Local.check(parsed, conn); err != nil {
		return err
	}
	if c.Detach && !conn.remote() {
		return problem.BadInput(problem.Invalid("detach", "{detach} needs {nats}, since without it this process does the work"))
	}
	draft, err := app.NewDraft(ctx, c.Options, c.Common, userfile.Disk)
	if cli.Warn(ctx, draft.Warnings); err != nil {
		return err
	}
	pipeline, err := conn.dialOrStart(ctx, c.Local)
	if err != nil {
		return err
	}
	defer pipeline.Close()
	draft, err = pipeline.Complete(ctx, draft)
	if cli.Warn(ctx, draft.Warnings); err != nil {
		return err
	}

	name, began := draft.Order().Name, time.Now()
	again, retry := sameCommand(os.Args, c.Common.Name == nil, draft.Name), retryCommandLine(name, conn, c.Local)
	status, err := pipeline.Place(ctx, draft)
	for _, warning := range status.Warnings {
		zerolog.Ctx(ctx).Warn().Msg(oneLine(warning))
	}
	switch {
	case errors.Is(err, cli.ErrInterrupted):
		return stopped(name, err, conn, again)
	case err != nil:
		return err
	case status.State != orders.Running:
		return printOutcome(streams.Out, status, 0, retry)
	case c.Detach:
		return announce(streams, status, "is accepted", conn)
	}
	if status, err = follow(ctx, pipeline, status, streams.Err); err != nil {
		return stopped(name, err, conn, again)
	}
	return printOutcome(streams.Out, status, time.Since(began), retry)
}

// stopped says what became of an order that the producer no longer follows.
func stopped(name jobs.Name, cause error, conn *connection, again string) error {
	if conn.remote() {
		return fmt.Errorf("%w; once accepted, order %s goes on without this producer. To follow it again, run:\n  %s", cause, name, again)
	}
	return fmt.Errorf("%w; order %s keeps what it has stored. To resume it, run:\n  %s", cause, name, again)
}

func announce(streams cli.Streams, status wire.Status, what string, conn *connection) error {
	_, err := fmt.Fprintf(streams.Out, "Order %s %s.\nFiles: %s\nStatus: %s\n", status.Order, what, status.Location, manageCommandLine("status", status.Order, conn))
	return err
}
