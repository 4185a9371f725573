package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/standalone"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
)

// link holds the flags that say how to reach a collector over NATS.
type link struct {
	NATS    cli.NATSFlags `embed:""`
	Timeout time.Duration `default:"30s" help:"How long to wait for a collector to answer. Once an order is accepted, the producer waits for ever."`
}

// local holds the flags for doing the work in this process.
type local struct {
	Out     string      `default:"out" placeholder:"DIR|s3://bucket/prefix" help:"Where orders are stored. The default is ${default}."`
	Workers *int        `placeholder:"N" help:"Jobs to run at once. The default is one for each core."`
	S3      cli.S3Flags `embed:""`
}

// A conversation is what a command does once it can reach a collector.
type conversation func(context.Context, producer.Producer) error

func (l *link) remote() bool { return l.NATS.URL != "" }

// dial holds a conversation over NATS.
func (l *link) dial(ctx context.Context, talk conversation) error {
	if !l.remote() {
		return problem.BadInput(errors.New("--nats is missing; give the server that the collector uses, as in --nats nats://localhost:4222"))
	}
	if l.Timeout <= 0 {
		return problem.BadInput(fmt.Errorf("--timeout is %v; give a time such as 30s", l.Timeout))
	}
	conn, err := queue.Connect(ctx, l.NATS.Config("producer"))
	if err != nil {
		return problem.BadInput(err)
	}
	defer conn.Close()
	ctx, cancel := conn.While(ctx)
	defer cancel()
	return talk(ctx, producer.Producer{Conn: conn, Patience: l.Timeout})
}

// reach is dial if there is a server, and otherwise starts the roles here.
func (l *link) reach(ctx context.Context, here local, talk conversation) error {
	if l.remote() {
		return l.dial(ctx, talk)
	}
	out, err := here.S3.Open(here.Out)
	if err != nil {
		return err
	}
	if err := store.Probe(ctx, out); errors.Is(err, store.ErrFull) {
		return fmt.Errorf("--out: %w", err)
	} else if err != nil {
		return problem.BadInput(fmt.Errorf("--out: %w", err))
	}
	conn, stop, err := standalone.Start(ctx, standalone.Config{Kinds: kinds.Catalogue(), Store: out, Workers: here.workers(), Notation: cli.FlagNotation})
	if err != nil {
		return err
	}
	defer stop()
	return talk(ctx, producer.Producer{Conn: conn, Patience: cmp.Or(max(l.Timeout, 0), time.Second)})
}

func (here local) workers() int {
	if here.Workers == nil {
		return runtime.GOMAXPROCS(0)
	}
	return *here.Workers
}

// check refuses flags that would have no effect, and leave the user looking for
// files in the wrong place. Variables may well be meant for a collector.
func (here local) check(parsed *kong.Context, l *link) error {
	if n := here.workers(); n < 1 || n > worker.MaxConcurrency {
		return fmt.Errorf("--workers is %d; use 1 to %d", n, worker.MaxConcurrency)
	}
	for _, step := range parsed.Path {
		if flag := step.Flag; l.remote() && flag != nil && slices.Contains([]string{"out", "workers", "s3-endpoint", "s3-region", "s3-ca", "s3-iam"}, flag.Name) {
			return fmt.Errorf("--%s has no effect with --nats, where the collector stores the files and separate workers make them; leave one of the two out", flag.Name)
		}
	}
	return nil
}
