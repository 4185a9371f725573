package collector

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// List returns a page of the orders, and writes nothing.
func (o Offline) List(ctx context.Context, page wire.Page) (wire.Listing, error) {
	running, ended, err := o.names(ctx)
	if err != nil {
		return wire.Listing{}, err
	}
	names, listing := cutPage(ended, page)
	if listing.Page == 1 {
		names = append(running, names...)
	}
	listing.Orders, err = showAll(ctx, o.Store, o.Notation, names, o.Show)
	// An order that has lost its manifest is running, whatever its last state says.
	slices.SortStableFunc(listing.Orders, func(a, b wire.Status) int { return runningFirst(a) - runningFirst(b) })
	return listing, err
}

func runningFirst(status wire.Status) int {
	if status.State == orders.Running {
		return 0
	}
	return 1
}

// names returns the orders that have states, the latest first, and then those that have none.
func (o Offline) names(ctx context.Context) (running, ended []jobs.Name, _ error) {
	found, err := o.takeInventory(ctx)
	if err != nil {
		return nil, nil, err
	}
	statuses, err := o.readStates(ctx, found.listed, func(ctx context.Context, order orders.Listed) (orders.Progress, error) {
		state, err := order.Read(ctx, o.Store)
		return orders.Progress{State: state}, err
	})
	for _, status := range append(statuses, found.stateless...) {
		if status.State == orders.Running {
			running = append(running, status.Order)
		} else {
			ended = append(ended, status.Order)
		}
	}
	return running, ended, err
}

// LastKnown is an order's status as of its last change of state.
type LastKnown struct {
	wire.Status
	// Changed is zero for an order that has no states.
	Changed time.Time
	number  orders.StateNumber
}

// Index returns every order, the most recently changed first. Given its own earlier
// answer, it reads only the orders that have changed since.
func (o Offline) Index(ctx context.Context, before []LastKnown) ([]LastKnown, error) {
	found, err := o.takeInventory(ctx)
	if err != nil {
		return nil, err
	}
	known := make(map[jobs.Name]LastKnown, len(before))
	for _, order := range before {
		known[order.Order] = order
	}
	var changed []orders.Listed
	for _, order := range found.listed {
		if was := known[order.Name]; was.number != order.Number || !was.Changed.Equal(order.Changed) {
			delete(known, order.Name)
			changed = append(changed, order)
		}
	}
	read, err := o.readStates(ctx, changed, func(ctx context.Context, order orders.Listed) (orders.Progress, error) {
		entry, err := order.Entry(ctx, o.Store)
		return entry.Progress, err
	})
	for _, status := range read {
		known[status.Order] = LastKnown{Status: status}
	}
	index := make([]LastKnown, 0, len(found.hasFolder))
	for _, order := range found.listed {
		if last, exists := known[order.Name]; exists && found.hasFolder[order.Name] {
			index = append(index, LastKnown{last.Status, order.Changed, order.Number})
		}
	}
	for _, status := range found.stateless {
		index = append(index, LastKnown{Status: status})
	}
	return index, err
}

// An inventory is the orders in storage. The states of one may be deleted, or its folder.
type inventory struct {
	// listed has those with states, the latest first, and stateless the others.
	listed    []orders.Listed
	stateless []wire.Status
	hasFolder map[jobs.Name]bool
}

func (o Offline) takeInventory(ctx context.Context) (found inventory, err error) {
	if found.listed, err = orders.List(ctx, o.Store); err != nil {
		return inventory{}, err
	}
	folders, err := o.Store.Folders(ctx, ".")
	if err != nil {
		return inventory{}, err
	}
	hasStates := make(map[jobs.Name]bool, len(found.listed))
	for _, order := range found.listed {
		hasStates[order.Name] = true
	}
	var unlisted []jobs.Name
	found.hasFolder = make(map[jobs.Name]bool, len(folders))
	for _, folder := range folders {
		name := jobs.Name(folder)
		if found.hasFolder[name] = true; !hasStates[name] && name.Validate() == nil {
			unlisted = append(unlisted, name)
		}
	}
	found.stateless, err = showAll(ctx, o.Store, o.Notation, unlisted, func(ctx context.Context, name jobs.Name) (wire.Status, error) {
		status, err := o.Show(ctx, name)
		if errors.As(err, new(otherNameError)) {
			err = errNoOrder // A copy under another name, such as an export, is no order of its own.
		}
		return status, err
	})
	return found, err
}

// readStates returns a status for each order whose last state has not been deleted meanwhile.
func (o Offline) readStates(ctx context.Context, listed []orders.Listed, read func(context.Context, orders.Listed) (orders.Progress, error)) ([]wire.Status, error) {
	names, byName := make([]jobs.Name, len(listed)), make(map[jobs.Name]orders.Listed, len(listed))
	for i, order := range listed {
		names[i], byName[order.Name] = order.Name, order
	}
	return showAll(ctx, o.Store, o.Notation, names, func(ctx context.Context, name jobs.Name) (wire.Status, error) {
		progress, err := read(ctx, byName[name])
		if errors.Is(err, fs.ErrNotExist) {
			err = errNoOrder
		}
		return statusOf(o.Store, name, progress), err
	})
}
