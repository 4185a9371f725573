package collector

import (
	"context"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// cancellationPeriod is how long an order may run on after it was cancelled in
// storage. Each look lists one small folder for each running order.
const cancellationPeriod = 2 * time.Second

// watchCancellations stops the orders that another process has cancelled in
// storage, which would otherwise take cards from their registries to the end.
func (l *leader) watchCancellations(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(cancellationPeriod):
		}
		for _, r := range l.running() {
			// The first look takes no lock, so that slow storage holds up no request.
			if l.isCancelled(ctx, r.order.Name) {
				l.stopCancelled(ctx, r)
			}
		}
	}
}

// isCancelled is false while storage cannot tell. The runners report that outage.
func (l *leader) isCancelled(ctx context.Context, name jobs.Name) bool {
	last, err := orders.LastState(ctx, l.cfg.Store, name)
	return err == nil && last.State == orders.Cancelled
}

func (l *leader) stopCancelled(ctx context.Context, r *orderRunner) {
	name := r.order.Name
	defer l.locks.lock(name)()
	// A request may have stopped or retried the order meanwhile.
	if l.find(name) != r || !l.isCancelled(ctx, name) {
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
