package collector

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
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

// create stores a new order. Its order.json comes last, since what precedes it
// means nothing alone.
func (in intake) create(ctx context.Context, sub wire.Submission, warnings *problem.Warnings) (stored storedOrder, _ error) {
	s := in.store
	plan, err := makePlan(ctx, in.kinds, sub.Order, sub.Inputs)
	if err != nil {
		return stored, cmp.Or(ctx.Err(), badRequest(err))
	}
	shape := plan.Shape()
	if err := in.checkFolderEmpty(ctx, sub.Order.Name); err != nil {
		return stored, err
	}
	order, err := in.join(ctx, sub, plan)
	if err != nil {
		return stored, err
	}
	if err := registry.WarnIfRepeat(ctx, s, order, warnings); err != nil {
		return stored, err
	}
	if err := in.storeInputs(ctx, sub); err != nil {
		return stored, err
	}
	progress := orders.Progress{Kind: order.Kind, State: orders.Running, Count: shape.Count(), Unit: shape.Unit}
	first := orders.StateEntry{Window: sub.Window, Progress: progress}
	if err := retryIfStateChanged(func() error { return in.recordAccepted(ctx, order.Name, &first) }); err != nil {
		return stored, err
	}
	if err := orders.CreateJSON(ctx, s, orders.FileKey(order.Name, jobs.OrderFile), order); err != nil {
		return stored, err
	}
	zerolog.Ctx(ctx).Info().Str("order", string(order.Name)).Str("kind", string(order.Kind)).Int("count", shape.Count()).Msg("order accepted")
	return storedOrder{Order: order, state: first}, nil
}

// join enters a new order in its registry, and returns it with the numbers that it
// has there. It says which option a refusal is about.
func (in intake) join(ctx context.Context, sub wire.Submission, plan catalogue.Plan) (jobs.Order, error) {
	asked := sub.Order
	order, err := in.registries.Join(ctx, in.store, registry.Applicant{Order: asked, Plan: plan, Kinds: replanner{in.kinds, sub.Inputs}})
	switch {
	case errors.Is(err, registry.ErrMismatch), errors.Is(err, registry.ErrOtherCase):
		err = badRequestError{err, "registry"}
	case errors.Is(err, registry.ErrIssued):
		// Another collector may have stored and begun this very order meanwhile.
		err = cmp.Or(in.checkFolderEmpty(ctx, asked.Name), nameInUse(err))
	case errors.As(err, new(registry.ClashError)), problem.IsBadInput(err):
		err = cmp.Or(in.checkFolderEmpty(ctx, asked.Name), badRequest(err))
	}
	return order, err
}

// A replanner checks an order again once it is renumbered, since longer numbers may
// not fit its design.
type replanner struct {
	catalogue.Catalogue
	inputs jobs.Inputs
}

func (r replanner) Renumber(order jobs.Order, start orders.Start) (_ json.RawMessage, err error) {
	if order.Parameters, err = r.Catalogue.Renumber(order, start); err == nil {
		_, err = r.Plan(order, r.inputs)
	}
	return order.Parameters, err
}

// likeStored gives a submission what its user did not choose from the stored order of
// its name, so that the two can be compared: an earlier release's defaults, and the
// numbers of a registry.
func (in intake) likeStored(stored jobs.Order, sub wire.Submission) wire.Submission {
	if in.kinds.Resumes(sub.Order, stored) {
		sub.Order.Parameters, sub.Order.Engine = stored.Parameters, stored.Engine
	}
	// After any error the two differ, and the comparison says how.
	asked, _ := in.kinds.Numbering(sub.Order)
	have, _ := in.kinds.Numbering(stored)
	if asked.Continues && have.Continues {
		if parameters, err := in.kinds.Renumber(sub.Order, have.Start()); err == nil {
			sub.Order.Parameters = parameters
		}
	}
	return sub
}

// recordAccepted appends a new order's first state, after any that a deleted order
// of that name left behind, and sets its number.
func (in intake) recordAccepted(ctx context.Context, name jobs.Name, first *orders.StateEntry) error {
	last, err := orders.LastStateNumber(ctx, in.store, name)
	if err != nil {
		return err
	}
	// By now another collector may have stored the order, and even cancelled it.
	if err := in.checkFolderEmpty(ctx, name); err != nil {
		return err
	}
	first.Number = last + 1
	return orders.AppendState(ctx, in.store, name, last, *first)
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
		if err := store.CreateIfAbsent(ctx, in.store, orders.InputKey(digest), sub.Inputs[name]); err != nil {
			return err
		}
	}
	return nil
}
