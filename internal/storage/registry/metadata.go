package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// Folder returns where the registry of an order lies: the named one, or else the
// order's own.
func Folder(name jobs.Name, owner Owner) store.Key {
	if name == "" {
		return store.Key(fmt.Sprintf("_logs/%s/%s", owner.Order, owner.Fingerprint))
	}
	return store.Key("_registries/" + name)
}

// metadata is the content of registry.json: what the first order of a named
// registry fixes for all later ones.
type metadata struct {
	Format     int           `json:"format"`
	Registry   jobs.Name     `json:"registry"`
	Kind       jobs.KindName `json:"kind"`
	Uniqueness string        `json:"unique"`
}

// ErrMismatch means that an order and its registry count different things as
// duplicates.
var ErrMismatch = problem.Errorf("ask for the same, or use another {registry}")

// Join creates an order's named registry, or checks that the order fits it.
func Join(ctx context.Context, s store.Store, order jobs.Order, uniqueness string) error {
	if order.Registry == "" {
		return nil
	}
	key := Folder(order.Registry, Owner{}) + "/registry.json"
	want := metadata{jobs.Format, order.Registry, order.Kind, uniqueness}
	if err := orders.CreateJSON(ctx, s, key, want); !errors.Is(err, fs.ErrExist) {
		return err
	}
	var have metadata
	if err := orders.ReadJSON(ctx, s, key, &have); err != nil {
		return err
	}
	if have.Kind != want.Kind || have.Uniqueness != want.Uniqueness {
		return problem.Errorf("registry %s keeps %s %s unique ({unique} %[3]s), and this order asks for %s %s; %w",
			order.Registry, have.Kind, have.Uniqueness, want.Kind, want.Uniqueness, ErrMismatch)
	}
	return nil
}
