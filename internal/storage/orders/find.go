package orders

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// Find is [Open] for a name that a user gave, which can reach nothing but an order.
func Find(ctx context.Context, s store.Store, name jobs.Name) (*Order, error) {
	if name.Validate() != nil {
		return nil, NotFound(name)
	}
	order, err := Open(ctx, s, store.Key(name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil, NotFound(name)
	}
	return order, err
}

// NotFound returns the error for a name that no order has.
func NotFound(name jobs.Name) error {
	return problem.NotFound(problem.Errorf("there is no order %.80q", name))
}

// CheckComplete returns bad input if the order has no manifest yet.
func (o *Order) CheckComplete(ctx context.Context) error {
	_, err := o.Manifest(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return problem.BadInput(problem.Errorf("order %s is not complete; wait for it, or retry it", o.Name))
	}
	return err
}
