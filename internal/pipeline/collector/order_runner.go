package collector

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An orderRunner has an order built and records how it ended. Meanwhile it keeps
// the status that requests see.
type orderRunner struct {
	leader *leader
	name   jobs.Name
	window orders.Window
	added  time.Time
	// wasQueued says that the order may have been cancelled since it was loaded.
	wasQueued bool
	done      chan struct{}
	// lastState is the number of the last state that the runner knows of.
	lastState orders.StateNumber
	// checkedAt belongs to [leader.watchCancellations].
	checkedAt time.Time

	// blockers are by job. The zero ID stands for the order as a whole.
	blockers     blockers[wire.JobID]
	waitsForPlan atomic.Bool
	// haltedBy is set once this collector can do no more for the order.
	haltedBy sharedError

	mu       sync.Mutex
	progress orders.Progress
	// began is when the runner first enqueued jobs, and advanced when it last started
	// or stored a batch.
	began, advanced time.Time
	// doneBefore counts the items of earlier runners, which the rate leaves out.
	doneBefore int
}

func newOrderRunner(l *leader, stored storedOrder) *orderRunner {
	progress := stored.progress()
	return &orderRunner{
		leader: l, name: stored.Name, window: stored.state.Window, added: time.Now(), done: make(chan struct{}),
		lastState: stored.state.Number, progress: progress, doneBefore: progress.Done,
	}
}

// errSuperseded means that a request or another collector has ended the order.
var errSuperseded = errors.New("the order has already ended")

// run works on the order and records how it ended. If ctx ends first it records
// nothing, and the order is resumed later.
func (r *orderRunner) run(ctx context.Context) {
	r.mu.Lock()
	r.advanced = time.Now()
	r.mu.Unlock()
	end, err := r.outcome(ctx)
	if ctx.Err() != nil {
		return
	}
	if err == nil {
		err = r.record(ctx, end)
	}
	if err != nil && !errors.Is(err, errSuperseded) && ctx.Err() == nil {
		r.halt(ctx, err)
	}
}

// outcome returns the order's last progress, which is complete or failed. An error
// means that it is neither.
func (r *orderRunner) outcome(ctx context.Context) (orders.Progress, error) {
	if progress := r.status().Progress; progress.State == orders.Complete {
		return progress, nil
	}
	var end orders.Progress
	var err error
	if r.wasQueued {
		err = r.checkNotCancelled(ctx)
	}
	if err == nil {
		end, err = build(ctx, r)
	}
	if err == nil || errors.Is(err, errSuperseded) || isCollectorFault(err) {
		return end, err
	}
	end = r.status().Progress
	end.State, end.LastError = orders.Failed, r.leader.cfg.Notation.Describe(err)
	return end, nil
}

// isCollectorFault reports whether an error is this collector's and not the order's, so
// that another collector, or this one later, may well complete it.
func isCollectorFault(err error) bool {
	return store.NeedsOperator(err) || errors.Is(err, catalogue.ErrUnknown) || errors.Is(err, orders.ErrNewer)
}

// halt leaves the order running, with the reason in its status, until ctx ends.
func (r *orderRunner) halt(ctx context.Context, reason error) {
	if !r.leader.cfg.Embedded {
		zerolog.Ctx(ctx).Error().Err(reason).Msg("the order cannot go on with this collector")
	}
	r.haltedBy.set(reason)
	r.blockers.set(wire.JobID{}, reason)
	r.leader.runners.deactivate(r)
	<-ctx.Done()
}

