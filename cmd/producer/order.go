package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/cli/orderfile"
	"github.com/tirada/tirada/internal/kinds/adapter"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// An orderCommand is a kind's own flags, and those that every kind has.
type orderCommand struct {
	Flags adapter.OrderCommand `embed:""`

	Name   *jobs.Name     `name:"order" group:"Any order" placeholder:"ID" help:"The order's name. Give it again to resume the order. The default is a fresh one."`
	Seed   *engine.Seed   `group:"Any order" placeholder:"TEXT" help:"The same seed gives the same puzzles. It is recorded with the order."`
	File   orderfile.Flag `group:"Any order" placeholder:"FILE" help:"Take options from this YAML file. The command line wins over it."`
	Window *orders.Window `group:"Any order" placeholder:"N" help:"Batches in flight at once. The default is 256, or without --nats 4 for each worker."`
	Detach bool           `group:"Any order" help:"With --nats, return as soon as the order is accepted."`
	Local  local          `embed:"" group:"Without --nats"`

	kind jobs.Kind
}

func (c *orderCommand) Help() string { return c.Flags.Help() }

func (c *orderCommand) Run(ctx context.Context, parsed *kong.Context, console cli.Console, l *link) error {
	choices, err := c.choices(parsed, l)
	if err != nil {
		return problem.BadInput(err)
	}
	draft, err := c.Flags.Draft(ctx)
	if err != nil {
		return problem.BadInput(err)
	}
	submission, err := producer.Compose(c.kind, draft, choices)
	if err != nil {
		return problem.BadInput(err)
	}
	name, again := submission.Order.Name, sameCommand(os.Args, c.Name == nil, choices.Name)

	return l.reach(ctx, c.Local, func(ctx context.Context, client producer.Producer) error {
		began := time.Now()
		status, err := client.Submit(ctx, submission)
		switch {
		case errors.Is(err, cli.ErrInterrupted):
			return stopped(name, err, l, again)
		case err != nil:
			return err
		case status.State != orders.Running:
			return producer.Conclude(console.Out, status, 0, retryCommandLine(name, l, c.Local))
		case c.Detach:
			return announce(console, status, "is accepted", l)
		}
		if status, err = client.Watch(ctx, status, console.Err); err != nil {
			return stopped(name, err, l, again)
		}
		return producer.Conclude(console.Out, status, time.Since(began), retryCommandLine(name, l, c.Local))
	})
}

func (c *orderCommand) choices(parsed *kong.Context, l *link) (producer.Choices, error) {
	if err := c.Local.check(parsed, l); err != nil {
		return producer.Choices{}, err
	}
	if c.Detach && !l.remote() {
		return producer.Choices{}, errors.New("--detach needs --nats, since without it this process does the work")
	}
	choices := producer.Choices{Name: producer.FreshName(c.kind.Name()), Window: orders.DefaultWindow}
	if !l.remote() {
		// Whatever is in flight is in this process's memory.
		choices.Window = min(orders.Window(4*c.Local.workers()), orders.MaxWindow)
	}
	if c.Name != nil {
		choices.Name = *c.Name
	}
	if c.Window != nil {
		choices.Window = *c.Window
	}
	if c.Seed != nil {
		// An unset shell variable must not turn a repeatable order into a random one.
		if choices.Seed = *c.Seed; choices.Seed == "" {
			return choices, errors.New("--seed is empty; give some text, or leave it out")
		}
	}
	return choices, nil
}

// stopped says what became of an order that the producer no longer follows.
func stopped(name jobs.Name, cause error, l *link, again string) error {
	if l.remote() {
		return fmt.Errorf("%w; once accepted, order %s goes on without this producer. To follow it again, run:\n  %s", cause, name, again)
	}
	return fmt.Errorf("%w; order %s keeps what it has stored. To resume it, run:\n  %s", cause, name, again)
}

func announce(console cli.Console, status wire.Status, what string, l *link) error {
	_, err := fmt.Fprintf(console.Out, "Order %s %s.\nFiles: %s\nStatus: %s\n", status.Order, what, status.Location, manageCommandLine("status", status.Order, l))
	return err
}
