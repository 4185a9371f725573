package collector

import (
	"context"
	"slices"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// cancellationPeriod is how long an order may go on storing batches after it was
	// cancelled in storage.
	cancellationPeriod = 2 * time.Second
	// idleChecks is how many of the orders that are storing nothing are checked in each
	// period, so that waiting costs no more for thousands than for a few.
	idleChecks = 4
)

// watchCancellations stops the orders that another process has cancelled in
// storage, which would otherwise take cards from their registries to the end.
func (l *leader) watchCancellations(ctx context.Context) error {
	for backoff.Sleep(ctx, cancellationPeriod) {
		started, _ := l.runners.allStarted()
		slices.SortFunc(started, func(a, b *orderRunner) int { return a.checkedAt.Compare(b.checkedAt) })
		var checking errgroup.Group
		checking.SetLimit(parallelOrders)
		idle := 0
		for _, r := range started {
			if r.lastAdvance().Before(r.checkedAt) {
				if idle++; idle > idleChecks {
					continue
				}
			}
			r.checkedAt = time.Now()
			checking.Go(func() error {
				l.stopIfCancelled(ctx, r)
				return nil
			})
		}
		_ = checking.Wait()
	}
	return nil
}

// isCancelled is false while storage cannot tell. The runners report that outage.
func (l *leader) isCancelled(ctx context.Context, name jobs.Name) bool {
	last, err := orders.LastState(ctx, l.cfg.Store, name)
	return err == nil && last.State == orders.Cancelled
}

func (l *leader) stopIfCancelled(ctx context.Context, r *orderRunner) {
	name := r.name
	// The first check takes no lock, so that slow storage holds up no request.
	if !l.isCancelled(ctx, name) {
		return
	}
	defer l.locks.lock(name)()
	// A request may have stopped or retried the order meanwhile.
	if l.runners.find(name) != r || !l.isCancelled(ctx, name) {
		return
	}
	l.countCancelled(ctx, name)
	if err := l.stop(ctx, name); err != nil && ctx.Err() == nil {
		zerolog.Ctx(ctx).Warn().Err(err).Str("order", string(name)).Msg("the cancelled order's jobs stay in NATS, and their results will be dropped")
	}
}

func (l *leader) countCancelled(ctx context.Context, name jobs.Name) {
	l.metrics.ordersEnded.WithLabelValues(string(orders.Cancelled)).Inc()
	zerolog.Ctx(ctx).Info().Str("order", string(name)).Msg("order cancelled")
}