// record ends the order. NATS is cleared first, so that a crash in between
// leaves a running order, which the next collector ends again.
func (r *orderRunner) record(ctx context.Context, end orders.Progress) error {
	l := r.leader
	if err := r.retryNATS(ctx, wire.JobID{}, func() error { return l.conn.PurgeOrder(ctx, r.name) }); err != nil {
		return err
	}
	if err := retryIfStateChanged(func() error { return r.appendEnd(ctx, end) }); err != nil {
		return err
	}
	l.metrics.ordersEnded.WithLabelValues(string(end.State)).Inc()
	switch log := zerolog.Ctx(ctx); {
	case end.State == orders.Complete:
		log.Info().Int("count", end.Count).Int("duplicates", end.Duplicates).Bool("rejected", end.Rejected).Msg("order complete")
	case !l.cfg.Embedded: // Otherwise the producer prints it.
		log.Error().Str("error", end.LastError).Msg("order failed")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = end
	return nil
}

// appendEnd writes the order's last state, or returns errSuperseded.
func (r *orderRunner) appendEnd(ctx context.Context, end orders.Progress) error {
	s := r.leader.retryStore
	if end.State == orders.Failed {
		// Another collector may have completed the order.
		if _, err := s.Read(ctx, orders.FileKey(r.name, jobs.ManifestFile)); !errors.Is(err, fs.ErrNotExist) {
			return cmp.Or(err, errSuperseded)
		}
	}
	err := orders.AppendState(ctx, s, r.name, r.lastState, orders.StateEntry{Window: r.window, Progress: end})
	if errors.Is(err, orders.ErrStateChanged) {
		return cmp.Or(r.checkNotCancelled(ctx), err)
	}
	return err
}

// checkNotCancelled reads the order's last state, and returns errSuperseded if that is cancelled.
func (r *orderRunner) checkNotCancelled(ctx context.Context) error {
	switch last, err := orders.LastState(ctx, r.leader.retryStore, r.name); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case last.State == orders.Cancelled:
		return errSuperseded
	default:
		r.lastState = last.Number
		return nil
	}
}

// retryNATS repeats a call to NATS until it succeeds. Meanwhile the order's
// status shows its error.
func (r *orderRunner) retryNATS(ctx context.Context, source wire.JobID, call func() error) error {
	failed := false
	err := backoff.Retry(ctx, call, func(err error) bool {
		if jobs.IsFinal(err) {
			return false
		}
		failed = true
		r.blockers.set(source, err)
		log := zerolog.Ctx(ctx).Sample(outageSampler)
		log.Warn().Err(err).Msg("waiting for NATS")
		return true
	})
	if failed {
		r.blockers.clear(source)
	}
	return err
}

// begin sets the progress to what is already stored.
func (r *orderRunner) begin(shape jobs.Shape, done []jobs.Batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = orders.Progress{Kind: r.progress.Kind, State: orders.Running, Count: shape.Count(), Unit: shape.Unit}
	for _, batch := range done {
		r.progress.Done += batch.Count
		r.progress.Duplicates += batch.Duplicates
	}
	r.doneBefore, r.began = r.progress.Done, time.Now()
}

// advance counts a batch that has just been stored.
func (r *orderRunner) advance(batch jobs.Batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.leader.metrics.itemsStored.WithLabelValues(string(r.progress.Kind)).Add(float64(batch.Count))
	r.leader.metrics.duplicates.WithLabelValues(string(r.progress.Kind)).Add(float64(batch.Duplicates))
	r.advanced = time.Now()
	r.progress.Done += batch.Count
	r.progress.Duplicates += batch.Duplicates
}

func (r *orderRunner) lastAdvance() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.advanced
}

// blocker returns what holds the order up, the root cause first.
func (r *orderRunner) blocker() error {
	l := r.leader
	var waiting error
	if r.waitsForPlan.Load() && l.plansWaiting.Load() > 0 {
		waiting = errNoRoomForPlan
	} else if l.runners.isQueued(r) {
		waiting = errQueued
	}
	return cmp.Or(l.storageFault(), r.blockers.latest(), waiting, l.monitor.blocker.get())
}

var errQueued = problem.Errorf("it is queued behind as many orders as the collector's {active-orders} allows, and starts as they end")

func (r *orderRunner) status() wire.Status {
	blocker := r.blocker()
	r.mu.Lock()
	defer r.mu.Unlock()
	status := statusOf(r.leader.cfg.Store, r.name, r.progress)
	if status.State != orders.Running {
		return status
	}
	status.LastError = ""
	if blocker != nil {
		status.LastError = r.leader.cfg.Notation.Describe(blocker)
	}
	if made := status.Done - r.doneBefore; made > 0 {
		status.Rate = float64(made) / time.Since(r.began).Seconds()
		status.SecondsLeft = float64(status.Count-status.Done) / status.Rate
	}
	return status
}
