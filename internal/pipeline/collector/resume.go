package collector

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// resumeAll takes up every stored order that is running. Those with jobs in NATS come
// first, since they are known before storage has listed all that ever ended.
func (l *leader) resumeAll(ctx context.Context) error {
	var resuming errgroup.Group
	resuming.SetLimit(parallelOrders)
	defer resuming.Wait() //nolint:errcheck // Each logs its own error.
	try := func(name jobs.Name, step func() error) {
		resuming.Go(func() error {
			if err := backoff.Retry(ctx, step, isTemporary); err != nil && ctx.Err() == nil {
				zerolog.Ctx(ctx).Error().Err(err).Str("order", string(name)).Msg("cannot resume the order")
			}
			return nil
		})
	}
	for _, name := range l.ordersInNATS(ctx) {
		// If this fails, so will the listed order below, and say why.
		resuming.Go(func() error { return l.resume(ctx, name) })
	}

	listed, err := orders.List(ctx, l.retryStore)
	if err != nil {
		return fmt.Errorf("list the stored orders: %w", err)
	}
	for _, order := range likeliestFirst(listed) {
		try(order.Name, func() error {
			state, err := order.Read(ctx, l.retryStore)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil // It has just been deleted.
			case err != nil:
				return err
			case state == orders.Running:
				return l.resume(ctx, order.Name)
			default:
				order.Mark(ctx, l.cfg.Store, state)
				return nil
			}
		})
	}
	return nil
}

func (l *leader) ordersInNATS(ctx context.Context) []jobs.Name {
	outstanding, _ := l.conn.Outstanding(ctx) // The listing finds them all the same.
	names := map[jobs.Name]bool{}
	for id := range outstanding {
		names[id.Order] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// likeliestFirst returns the orders that may be running, the oldest first. States
// mostly alternate, so those with an even number come last: they are likely ends that
// release 1ceef3d left unmarked.
func likeliestFirst(listed []orders.Listed) []orders.Listed {
	listed = slices.DeleteFunc(listed, func(order orders.Listed) bool { return order.Ended != "" })
	slices.Reverse(listed)
	slices.SortStableFunc(listed, func(a, b orders.Listed) int { return int(b.Number%2 - a.Number%2) })
	return listed
}

// resume starts a runner for an order whose state is running, unless it has one.
func (l *leader) resume(ctx context.Context, name jobs.Name) error {
	defer l.locks.lock(name)()
	if l.runners.find(name) != nil {
		return nil
	}
	stored, err := loadOrder(ctx, l.cfg.Store, name)
	if err == nil && stored.state.State == orders.Running {
		l.start(stored)
	}
	return err
}
