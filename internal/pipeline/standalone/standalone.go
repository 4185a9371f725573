// Package standalone runs NATS, a collector and a worker inside one process. They
// are the same code as the separate programs, and talk over real JetStream.
package standalone

import (
	"context"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
)

// Config holds what the roles need.
type Config struct {
	Kinds catalogue.Catalogue
	Store store.Store
	// Workers is how many jobs run at once.
	Workers int
	// Notation words the options in errors that leave the process as text.
	Notation problem.Notation
	// Daemon is for a process that outlives its orders. It resumes every unfinished
	// one, and waits out full storage, as a separate collector does.
	Daemon bool
	// Version is shown to operators, and Metrics may be nil.
	Version string
	Metrics prometheus.Registerer
}

// Start returns a connection for a producer, and a function that stops everything
// and waits for it.
func Start(ctx context.Context, cfg Config) (_ *queue.Conn, stop func(), _ error) {
	conn, err := queue.Embed(ctx)
	if err != nil {
		return nil, nil, err
	}
	conn.KeepBodiesLocal()
	// After an interrupt the roles run on, so that the producer can still ask for
	// the order's status.
	rolesCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var roles sync.WaitGroup
	stop = func() {
		cancel()
		roles.Wait()
		conn.Close()
	}

	c := collector.New(collector.Config{Kinds: cfg.Kinds, Store: cfg.Store, Embedded: !cfg.Daemon, Notation: cfg.Notation, Metrics: cfg.Metrics})
	roles.Go(func() { c.Run(rolesCtx, conn) })
	select {
	case <-c.Activated():
	case <-ctx.Done():
		stop()
		return nil, nil, context.Cause(ctx)
	}

	// The collector's line for each batch says enough.
	log := *zerolog.Ctx(ctx)
	if log.GetLevel() == zerolog.InfoLevel {
		log = log.Level(zerolog.WarnLevel)
	}
	roles.Go(func() {
		worker.Run(log.WithContext(rolesCtx), conn, worker.Config{
			Kinds: cfg.Kinds, Concurrency: cfg.Workers, Notation: cfg.Notation, Version: cfg.Version, Metrics: cfg.Metrics,
		})
	})
	return conn, stop, nil
}
