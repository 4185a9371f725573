package app

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Manager tells how orders stand, and cancels them. A [Pipeline] is one.
type Manager interface {
	Show(context.Context, jobs.Name) (wire.Status, error)
	List(context.Context, wire.Page) (wire.Listing, error)
	// Cancel stops an order, and keeps what it has stored.
	Cancel(context.Context, jobs.Name) (wire.Status, error)
}

// ManageStored returns a manager of the orders in a folder or at an s3:// location.
// It needs no pipeline, and is safe beside one. Only its Cancel writes.
func (a App) ManageStored(ctx context.Context, location string) (Manager, error) {
	s, err := a.OpenStore(location)
	if err != nil {
		return nil, err
	}
	// A mistyped location must not pass for one with nothing running.
	if folders, err := s.Folders(ctx, "."); err != nil {
		return nil, unusableIsBadInput(err)
	} else if len(folders) == 0 && !store.WasProbed(ctx, s) {
		return nil, holdsNoOrders(s)
	}
	return a.offline(s), nil
}

func (a App) offline(s store.Store) collector.Offline {
	return collector.Offline{Kinds: a.Kinds.Catalogue(), Store: s, Notation: a.Notation}
}

func holdsNoOrders(s store.Store) error {
	return problem.BadInput(fmt.Errorf("%s holds no orders; give the folder in which they are stored, as in out", s.Locate(".")))
}
