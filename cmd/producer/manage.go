package main

import (
	"context"
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

type statusCommand struct {
	Order jobs.Name `arg:"" optional:"" help:"The order. Without it: all running orders, and the last 100 that ended."`
	JSON  bool      `help:"Print an object for one order, or an array of them."`
}

func (*statusCommand) Help() string {
	return "Example:\n\n\tproducer status spring --json --nats nats://localhost:4222"
}

func (c *statusCommand) Run(ctx context.Context, console cli.Console, l *link) error {
	return l.dial(ctx, func(ctx context.Context, client producer.Producer) error {
		if c.Order == "" {
			return c.list(ctx, console, client)
		}
		switch status, err := client.Show(ctx, c.Order); {
		case err != nil:
			return err
		case c.JSON:
			return producer.PrintJSON(console.Out, status)
		default:
			return producer.PrintTable(console.Out, status)
		}
	})
}

func (c *statusCommand) list(ctx context.Context, console cli.Console, client producer.Producer) error {
	switch orders, err := client.List(ctx); {
	case err != nil:
		return err
	case c.JSON:
		return producer.PrintJSON(console.Out, append([]wire.Status{}, orders...))
	default:
		return producer.PrintTable(console.Out, orders...)
	}
}

type cancelCommand struct {
	Order jobs.Name `arg:"" help:"The order."`
}

func (*cancelCommand) Help() string {
	return "Cards that the order has admitted stay taken in its registry.\n\nExample:\n\n\tproducer cancel spring --nats nats://localhost:4222"
}

func (c *cancelCommand) Run(ctx context.Context, console cli.Console, l *link) error {
	return l.dial(ctx, func(ctx context.Context, client producer.Producer) error {
		status, err := client.Cancel(ctx, c.Order)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(console.Out, "Order %s is %s.\n", status.Order, status.State)
		return err
	})
}

type retryCommand struct {
	Order jobs.Name `arg:"" help:"The order."`
	Wait  bool      `help:"With --nats, follow the order to its end. Without --nats the producer always does."`
	Local local     `embed:"" group:"Without --nats"`
}

func (*retryCommand) Help() string {
	return "It needs neither the order's options nor its files, which are stored with it.\n\nExamples:\n\n" +
		"\tproducer retry spring --nats nats://localhost:4222\n\tproducer retry spring --out out"
}

func (c *retryCommand) Run(ctx context.Context, parsed *kong.Context, console cli.Console, l *link) error {
	if err := c.Local.check(parsed, l); err != nil {
		return problem.BadInput(err)
	}
	again := retryCommandLine(c.Order, l, c.Local)
	return l.reach(ctx, c.Local, func(ctx context.Context, client producer.Producer) error {
		began := time.Now()
		status, err := client.Retry(ctx, c.Order)
		switch {
		case err != nil:
			return err
		case status.State != orders.Running:
			return producer.Conclude(console.Out, status, 0, again)
		case l.remote() && !c.Wait:
			return announce(console, status, "is running", l)
		}
		if status, err = client.Watch(ctx, status, console.Err); err != nil {
			return stopped(c.Order, err, l, again)
		}
		return producer.Conclude(console.Out, status, time.Since(began), again)
	})
}
