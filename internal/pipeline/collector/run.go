package collector

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

var endStates = []orders.State{orders.Complete, orders.Failed, orders.Cancelled}

// A run is an order's life within one term, as requests see it.
type run struct {
	term    *term
	order   jobs.Order
	window  orders.Window
	started time.Time
	stop    context.CancelFunc
	ended   chan struct{}
	// hitches are by job. The zero ID stands for the order as a whole.
	hitches hitches[wire.JobID]

	mu       sync.Mutex
	progress orders.Progress
	// inherited is what was done before this run, which its rate leaves out.
	inherited int
	halt      error
}

func newRun(t *term, stored storedOrder, stop context.CancelFunc) *run {
	progress := stored.progress()
	return &run{
		term: t, order: stored.Order, window: stored.state.Window,
		started: time.Now(), stop: stop, ended: make(chan struct{}),
		progress: progress, inherited: progress.Done,
	}
}

// carryOut works on the order and records how it ended. If ctx ends first it
// records nothing, and the order is resumed later.
func (r *run) carryOut(ctx context.Context) {
	end := r.status().Progress
	var err error
	if end.State != orders.Complete {
		end, err = r.fulfil(ctx)
	}
	if ctx.Err() != nil {
		return
	}
	if err != nil && !isHalt(err) {
		end = r.status().Progress
		end.State, end.LastError, err = orders.Failed, err.Error(), nil
	}
	if err == nil {
		err = r.record(ctx, end)
	}
	if err != nil && ctx.Err() == nil {
		r.stall(ctx, err)
	}
}

// isHalt reports whether an error is this collector's and not the order's, so
// that another collector, or this one later, may well complete it.
func isHalt(err error) bool {
	return needsAPerson(err) || errors.Is(err, catalogue.ErrUnknown) || errors.Is(err, orders.ErrNewer)
}

// stall leaves the order running, with the reason on show.
func (r *run) stall(ctx context.Context, reason error) {
	if !r.term.cfg.Embedded {
		zerolog.Ctx(ctx).Error().Err(reason).Msg("the order cannot go on with this collector")
	}
	r.mu.Lock()
	r.halt = reason
	r.mu.Unlock()
	r.hitches.note(wire.JobID{}, reason.Error())
	<-ctx.Done()
}

func (r *run) halted() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.halt
}

// record ends the order. NATS is cleared first, so that a crash in between
// leaves a running order, which the next collector ends again.
func (r *run) record(ctx context.Context, end orders.Progress) error {
	t := r.term
	if err := r.insist(ctx, wire.JobID{}, func() error { return t.conn.Forget(ctx, r.order.Name) }); err != nil {
		return err
	}
	if err := orders.AppendState(ctx, t.patient, r.order.Name, orders.StateEntry{Window: r.window, Progress: end}); err != nil {
		return err
	}
	t.metrics.ordersEnded.WithLabelValues(string(end.State)).Inc()
	switch log := zerolog.Ctx(ctx); {
	case end.State == orders.Complete:
		log.Info().Int("count", end.Count).Int("duplicates", end.Duplicates).Bool("rejected", end.Rejected).Msg("order complete")
	case !t.cfg.Embedded: // The producer has the last word.
		log.Error().Str("error", end.LastError).Msg("order failed")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = end
	return nil
}

// insist repeats a call to NATS until it gets through, with its error on show.
func (r *run) insist(ctx context.Context, source wire.JobID, call func() error) error {
	failed := false
	err := backoff.Retry(ctx, call, func(err error) bool {
		if jobs.IsFinal(err) {
			return false
		}
		failed = true
		r.hitches.note(source, err.Error())
		log := zerolog.Ctx(ctx).Sample(outageSampler)
		log.Warn().Err(err).Msg("waiting for NATS")
		return true
	})
	if failed {
		r.hitches.clear(source)
	}
	return err
}

// begin sets the progress that storage shows, and advance adds to it.
func (r *run) begin(shape jobs.Shape, done []jobs.Batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = orders.Progress{Kind: r.order.Kind, State: orders.Running, Count: shape.Count(), Unit: shape.Unit}
	for _, batch := range done {
		r.progress.Done += batch.Count
		r.progress.Duplicates += batch.Duplicates
	}
	r.inherited = r.progress.Done
}

func (r *run) advance(batch jobs.Batch) {
	r.term.metrics.itemsStored.WithLabelValues(string(r.order.Kind)).Add(float64(batch.Count))
	r.term.metrics.duplicates.WithLabelValues(string(r.order.Kind)).Add(float64(batch.Duplicates))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress.Done += batch.Count
	r.progress.Duplicates += batch.Duplicates
}

// hitch returns what holds the order up, the root cause first.
func (r *run) hitch() string {
	return cmp.Or(r.term.patient.hitches.latest(), r.hitches.latest(), r.term.unattended.latest())
}

func (r *run) status() wire.Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	status := r.term.status(r.order.Name, r.progress)
	if status.State != orders.Running {
		return status
	}
	status.LastError = r.hitch()
	if made := status.Done - r.inherited; made > 0 {
		status.Rate = float64(made) / time.Since(r.started).Seconds()
		status.SecondsLeft = float64(status.Count-status.Done) / status.Rate
	}
	return status
}
