package collector

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/pkg/jobs"
)

// A leader is a collector for as long as it holds the lease. It keeps a runner
// for each running order, and they all stop when the lease is lost.
type leader struct {
	*Collector
	conn    *queue.Conn
	runners *runnerSet
	results resultRouter
	monitor *queueMonitor
	locks   orderLocks
	workers workerList

	transfers *semaphore.Weighted
	// These bound the orders that have their inputs in memory, outside the budget.
	loadingPlans, offeringInputs *semaphore.Weighted
	// plansWaiting counts the plans for which the budget has no room.
	plansWaiting atomic.Int32
}

// lead works until the lease or the streams are lost, and says which.
func lead(ctx context.Context, c *Collector, conn *queue.Conn, lease *queue.Lease) error {
	defer lease.Release(ctx)
	group, ctx := errgroup.WithContext(ctx)
	l := &leader{
		Collector: c, conn: conn, transfers: semaphore.NewWeighted(collectorTransfers),
		loadingPlans: semaphore.NewWeighted(plansAtOnce), offeringInputs: semaphore.NewWeighted(plansAtOnce),
	}
	l.runners = newRunnerSet(cmp.Or(c.cfg.ActiveOrders, defaultActiveOrders), func(r *orderRunner) context.CancelFunc {
		ctx, stop := context.WithCancel(zerolog.Ctx(ctx).With().Str("order", string(r.name)).Logger().WithContext(ctx))
		group.Go(func() error {
			defer l.runners.remove(r)
			defer stop()
			r.run(ctx)
			return nil
		})
		return stop
	})
	l.monitor = &queueMonitor{conn: conn, metrics: c.metrics, embedded: c.cfg.Embedded, runners: l.runners}

	zerolog.Ctx(ctx).Info().Str("out", c.cfg.Store.Locate(".")).Msg("collecting")
	c.metrics.active.Set(1)
	defer c.metrics.standBy()

	group.Go(func() error {
		err := lease.Hold(ctx)
		if errors.Is(err, queue.ErrLeaseLost) {
			c.metrics.leasesLost.Inc()
		}
		return err
	})
	group.Go(func() error {
		return conn.Results(ctx, func(result queue.IncomingResult) {
			l.monitor.sawResult.Store(true)
			l.results.deliver(ctx, result)
		})
	})
	group.Go(func() error { return conn.WorkerReports(ctx, l.workers.add) })
	group.Go(func() error { return conn.Serve(ctx, c.activate, requestHandler{l}.answer) })
	group.Go(func() error { return l.monitor.run(ctx) })
	group.Go(func() error { return l.reconcile(ctx) })
	group.Go(func() error { return l.watchCancellations(ctx) })
	if !c.cfg.Embedded {
		group.Go(func() error { return l.resumeAll(ctx) })
	}
	return group.Wait()
}

// start gives an order a runner. The caller holds the order's lock.
func (l *leader) start(stored storedOrder) *orderRunner {
	r := newOrderRunner(l, stored)
	l.runners.add(r)
	return r
}

// stop ends an order's runner, if it has one, and takes its jobs out of NATS. The
// caller holds the order's lock.
func (l *leader) stop(ctx context.Context, name jobs.Name) error {
	if r := l.runners.find(name); r != nil {
		l.runners.stop(r)
	}
	return l.conn.PurgeOrder(ctx, name)
}
