package collector

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// maxListedEnded is how many orders that have ended a list shows.
const maxListedEnded = 100

// showAll returns the status of each named order that still exists. One that cannot
// be read is shown as failed, so that it hides no other.
func showAll(ctx context.Context, s store.Store, notation problem.Notation, names []jobs.Name, show func(context.Context, jobs.Name) (wire.Status, error)) ([]wire.Status, error) {
	statuses := make([]wire.Status, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4 * parallelTransfers)
	for i, name := range names {
		group.Go(func() error {
			switch status, err := show(ctx, name); {
			case err == nil:
				statuses[i] = status
			case isTemporary(err):
				return err
			case !errors.Is(err, errNoOrder):
				statuses[i] = statusOf(s, name, orders.Progress{State: orders.Failed, LastError: notation.Describe(err)})
			}
			return nil
		})
	}
	err := group.Wait()
	deleted := func(status wire.Status) bool { return status.Order == "" }
	return slices.DeleteFunc(statuses, deleted), err
}
