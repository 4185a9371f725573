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

// list takes the running orders from memory, so that a page costs the same however
// many there are.
func (h requestHandler) list(ctx context.Context, page wire.Page) (wire.Listing, error) {
	listed, err := orders.List(ctx, h.cfg.Store)
	var running []wire.Status
	isRunning := map[jobs.Name]bool{}
	for _, r := range h.runners.all() {
		running, isRunning[r.name] = append(running, r.status()), true
	}
	// While storage is away, the running orders can still be listed, and their
	// statuses name the outage.
	if err != nil && (len(running) == 0 || page > 1) {
		return wire.Listing{}, err
	}
	var ended []jobs.Name
	for _, order := range listed {
		if !isRunning[order.Name] {
			ended = append(ended, order.Name)
		}
	}
	names, listing := cutPage(ended, page)
	if listing.Orders, err = showAll(ctx, h.cfg.Store, h.cfg.Notation, names, h.current); listing.Page == 1 {
		listing.Orders = append(running, listing.Orders...)
	}
	return listing, err
}

// cutPage returns the ended orders of a page, and a listing that says where that stands.
func cutPage(ended []jobs.Name, page wire.Page) ([]jobs.Name, wire.Listing) {
	page = max(page, 1)
	first := min(min(int(page)-1, len(ended))*wire.PageSize, len(ended))
	end := min(first+wire.PageSize, len(ended))
	return ended[first:end], wire.Listing{Page: page, Older: len(ended) - end}
}

// showAll returns the status of each named order that still exists. One that cannot
// be read is shown as failed, so that it hides no other.
func showAll(ctx context.Context, s store.Store, notation problem.Notation, names []jobs.Name, show func(context.Context, jobs.Name) (wire.Status, error)) ([]wire.Status, error) {
	statuses := make([]wire.Status, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelOrders)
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

// parallelOrders is how many orders are read at once, to hide the latency of S3.
const parallelOrders = 32
