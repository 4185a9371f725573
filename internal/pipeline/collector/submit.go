package collector

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// submit stores a new order and starts it. Given the name of a stored order, it
// resumes that one or repeats its outcome.
func (t *term) submit(ctx context.Context, sub wire.Submission) (wire.Status, error) {
	name := sub.Order.Name
	if err := sub.Window.Validate(); err != nil {
		return wire.Status{}, badRequest(fmt.Errorf("--window: %w", err))
	}
	defer t.lock(name)()
	if err := t.borrow(ctx, &sub); err != nil {
		return wire.Status{}, err
	}
	stored, err := t.lookUp(ctx, name)
	if errors.Is(err, errNoOrder) {
		// Another collector may store the name first, so look again in any case.
		if err = t.create(ctx, sub); err == nil || errors.Is(err, fs.ErrExist) {
			stored, err = t.lookUp(ctx, name)
		}
	}
	if err != nil {
		return wire.Status{}, err
	}
	if what := difference(stored.Order, sub); what != "" {
		return wire.Status{}, badRequest(fmt.Errorf("order %s already exists with %s; ask for the same to resume it, or use another --order", name, what))
	}
	if r := t.find(name); r != nil {
		return r.status(), nil
	}
	if stored.manifest != nil || stored.state.State != orders.Running {
		return t.status(name, stored.progress()), nil
	}
	// An order's folder can be moved here without the inputs that lay beside it.
	if err := t.storeInputs(ctx, sub); err != nil {
		return wire.Status{}, err
	}
	stored.state.Window = sub.Window
	return t.start(ctx, stored).status(), nil
}

// borrow adds the files of earlier orders to a submission's inputs.
func (t *term) borrow(ctx context.Context, sub *wire.Submission) error {
	for _, input := range slices.Sorted(maps.Keys(sub.Borrowed)) {
		file := sub.Borrowed[input]
		if err := file.Order.Validate(); err != nil {
			return badRequest(err)
		}
		lender, err := t.lookUp(ctx, file.Order)
		if err != nil {
			return err
		}
		if lender.manifest == nil {
			return badRequest(fmt.Errorf("order %s is not complete, so its %s cannot be used; complete it first", file.Order, file.Path))
		}
		listed := slices.IndexFunc(lender.manifest.Files, func(f jobs.File) bool { return f.Path == file.Path })
		if listed < 0 || path.Base(file.Path) != file.Path {
			return badRequest(fmt.Errorf("the %s order %s has no file %.80q; name an order of the same kind", lender.Kind, file.Order, file.Path))
		}
		key := orders.FileKey(file.Order, file.Path)
		data, err := t.cfg.Store.Read(ctx, key)
		digest := lender.manifest.Files[listed].SHA256
		if errors.Is(err, fs.ErrNotExist) || err == nil && jobs.DigestOf(data) != digest {
			return badRequest(fmt.Errorf("%s is missing or has changed since its order was completed; restore it", t.cfg.Store.Locate(key)))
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
func (t *term) create(ctx context.Context, sub wire.Submission) error {
	s, order := t.cfg.Store, sub.Order
	plan, err := t.cfg.Kinds.Plan(order, sub.Inputs)
	if err != nil {
		return badRequest(err)
	}
	shape := plan.Shape()
	if err := t.checkVacant(ctx, order.Name); err != nil {
		return err
	}
	if err := registry.Join(ctx, s, order, shape.Uniqueness); err != nil {
		return err
	}
	if err := t.storeInputs(ctx, sub); err != nil {
		return err
	}
	progress := orders.Progress{Kind: order.Kind, State: orders.Running, Count: shape.Count(), Unit: shape.Unit}
	if err := orders.AppendState(ctx, s, order.Name, orders.StateEntry{Window: sub.Window, Progress: progress}); err != nil {
		return err
	}
	if err := orders.CreateJSON(ctx, s, orders.FileKey(order.Name, jobs.OrderFile), order); err != nil {
		return err
	}
	zerolog.Ctx(ctx).Info().Str("order", string(order.Name)).Str("kind", string(order.Kind)).Int("count", shape.Count()).Msg("order accepted")
	return nil
}

// checkVacant keeps a new order from adopting files that it did not make.
func (t *term) checkVacant(ctx context.Context, name jobs.Name) error {
	entries, err := t.cfg.Store.List(ctx, store.Key(name))
	if err != nil || len(entries) == 0 {
		return err
	}
	if slices.ContainsFunc(entries, func(e store.Entry) bool { return e.Key == orders.FileKey(name, jobs.OrderFile) }) {
		return fs.ErrExist
	}
	return badRequest(fmt.Errorf("%s holds files but no %s; move them away, or use another --order", t.cfg.Store.Locate(store.Key(name)), jobs.OrderFile))
}

func (t *term) storeInputs(ctx context.Context, sub wire.Submission) error {
	for name, digest := range sub.Order.Inputs {
		if err := t.cfg.Store.Create(ctx, orders.InputKey(digest), sub.Inputs[name]); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
