package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A SuppliedPlan is a plan whose items may have come with its order.
type SuppliedPlan interface {
	jobs.Plan
	orders.Supplier
}

// A ClashError says that items which came with an order are in its registry already.
type ClashError struct{ error }

func (e ClashError) Unwrap() error { return e.error }

// CheckSupplied returns a [ClashError] that names the first of a plan's items, from
// the given batch on, which the registry holds.
func (r *Registry) CheckSupplied(ctx context.Context, plan SuppliedPlan, from int) error {
	var first clash
	clashes, item := 0, 0
	for i, size := range plan.Shape().Sizes {
		if i+1 < from {
			item += size
			continue
		}
		taken, err := r.takenKeys(ctx, plan, jobs.Place{Batch: i + 1})
		if err != nil {
			return err
		}
		if clashes == 0 && len(taken) > 0 {
			first = taken[0]
			first.item += item
		}
		clashes, item = clashes+len(taken), item+size
	}
	if clashes == 0 {
		return nil
	}
	holder, err := r.holderOf(ctx, first.key)
	if err != nil {
		return err
	}
	err = plan.DescribeClash(first.item, first.place, r.orderNamed(ctx, holder))
	if clashes > 1 {
		err = problem.Errorf("%w (the first of %s clashes)", err, phrase.Grouped(clashes))
	}
	return ClashError{err}
}

// orderNamed returns the name alone if the order cannot be read, as after it was
// archived. The clash stands all the same.
func (r *Registry) orderNamed(ctx context.Context, name jobs.Name) jobs.Order {
	stored, err := orders.Open(ctx, r.store, store.Key(name))
	if err != nil {
		return jobs.Order{Name: name}
	}
	return stored.Order
}

// A clash is a taken key, at a place from 0 among those of an item that counts from 1.
type clash struct {
	item, place int
	key         jobs.Key
}

func (r *Registry) takenKeys(ctx context.Context, plan SuppliedPlan, place jobs.Place) (taken []clash, _ error) {
	items, err := plan.Make(ctx, place)
	if err != nil {
		return nil, err
	}
	keys, err := plan.Check(place, items)
	if err != nil {
		return nil, problem.BadInput(fmt.Errorf("batch %d: %w", place.Batch, err))
	}
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.writer.Release(1)
	for i := range keys {
		for place, key := range keys[i] {
			if r.taken.has(key) {
				taken = append(taken, clash{i + 1, place, key})
			}
		}
	}
	return taken, nil
}

// holderOf reads the log again, since its index does not keep whose each key is.
func (r *Registry) holderOf(ctx context.Context, key jobs.Key) (holder jobs.Name, _ error) {
	listed, err := r.entries().list(ctx)
	if err != nil {
		return "", err
	}
	errFound := errors.New("found")
	err = listed.readAbridged(ctx, 0, r.decoding(func(_ int, e entry) error {
		for _, a := range e.admissions {
			if slices.Contains(slices.Collect(a.allKeys), key) {
				holder = a.Order
				return errFound
			}
		}
		return nil
	}))
	if errors.Is(err, errFound) {
		return holder, nil
	}
	return "", cmp.Or(err, r.changed())
}
