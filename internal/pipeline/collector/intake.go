package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An intake checks submissions and stores them as new orders.
type intake struct {
	store      store.Store
	kinds      catalogue.Catalogue
	registries *registry.Pool
}

// addBorrowed adds the files of earlier orders to a submission's inputs.
func (in intake) addBorrowed(ctx context.Context, sub *wire.Submission) error {
	for _, input := range slices.Sorted(maps.Keys(sub.Borrowed)) {
		file := sub.Borrowed[input]
		if err := file.Order.Validate(); err != nil {
			return badRequest(err)
		}
		source, err := loadOrder(ctx, in.store, file.Order)
		if err != nil {
			return err
		}
		if source.manifest == nil {
			return badRequest(fmt.Errorf("order %s is not complete, so its %s cannot be used; complete it first", file.Order, file.Path))
		}
		listed := slices.IndexFunc(source.manifest.Files, func(f jobs.File) bool { return f.Path == file.Path })
		if listed < 0 || path.Base(file.Path) != file.Path {
			return badRequest(fmt.Errorf("the %s order %s has no file %.80q; name an order of the same kind", source.Kind, file.Order, file.Path))
		}
		key := orders.FileKey(file.Order, file.Path)
		data, err := in.store.Read(ctx, key)
		digest := source.manifest.Files[listed].SHA256
		if errors.Is(err, fs.ErrNotExist) || err == nil && jobs.DigestOf(data) != digest {
			return badRequest(fmt.Errorf("%s is missing or has changed since its order was completed; restore it", in.store.Locate(key)))
		}
		if err != nil {
			return err
		}
		if sub.Order.Inputs == nil {
			sub.Order.Inputs = map[jobs.InputName]jobs.Digest{}
		}
		sub.Inputs[input], sub.Order.Inputs[input] = data, digest
	}
	return nil
}

// create stores a new order. Its order.json comes last, since what precedes it
// means nothing alone.
func (in intake) create(ctx context.Context, sub wire.Submission, warnings *problem.Warnings) error {
	s, order := in.store, sub.Order
	plan, err := in.kinds.Plan(order, sub.Inputs)
	if err != nil {
		return badRequest(err)
	}
	shape := plan.Shape()
	if err := in.checkFolderEmpty(ctx, order.Name); err != nil {
		return err
	}
	if err := in.join(ctx, order, shape.Uniqueness); err != nil {
		return err
	}
	if err := registry.WarnIfRepeat(ctx, s, order, warnings); err != nil {
		return err
	}
	if err := in.storeInputs(ctx, sub); err != nil {
		return err
	}
	progress := orders.Progress{Kind: order.Kind, State: orders.Running, Count: shape.Count(), Unit: shape.Unit}
	first := orders.StateEntry{Window: sub.Window, Progress: progress}
	if err := retryIfStateChanged(func() error { return in.recordAccepted(ctx, order.Name, first) }); err != nil {
		return err
	}
	if err := orders.CreateJSON(ctx, s, orders.FileKey(order.Name, jobs.OrderFile), order); err != nil {
		return err
	}
	zerolog.Ctx(ctx).Info().Str("order", string(order.Name)).Str("kind", string(order.Kind)).Int("count", shape.Count()).Msg("order accepted")
	return nil
}

// join enters a new order in its registry, and says which option a refusal is about.
func (in intake) join(ctx context.Context, order jobs.Order, uniqueness string) error {
	switch err := in.registries.Join(ctx, in.store, order, uniqueness); {
	case errors.Is(err, registry.ErrMismatch), errors.Is(err, registry.ErrOtherCase):
		return badRequestError{err, "registry"}
	case errors.Is(err, registry.ErrIssued):
		// Another collector may have stored and begun this very order meanwhile.
		return cmp.Or(in.checkFolderEmpty(ctx, order.Name), nameInUse(err))
	default:
		return err
	}
}

// recordAccepted appends a new order's first state, after any that a deleted order
// of that name left behind.
func (in intake) recordAccepted(ctx context.Context, name jobs.Name, first orders.StateEntry) error {
	last, err := orders.LastStateNumber(ctx, in.store, name)
	if err != nil {
		return err
	}
	// By now another collector may have stored the order, and even cancelled it.
	if err := in.checkFolderEmpty(ctx, name); err != nil {
		return err
	}
	return orders.AppendState(ctx, in.store, name, last, first)
}

// checkFolderEmpty keeps a new order from adopting files that it did not make. Its
// error matches [fs.ErrExist] if the order is stored already.
func (in intake) checkFolderEmpty(ctx context.Context, name jobs.Name) error {
	entries, err := in.store.List(ctx, store.Key(name))
	if err != nil || len(entries) == 0 {
		return err
	}
	if slices.ContainsFunc(entries, func(e store.Entry) bool { return e.Key == orders.FileKey(name, jobs.OrderFile) }) {
		return fs.ErrExist
	}
	return nameInUse(problem.Errorf("%s holds files but no %s; move them away, or use another {order}", in.store.Locate(store.Key(name)), jobs.OrderFile))
}

func (in intake) storeInputs(ctx context.Context, sub wire.Submission) error {
	for name, digest := range sub.Order.Inputs {
		if err := in.store.Create(ctx, orders.InputKey(digest), sub.Inputs[name]); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
