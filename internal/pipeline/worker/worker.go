// Package worker takes jobs from the queue, runs them and reports
// the results. It holds no state and no storage credentials, so any number may
// start and vanish at any time.
package worker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/problem"
)

// MaxConcurrency is the most jobs that one process runs at once.
const MaxConcurrency = 1024

// Config holds a worker's parts and settings.
type Config struct {
	Kinds catalogue.Catalogue
	// Concurrency is how many jobs run at once. It must be at least 1.
	Concurrency int
	// Drain is how long running jobs may go on once the worker is told to stop.
	// After that they go back to the queue.
	Drain time.Duration
	// JobLimit is how long one attempt at a job may take. Zero means no limit.
	JobLimit time.Duration
	// MemoryLimit is how many bytes running jobs and cached plans may take together, by
	// their estimates. A job that needs more runs alone. Zero means no limit.
	MemoryLimit int64
	// Notation words the options in errors that leave the process as text.
	Notation problem.Notation
	// Version is shown to operators.
	Version string
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

type worker struct {
	Config
	conn     *queue.Conn
	metrics  *metrics
	executor *executor
	// slots is first come, first served, which makes the lanes take turns.
	slots   *semaphore.Weighted
	running sync.WaitGroup
	busy    atomic.Int32
}

// Run works until ctx ends, through any outage of NATS, and then drains.
func Run(ctx context.Context, conn *queue.Conn, cfg Config) {
	w := &worker{
		Config: cfg, conn: conn, metrics: newMetrics(cfg.Metrics),
		executor: &executor{kinds: cfg.Kinds, conn: conn, jobLimit: cfg.JobLimit, budget: newMemoryBudget(cfg.MemoryLimit)},
		slots:    semaphore.NewWeighted(int64(cfg.Concurrency)),
	}
	jobCtx, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	zerolog.Ctx(ctx).Info().Int("concurrency", cfg.Concurrency).Msg("working")

	var taking sync.WaitGroup
	for _, lane := range queue.Lanes {
		taking.Go(func() { w.take(ctx, jobCtx, lane) })
	}
	taking.Go(func() { w.report(ctx) })
	taking.Wait()

	zerolog.Ctx(ctx).Info().Msg("draining")
	defer time.AfterFunc(cfg.Drain, abandon).Stop()
	w.running.Wait()
}

// take starts the jobs of one lane, which then run under jobCtx.
func (w *worker) take(ctx, jobCtx context.Context, lane queue.Lane) {
	log := zerolog.Ctx(ctx).Sample(&zerolog.BurstSampler{Burst: 1, Period: 10 * time.Second})
	// It waits for a free slot but does not hold it while asking, or an empty
	// lane would starve the other.
	for failures := 0; w.slots.Acquire(ctx, 1) == nil; {
		w.slots.Release(1)
		w.executor.plans.expire()
		switch delivery, err := w.conn.Take(ctx, lane); {
		case err == nil:
			failures = 0
			w.start(ctx, jobCtx, delivery)
		case errors.Is(err, queue.ErrEmpty), ctx.Err() != nil:
			failures = 0
		default:
			failures++
			log.Warn().Err(err).Str("lane", string(lane)).Msg("cannot take jobs; trying again")
			backoff.Sleep(ctx, backoff.Delay(failures))
		}
	}
}

// start returns once the job has its slots, or has gone back to the queue.
func (w *worker) start(ctx, jobCtx context.Context, delivery *queue.Delivery) {
	id := delivery.ID
	log := zerolog.Ctx(ctx).With().Str("order", string(id.Order)).Int("batch", id.Place.Batch).Stringer("job", id).Logger()
	history, err := delivery.History(ctx)
	a := attempt{w, delivery, history}
	if err != nil {
		// Without its count of retries, a job that kills workers would never fail.
		err = fmt.Errorf("cannot read how often it was tried: %w", err)
		if ctx.Err() == nil {
			log.Warn().Err(err).Msg("left a job in the queue")
		}
		w.metrics.count(a.decline(ctx, err))
		return
	}
	// When a worker dies, every job that it held is retried with no cause on
	// record. Each of those runs alone, so that only the one that kills fails.
	slots := int64(1)
	if history.Retries > 0 && history.Cause == "" {
		slots = int64(w.Concurrency)
	}
	if w.slots.Acquire(ctx, slots) != nil {
		delivery.Return(0) // This worker is stopping.
		return
	}
	w.running.Go(func() {
		defer w.slots.Release(slots)
		w.busy.Add(1)
		defer w.busy.Add(-1)
		w.metrics.running.Inc()
		defer w.metrics.running.Dec()
		w.metrics.count(a.run(log.WithContext(jobCtx)))
	})
}
