package collector

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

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
	listed, err := orders.List(ctx, o.Store)
	if err != nil {
		return nil, err
	}
	known, byName := make(map[jobs.Name]LastKnown, len(before)), make(map[jobs.Name]orders.Listed, len(listed))
	for _, order := range before {
		known[order.Order] = order
	}
	var changed []jobs.Name
	for _, order := range listed {
		byName[order.Name] = order
		if was := known[order.Name]; was.number != order.Number || !was.Changed.Equal(order.Changed) {
			delete(known, order.Name)
			changed = append(changed, order.Name)
		}
	}
	read, err := showAll(ctx, o.Store, o.Notation, changed, func(ctx context.Context, name jobs.Name) (wire.Status, error) {
		entry, err := byName[name].Entry(ctx, o.Store)
		if errors.Is(err, fs.ErrNotExist) {
			err = errNoOrder
		}
		return statusOf(o.Store, name, entry.Progress), err
	})
	if err != nil {
		return nil, err
	}
	for _, status := range read {
		known[status.Order] = LastKnown{status, byName[status.Order].Changed, byName[status.Order].Number}
	}
	return o.keepStored(ctx, listed, known)
}

// keepStored leaves out the orders whose folders have been deleted, and adds those that
// have folders and no states.
func (o Offline) keepStored(ctx context.Context, listed []orders.Listed, known map[jobs.Name]LastKnown) ([]LastKnown, error) {
	folders, err := o.Store.Folders(ctx, ".")
	if err != nil {
		return nil, err
	}
	hasFolder := make(map[jobs.Name]bool, len(folders))
	for _, folder := range folders {
		hasFolder[jobs.Name(folder)] = true
	}
	index := make([]LastKnown, 0, len(folders))
	for _, order := range listed {
		if last, found := known[order.Name]; found && hasFolder[order.Name] {
			index = append(index, last)
		}
	}
	stateless, err := o.stateless(ctx, folders, listed)
	for _, status := range stateless {
		index = append(index, LastKnown{Status: status})
	}
	return index, err
}
