package collector

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// errNoOrder means that storage holds no order of a name.
var errNoOrder = errors.New(`"producer status" lists the orders`)

// An otherNameError means that a folder holds an order of another name.
type otherNameError struct{ error }

func (e otherNameError) Unwrap() error { return e.error }

// A storedOrder is an order as storage has it.
type storedOrder struct {
	jobs.Order
	state orders.StateEntry
	// manifest is nil until the order is complete.
	manifest *jobs.Manifest
}

func loadOrder(ctx context.Context, s store.Store, name jobs.Name) (storedOrder, error) {
	order, err := orders.Open(ctx, s, store.Key(name))
	if errors.Is(err, fs.ErrNotExist) {
		return storedOrder{}, fmt.Errorf("there is no order %s in %s; %w", name, s.Locate("."), errNoOrder)
	}
	if err != nil {
		return storedOrder{}, err
	}
	// Either a folder was renamed, or the disk takes "Spring" for "spring".
	if order.Name != name {
		return storedOrder{}, nameInUse(otherNameError{problem.Errorf("%s holds the order named %s; use another {order}", s.Locate(store.Key(name)), order.Name)})
	}
	stored := storedOrder{Order: order.Order}
	if stored.state, err = orders.LastState(ctx, s, name); errors.Is(err, fs.ErrNotExist) {
		// The folder was copied here without its states.
		stored.state = orders.StateEntry{Window: orders.DefaultWindow, Progress: orders.Progress{Kind: order.Kind, State: orders.Running, Unit: "items"}}
	} else if err != nil {
		return storedOrder{}, err
	}
	switch manifest, err := order.Manifest(ctx); {
	case err == nil:
		stored.manifest = &manifest
	case !errors.Is(err, fs.ErrNotExist):
		return storedOrder{}, err
	case stored.state.State == orders.Complete:
		// Someone removed the manifest, so the order is to be completed again.
		stored.state.State = orders.Running
	}
	return stored, nil
}

// progress goes by the manifest if there is one, whatever the last state says.
func (o storedOrder) progress() orders.Progress {
	if o.manifest == nil {
		return o.state.Progress
	}
	return completed(*o.manifest, o.state.Unit)
}

// appendCancelled returns [orders.ErrStateChanged] if the state is no longer the
// one that was loaded.
func (o storedOrder) appendCancelled(ctx context.Context, s store.Store) error {
	next := o.state
	next.State, next.LastError = orders.Cancelled, ""
	return orders.AppendState(ctx, s, o.Name, o.state.Number, next)
}

func completed(m jobs.Manifest, unit string) orders.Progress {
	return orders.Progress{
		Kind: m.Kind, State: orders.Complete, Done: m.Count, Count: m.Count, Unit: unit,
		Duplicates: m.Duplicates, Summary: strings.TrimRight(m.Summary, "\n"), Rejected: m.Rejected,
	}
}

func statusOf(s store.Store, name jobs.Name, progress orders.Progress) wire.Status {
	return wire.Status{Order: name, Progress: progress, Location: s.Locate(store.Key(name))}
}

// retryIfStateChanged repeats a step that reads an order's state and appends the
// next, for as long as another writer gets in between the two.
func retryIfStateChanged(step func() error) error {
	for {
		if err := step(); !errors.Is(err, orders.ErrStateChanged) {
			return err
		}
	}
}
