package producercmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

type statusCommand struct {
	Order  jobs.Name   `arg:"" optional:"" help:"The order. Without it: all running orders, and the last 100 that ended."`
	JSON   bool        `help:"Print an object for one order, or an array of them."`
	Page   wire.Page   `default:"1" placeholder:"N" help:"Which hundred of the ended orders to list. Only the first page has the running ones."`
	Stored storedFlags `embed:"" group:"Storage, without --nats"`
}

func (c *statusCommand) Validate() error {
	switch {
	case c.Page < 1:
		return fmt.Errorf("--page is %d; use 1 or more", c.Page)
	case c.Page > 1 && c.Order != "":
		return errors.New("--page is for the list; leave it out, or the order's name")
	default:
		return nil
	}
}

func (*statusCommand) Help() string {
	return "With --out it reads the stored files and writes nothing. They do not tell the rate, nor whether anything is working on a running order.\n\nExamples:\n\n" +
		"\tproducer status spring --json --nats nats://localhost:4222\n\tproducer status --out out"
}

func (c *statusCommand) Run(ctx context.Context, parsed *kong.Context, streams cli.Streams, conn *connection) error {
	return c.Stored.manage(ctx, parsed, conn, func(manager app.Manager) error {
		if c.Order == "" {
			return c.list(ctx, streams, manager)
		}
		switch status, err := manager.Show(ctx, c.Order); {
		case err != nil:
			return err
		case c.JSON:
			return cli.PrintJSON(streams.Out, status)
		default:
			return printTable(streams.Out, status)
		}
	})
}

func (c *statusCommand) list(ctx context.Context, streams cli.Streams, manager app.Manager) error {
	listing, err := manager.List(ctx, c.Page)
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = cli.PrintJSON(streams.Out, append([]wire.Status{}, listing.Orders...))
	default:
		err = printTable(streams.Out, listing.Orders...)
	}
	if err == nil && listing.Older > 0 {
		_, err = fmt.Fprintf(streams.Err, "Not shown: %s; add --page %d.\n", phrase.Counted(listing.Older, "older order"), c.Page+1)
	}
	return err
}

type cancelCommand struct {
	Order  jobs.Name   `arg:"" help:"The order."`
	Stored storedFlags `embed:"" group:"Storage, without --nats"`
}

func (*cancelCommand) Help() string {
	return "Cards that the order has admitted stay taken in its registry. With --out it needs no collector, and one that is working on the order stops within seconds.\n\nExamples:\n\n" +
		"\tproducer cancel spring --nats nats://localhost:4222\n\tproducer cancel spring --out out"
}

func (c *cancelCommand) Run(ctx context.Context, parsed *kong.Context, streams cli.Streams, conn *connection) error {
	return c.Stored.manage(ctx, parsed, conn, func(manager app.Manager) error {
		status, err := manager.Cancel(ctx, c.Order)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(streams.Out, "Order %s is %s.\n", status.Order, status.State)
		return err
	})
}

type retryCommand struct {
	Order jobs.Name  `arg:"" help:"The order."`
	Wait  bool       `help:"With --nats, follow the order to its end. Without --nats the producer always does."`
	Local localFlags `embed:"" group:"Storage and work, without --nats"`
}

func (*retryCommand) Help() string {
	return "It needs neither the order's options nor its files, which are stored with it.\n\nExamples:\n\n" +
		"\tproducer retry spring --nats nats://localhost:4222\n\tproducer retry spring --out out"
}

func (c *retryCommand) Run(ctx context.Context, parsed *kong.Context, streams cli.Streams, conn *connection) error {
	if err := c.Local.check(parsed, conn); err != nil {
		return err
	}
	again := retryCommandLine(c.Order, conn, c.Local)
	pipeline, err := conn.dialOrStart(ctx, c.Local)
	if err != nil {
		return err
	}
	defer pipeline.Close()
	began := time.Now()
	status, err := pipeline.Retry(ctx, c.Order)
	switch {
	case err != nil:
		return err
	case status.State != orders.Running:
		return printOutcome(streams.Out, status, 0, again)
	case conn.remote() && !c.Wait:
		return announce(streams, status, "is running", conn)
	}
	if status, err = follow(ctx, pipeline, status, streams.Err); err != nil {
		return stopped(c.Order, err, conn, again)
	}
	return printOutcome(streams.Out, status, time.Since(began), again)
}
