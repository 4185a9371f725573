// Package daemon is the programs "worker", "collector" and "console": their flags, and
// how they start and stop.
package daemon

import (
	"context"
	"errors"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/pipeline/health"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/problem"
)

// roleFlags are those that both roles have.
type roleFlags struct {
	Listen string        `placeholder:"ADDR" help:"Serve /healthz, /readyz and /metrics here, as in :8080. Without it no port is opened."`
	NATS   cli.NATSFlags `embed:"" group:"NATS"`
}

// check returns an error unless the flags name a server.
func (f roleFlags) check() error {
	if f.NATS.URL == "" {
		return errors.New("--nats is missing; give the server, as in --nats nats://localhost:4222")
	}
	return nil
}

// A role works until its context ends.
type role func(context.Context, *queue.Conn, *health.Server) error

// run waits for NATS and runs a role until ctx ends, which is no error, or until
// NATS refuses the credentials.
func run(ctx context.Context, name string, flags roleFlags, work role) error {
	server, err := health.Start(ctx, flags.Listen)
	if err != nil {
		return problem.BadInput(err)
	}
	defer server.Close()

	server.SetReadiness(func() error { return errors.New("NATS is not connected") })
	conn, err := queue.ConnectWithRetry(ctx, flags.NATS.Config(name))
	if err == nil {
		defer conn.Close()
		connected, cancel := conn.While(ctx)
		defer cancel()
		if err = work(connected, conn, server); err == nil {
			err = context.Cause(connected)
		}
	} else {
		err = problem.BadInput(err)
	}
	return unlessStopped(ctx, err)
}

// unlessStopped drops the error of a program that was told to stop.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() == nil {
		return err
	}
	zerolog.Ctx(ctx).Info().Msg("stopped")
	return nil
}
