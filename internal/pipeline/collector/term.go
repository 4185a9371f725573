package collector

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A term is one spell of holding the lease. All its runs end with it.
type term struct {
	*Collector
	conn *queue.Conn
	// group runs the term's loops and its runs.
	group *errgroup.Group
	mail  mailroom
	// heard is set by every result, and cleared by every survey.
	heard atomic.Bool
	// unattended has a message while jobs wait and no worker takes them.
	unattended hitches[struct{}]

	// desks keep requests about one order from overlapping. See [term.lock].
	desks    [64]sync.Mutex
	deskSeed maphash.Seed

	mu   sync.Mutex
	runs map[jobs.Name]*run
}

// serveTerm works until the lease or the streams are lost, and says which.
func (c *Collector) serveTerm(ctx context.Context, conn *queue.Conn, lease *queue.Lease) error {
	defer lease.Release(ctx)
	group, ctx := errgroup.WithContext(ctx)
	t := &term{Collector: c, conn: conn, group: group, deskSeed: maphash.MakeSeed(), runs: map[jobs.Name]*run{}}

	zerolog.Ctx(ctx).Info().Str("out", c.cfg.Store.Locate(".")).Msg("collecting")
	c.metrics.active.Set(1)
	defer func() {
		c.metrics.active.Set(0)
		c.metrics.ordersRunning.Set(0)
		c.metrics.ordersHeldUp.Set(0)
		c.metrics.jobsWaiting.Set(0)
	}()

	group.Go(func() error { return lease.Hold(ctx) })
	group.Go(func() error {
		return conn.Results(ctx, func(arrival queue.Arrival) {
			t.heard.Store(true)
			t.mail.deliver(ctx, arrival)
		})
	})
	group.Go(func() error { return conn.Serve(ctx, c.activate, t.answer) })
	group.Go(func() error { return t.survey(ctx) })
	if !c.cfg.Embedded {
		group.Go(func() error { return t.resumeAll(ctx) })
	}
	return group.Wait()
}

// lock excludes other requests about an order. A fixed number of locks needs no
// cleaning up, and orders that share one seldom meet.
func (t *term) lock(name jobs.Name) (unlock func()) {
	desk := &t.desks[maphash.String(t.deskSeed, string(name))%uint64(len(t.desks))]
	desk.Lock()
	return desk.Unlock
}

// resumeAll takes up every stored order that is running, the latest first.
func (t *term) resumeAll(ctx context.Context) error {
	names, err := orders.Names(ctx, t.patient)
	if err != nil {
		return fmt.Errorf("list the stored orders: %w", err)
	}
	var resuming errgroup.Group
	resuming.SetLimit(parallelTransfers)
	for _, name := range names {
		resuming.Go(func() error {
			state, err := orders.LastState(ctx, t.patient, name)
			if err == nil && state.State == orders.Running {
				err = backoff.Retry(ctx, func() error { return t.resume(ctx, name) }, mayPass)
			}
			if err != nil && ctx.Err() == nil {
				zerolog.Ctx(ctx).Error().Err(err).Str("order", string(name)).Msg("cannot resume the order")
			}
			return nil
		})
	}
	return resuming.Wait()
}

// resume starts a run for an order whose state is running, unless it has one.
func (t *term) resume(ctx context.Context, name jobs.Name) error {
	defer t.lock(name)()
	if t.find(name) != nil {
		return nil
	}
	stored, err := t.lookUp(ctx, name)
	if err == nil && stored.state.State == orders.Running {
		t.start(ctx, stored)
	}
	return err
}

// start runs an order until it ends or ctx, which is the term's, does. The
// caller holds the order's lock.
func (t *term) start(ctx context.Context, stored storedOrder) *run {
	ctx, stop := context.WithCancel(zerolog.Ctx(ctx).With().Str("order", string(stored.Name)).Logger().WithContext(ctx))
	r := newRun(t, stored, stop)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.runs[stored.Name] = r
	t.group.Go(func() error {
		defer close(r.ended)
		defer t.remove(stored.Name)
		defer stop()
		r.carryOut(ctx)
		return nil
	})
	return r
}

func (t *term) remove(name jobs.Name) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.runs, name)
}

// find returns an order's run, or nil.
func (t *term) find(name jobs.Name) *run {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.runs[name]
}

// running returns the runs, the latest first.
func (t *term) running() []*run {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.SortedFunc(maps.Values(t.runs), func(a, b *run) int { return b.started.Compare(a.started) })
}
