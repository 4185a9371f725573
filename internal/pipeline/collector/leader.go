package collector

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A leader is a collector for as long as it holds the lease. It keeps a runner
// for each running order, and they all stop when the lease is lost.
type leader struct {
	*Collector
	conn *queue.Conn
	// group runs the leader's loops and its runners.
	group   *errgroup.Group
	results resultRouter
	monitor *queueMonitor
	locks   orderLocks

	mu      sync.Mutex
	runners map[jobs.Name]*orderRunner
}

// lead works until the lease or the streams are lost, and says which.
func lead(ctx context.Context, c *Collector, conn *queue.Conn, lease *queue.Lease) error {
	defer lease.Release(ctx)
	group, ctx := errgroup.WithContext(ctx)
	l := &leader{Collector: c, conn: conn, group: group, runners: map[jobs.Name]*orderRunner{}}
	l.monitor = &queueMonitor{conn: conn, metrics: c.metrics, embedded: c.cfg.Embedded, runners: l.running}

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
		return conn.Results(ctx, func(result queue.IncomingResult) {
			l.monitor.sawResult.Store(true)
			l.results.deliver(ctx, result)
		})
	})
	group.Go(func() error { return conn.Serve(ctx, c.activate, requestHandler{l}.answer) })
	group.Go(func() error { return l.monitor.run(ctx) })
	group.Go(func() error { return l.watchCancellations(ctx) })
	if !c.cfg.Embedded {
		group.Go(func() error { return l.resumeAll(ctx) })
	}
	return group.Wait()
}

// resumeAll takes up every stored order that is running, the latest first.
func (l *leader) resumeAll(ctx context.Context) error {
	names, err := orders.Names(ctx, l.retryStore)
	if err != nil {
		return fmt.Errorf("list the stored orders: %w", err)
	}
	var resuming errgroup.Group
	resuming.SetLimit(parallelTransfers)
	for _, name := range names {
		resuming.Go(func() error {
			state, err := orders.LastState(ctx, l.retryStore, name)
			if err == nil && state.State == orders.Running {
				err = backoff.Retry(ctx, func() error { return l.resume(ctx, name) }, isTemporary)
			}
			if err != nil && ctx.Err() == nil {
				zerolog.Ctx(ctx).Error().Err(err).Str("order", string(name)).Msg("cannot resume the order")
			}
			return nil
		})
	}
	return resuming.Wait()
}

// resume starts a runner for an order whose state is running, unless it has one.
func (l *leader) resume(ctx context.Context, name jobs.Name) error {
	defer l.locks.lock(name)()
	if l.find(name) != nil {
		return nil
	}
	stored, err := loadOrder(ctx, l.cfg.Store, name)
	if err == nil && stored.state.State == orders.Running {
		l.start(ctx, stored)
	}
	return err
}

// start runs an order until it ends or ctx, which is the leader's, does. The
// caller holds the order's lock.
func (l *leader) start(ctx context.Context, stored storedOrder) *orderRunner {
	ctx, stop := context.WithCancel(zerolog.Ctx(ctx).With().Str("order", string(stored.Name)).Logger().WithContext(ctx))
	r := newOrderRunner(l, stored, stop)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.runners[stored.Name] = r
	l.group.Go(func() error {
		defer close(r.done)
		defer l.remove(stored.Name)
		defer stop()
		r.run(ctx)
		return nil
	})
	return r
}

// stop ends an order's runner, if it has one, and takes its jobs out of NATS. The
// caller holds the order's lock.
func (l *leader) stop(ctx context.Context, name jobs.Name) error {
	if r := l.find(name); r != nil {
		r.stop()
		<-r.done
	}
	return l.conn.PurgeOrder(ctx, name)
}

func (l *leader) remove(name jobs.Name) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.runners, name)
}

// find returns an order's runner, or nil.
func (l *leader) find(name jobs.Name) *orderRunner {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.runners[name]
}

// running returns the runners, the latest first.
func (l *leader) running() []*orderRunner {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.SortedFunc(maps.Values(l.runners), func(a, b *orderRunner) int { return b.started.Compare(a.started) })
}
