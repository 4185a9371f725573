package collector

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// addReissued gives a reissue the items and the seed of the order that it repeats.
func (in intake) addReissued(ctx context.Context, sub *wire.Submission) error {
	name, err := in.kinds.Source(sub.Order)
	if err != nil || name == "" {
		// Planning the order meets the same error, and words it in full.
		return nil //nolint:nilerr // As above.
	}
	if sub.SeedGiven {
		return badRequest(in.kinds.CheckChosenSeed(sub.Order))
	}
	if taken, err := in.addTakenBefore(ctx, sub); taken || err != nil {
		return err
	}
	source, err := openComplete(ctx, in.store, name)
	if err != nil {
		return err
	}
	items, err := in.kinds.TakeItems(ctx, sub.Order, source)
	if problem.IsBadInput(err) {
		return badRequest(err)
	} else if err != nil {
		return err
	}
	addInput(sub, orders.ItemsInput, items)
	sub.Order.Seed = source.Seed
	return nil
}

// addTakenBefore gives a reissue that is stored already the items that it took then.
// Taking them can last longer than a producer waits before it asks again.
func (in intake) addTakenBefore(ctx context.Context, sub *wire.Submission) (bool, error) {
	stored, err := loadOrder(ctx, in.store, sub.Order.Name)
	digest, hasItems := stored.Inputs[orders.ItemsInput]
	if errors.Is(err, errNoOrder) || err == nil && !hasItems {
		return false, nil
	} else if err != nil {
		return false, err
	}
	items, err := in.store.Read(ctx, orders.InputKey(digest))
	if errors.Is(err, fs.ErrNotExist) || err == nil && jobs.DigestOf(items) != digest {
		return false, nil
	} else if err != nil {
		return false, err
	}
	addInput(sub, orders.ItemsInput, items)
	sub.Order.Seed = stored.Seed
	return true, nil
}

// openComplete opens an order that another is made from.
func openComplete(ctx context.Context, s store.Store, name jobs.Name) (*orders.Order, error) {
	if err := name.Validate(); err != nil {
		return nil, badRequest(err)
	}
	stored, err := loadOrder(ctx, s, name)
	if err != nil {
		return nil, err
	}
	if stored.manifest == nil {
		return nil, badRequest(fmt.Errorf(`order %s is not complete; let it finish, or run "producer retry %[1]s"`, name))
	}
	return orders.Open(ctx, s, store.Key(name))
}
