package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// maxRetries is how often a job is started again before its order fails.
	maxRetries = 4
	// declineDelay is how long a declined job waits before it is delivered again.
	declineDelay = 2 * time.Second
)

// An outcome is how a delivery ended, as metrics label it.
type outcome string

const (
	done     outcome = "done"
	retried  outcome = "retried"
	failed   outcome = "failed"
	declined outcome = "declined"
	dropped  outcome = "dropped"
)

// An attempt is one delivery of a job, from opening it to acknowledging or
// returning it.
type attempt struct {
	*worker
	delivery *queue.Delivery
	history  queue.History
}

// run does the job or hands it back, and ends the delivery either way.
func (a attempt) run(ctx context.Context) outcome {
	memory := a.executor.newJobMemory()
	defer memory.release()
	job, err := a.executor.open(ctx, a.delivery, memory)
	if err == nil {
		err = a.executor.supports(a.delivery.ID, job)
	}
	if err == nil {
		err = job.Check(a.delivery.ID)
	}
	switch {
	case errors.Is(err, queue.ErrNewer), errors.Is(err, catalogue.ErrUnknown), errors.Is(err, queue.ErrInterrupted), ctx.Err() != nil:
		return a.decline(ctx, err)
	case err != nil:
		// If an order does wait for this job, the collector enqueues it again.
		zerolog.Ctx(ctx).Warn().Err(err).Msg("dropped a message")
		a.delivery.Done(ctx)
		return dropped
	case a.history.Retries >= maxRetries:
		return a.fail(ctx, problem.Errorf("it was started %d times, and each time its worker died or went silent; give the workers more memory, or use a smaller {batch}", maxRetries+1))
	default:
		return a.try(ctx, job, memory)
	}
}

func (a attempt) try(ctx context.Context, job wire.Job, memory *jobMemory) outcome {
	// The retry is counted beforehand, in case it kills this process.
	started := a.history
	if a.delivery.Count() > 1 {
		started = queue.History{Retries: a.history.Retries + 1}
		if err := a.delivery.Record(ctx, started); err != nil {
			return a.decline(ctx, err)
		}
	}
	began := time.Now()
	result, err := a.executor.execute(ctx, a.delivery.ID, job, memory)
	if err == nil {
		a.metrics.seconds.WithLabelValues(string(job.Order.Kind), string(a.delivery.ID.Step)).Observe(time.Since(began).Seconds())
		if err = a.report(ctx, result); err == nil {
			zerolog.Ctx(ctx).Info().Dur("ms", time.Since(began)).Msg("job done")
			a.delivery.Done(ctx)
			return done
		}
	}
	if panicked, ok := errors.AsType[*catalogue.PanicError](err); ok {
		zerolog.Ctx(ctx).Error().Err(err).Bytes("stack", panicked.Stack).Msg("job panicked")
	}
	switch {
	case ctx.Err() != nil, errors.Is(err, errNoInputs), errors.Is(err, catalogue.ErrUnknown):
		// The job is not at fault, so this attempt does not count.
		a.correctHistory(ctx, a.history)
		return a.decline(ctx, err)
	case jobs.IsFinal(err):
		return a.fail(ctx, err)
	case started.Retries >= maxRetries:
		return a.fail(ctx, fmt.Errorf("it was tried %d times: %w", maxRetries+1, err))
	default:
		zerolog.Ctx(ctx).Warn().Err(err).Msg("job failed; it will be tried again")
		a.correctHistory(ctx, queue.History{Retries: started.Retries, Cause: a.Notation.Describe(err)})
		a.reportSetback(ctx, err)
		a.delivery.Return(backoff.Delay(started.Retries + 2))
		return retried
	}
}

// decline leaves a job to another worker, or to a later time, without counting
// a retry.
func (a attempt) decline(ctx context.Context, reason error) outcome {
	if ctx.Err() != nil {
		a.delivery.Return(0)
		return declined
	}
	if a.delivery.Count() == 1 {
		zerolog.Ctx(ctx).Warn().Err(reason).Msg("left a job in the queue")
	}
	a.reportSetback(ctx, reason)
	a.delivery.Return(declineDelay)
	return declined
}

func (a attempt) fail(ctx context.Context, cause error) outcome {
	if err := a.report(ctx, wire.Result{Failure: a.Notation.Describe(cause)}); err != nil {
		return a.decline(ctx, err)
	}
	zerolog.Ctx(ctx).Warn().Err(cause).Msg("job failed for good")
	a.delivery.Done(ctx)
	return failed
}

// report sends a result, and retries through an outage or while NATS is full.
func (a attempt) report(ctx context.Context, result wire.Result) error {
	warned := false
	return backoff.Retry(ctx, func() error { return a.conn.Report(ctx, a.delivery.ID, result) }, func(err error) bool {
		if jobs.IsFinal(err) {
			return false
		}
		if !warned {
			warned = true
			zerolog.Ctx(ctx).Warn().Err(err).Msg("cannot report yet; trying again")
		}
		a.reportSetback(ctx, err)
		return true
	})
}

// reportSetback lets the order's status show why the job is late. It may be lost.
func (a attempt) reportSetback(ctx context.Context, reason error) {
	if a.delivery.ID != (wire.JobID{}) {
		_ = a.conn.Report(ctx, a.delivery.ID, wire.Result{Setback: a.Notation.Describe(reason)})
	}
}

// correctHistory replaces a job's history, even while the worker stops. If that is lost,
// the attempt counts as one that killed its worker.
func (a attempt) correctHistory(ctx context.Context, history queue.History) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = a.delivery.Record(ctx, history)
}
