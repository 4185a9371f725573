package app

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/standalone"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

// A Pipeline takes orders and tells how they stand. Its collector and workers
// may run elsewhere or in this process. It is safe for concurrent use.
type Pipeline struct {
	producer.Producer
	// window is for orders that name none.
	window orders.Window
	close  func()
}

// Connect reaches the pipeline on a NATS server. Each request waits up to timeout
// for a collector.
func Connect(ctx context.Context, nats queue.Config, timeout time.Duration) (*Pipeline, error) {
	if timeout <= 0 {
		return nil, problem.BadInput(problem.Invalid("timeout", "{timeout} is %v; give a time such as 30s", timeout))
	}
	conn, err := queue.Connect(ctx, nats)
	if err != nil {
		return nil, problem.BadInput(err)
	}
	return PipelineOn(conn, timeout), nil
}

// PipelineOn is [Connect] for a connection that is open. Closing the pipeline closes that.
func PipelineOn(conn *queue.Conn, timeout time.Duration) *Pipeline {
	return &Pipeline{producer.Producer{Conn: conn, Timeout: timeout}, orders.DefaultWindow, conn.Close}
}

// CheckWorkers returns an error unless one process can run that many jobs at once.
func CheckWorkers(workers int) error {
	if workers < 1 || workers > worker.MaxConcurrency {
		return problem.BadInput(problem.Invalid("workers", "{workers} is %d; use 1 to %d", workers, worker.MaxConcurrency))
	}
	return nil
}

// Start runs a pipeline in this process, which stores to a folder or an s3://
// location. Each request waits up to timeout for that storage.
func (a App) Start(ctx context.Context, location string, workers int, timeout time.Duration) (*Pipeline, error) {
	out, err := a.OpenStore(location)
	if err != nil {
		return nil, err
	}
	return a.StartWith(ctx, standalone.Config{Store: out, Workers: workers}, timeout)
}

// StartWith is [App.Start] with every setting but the kinds and the notation.
func (a App) StartWith(ctx context.Context, cfg standalone.Config, timeout time.Duration) (*Pipeline, error) {
	if err := CheckWorkers(cfg.Workers); err != nil {
		return nil, err
	}
	if err := a.probe(ctx, cfg.Store, timeout); err != nil {
		return nil, unusableIsBadInput(problem.In("out", err))
	}
	cfg.Kinds, cfg.Notation = a.Kinds.Catalogue(), a.Notation
	conn, stop, err := standalone.Start(ctx, cfg)
	if err != nil {
		return nil, err
	}
	// Whatever is in flight is in this process's memory.
	window := min(orders.Window(4*cfg.Workers), orders.MaxWindow)
	return &Pipeline{producer.Producer{Conn: conn, Timeout: max(timeout, time.Second)}, window, stop}, nil
}

// probe probes a store, and after a fault that may pass tries again until timeout is
// over. A try that is under way is not cut short, since it has limits of its own.
func (a App) probe(ctx context.Context, s store.Store, timeout time.Duration) error {
	deadline, warned := time.Now().Add(timeout), false
	return backoff.Retry(ctx, func() error { return store.Probe(ctx, s) }, func(err error) bool {
		again := !store.NeedsOperator(err) && time.Now().Before(deadline)
		if again && !warned {
			warned = true
			zerolog.Ctx(ctx).Warn().Str("error", a.Notation.Describe(err)).Msgf("storage is not ready; trying again for up to %v", timeout)
		}
		return again
	})
}

// Place returns once the order is stored. If it was stored before, Place resumes
// it or returns how it ended.
func (p *Pipeline) Place(ctx context.Context, draft Draft) (wire.Status, error) {
	draft, err := p.Complete(ctx, draft)
	if err != nil {
		return wire.Status{}, err
	}
	if !draft.windowGiven {
		draft.submission.Window = p.window
	}
	return p.Submit(ctx, draft.submission)
}

// Close ends the connection, and whatever runs in this process. Orders keep what
// they have stored.
func (p *Pipeline) Close() { p.close() }
