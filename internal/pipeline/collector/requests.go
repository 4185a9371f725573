package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A requestHandler answers producers on behalf of the leader.
type requestHandler struct{ *leader }

// answer carries out a producer's request. Its context is the leader's.
func (h requestHandler) answer(ctx context.Context, request wire.Request) (reply wire.Reply) {
	ctx, stop := h.storageWatch.whileAnswering(ctx)
	defer stop()
	var err error
	switch request.Verb {
	case wire.List:
		reply.Listing, err = h.list(ctx, request.Page)
	case wire.ShowAll:
		reply.Overview = h.overview()
	default:
		reply.Orders, err = h.route(ctx, request)
	}
	if errors.Is(err, context.Canceled) {
		err = cmp.Or(context.Cause(ctx), err)
	}
	if err != nil {
		return wire.Reply{Refusal: refusalFor(err, h.cfg.Notation)}
	}
	return reply
}

func (h requestHandler) route(ctx context.Context, request wire.Request) ([]wire.Status, error) {
	name := request.Order
	if err := name.Validate(); err != nil {
		return nil, badRequest(err)
	}
	var (
		status wire.Status
		err    error
	)
	switch request.Verb {
	case wire.Submit:
		if request.Submission == nil || request.Submission.Order.Name != name {
			return nil, badRequest(fmt.Errorf("the request does not hold order %s", name))
		}
		status, err = h.submit(ctx, *request.Submission)
	case wire.Show:
		status, err = h.show(ctx, name)
	case wire.Describe:
		status, err = h.describe(ctx, name)
	case wire.Watch:
		status, err = h.watch(ctx, name)
	case wire.Cancel:
		status, err = h.cancel(ctx, name)
	case wire.Retry:
		status, err = h.retry(ctx, name)
	default:
		err = badRequest(fmt.Errorf("this collector cannot %.40q; upgrade it", request.Verb))
	}
	return []wire.Status{status}, err
}

// submit stores a new order and starts it. Given the name of a stored order, it
// resumes that one or repeats its outcome.
func (h requestHandler) submit(ctx context.Context, sub wire.Submission) (wire.Status, error) {
	name := sub.Order.Name
	if err := sub.Window.Validate(); err != nil {
		return wire.Status{}, badRequest(problem.In("window", err))
	}
	defer h.locks.lock(name)()
	in := intake{store: h.cfg.Store, kinds: h.cfg.Kinds, registries: h.registries}
	if err := in.addBorrowed(ctx, &sub); err != nil {
		return wire.Status{}, err
	}
	if err := in.addReissued(ctx, &sub); err != nil {
		return wire.Status{}, err
	}
	var warnings problem.Warnings
	stored, err := loadOrder(ctx, h.cfg.Store, name)
	if errors.Is(err, errNoOrder) {
		// Another collector may store the name first.
		if stored, err = in.create(ctx, sub, &warnings); errors.Is(err, fs.ErrExist) {
			stored, err = loadOrder(ctx, h.cfg.Store, name)
		}
	}
	if err != nil {
		return wire.Status{}, err
	}
	if what := difference(in.kinds, stored.Order, in.likeStored(stored.Order, sub)); what != nil {
		return wire.Status{}, nameInUse(problem.Errorf("order %s already exists %w; ask for the same to resume it, or use another {order}", name, what))
	}
	r := h.runners.find(name)
	if r == nil && (stored.manifest != nil || stored.state.State != orders.Running) {
		return statusOf(h.cfg.Store, name, stored.progress()), nil
	}
	// These are told for as long as the order runs, since the first answer may be lost.
	if err := registry.WarnIfFounder(ctx, h.cfg.Store, stored.Order, &warnings); err != nil {
		return wire.Status{}, err
	}
	if err := registry.WarnIfNumbersTaken(ctx, h.cfg.Store, stored.Order, &warnings); err != nil {
		return wire.Status{}, err
	}
	if r == nil {
		// An order's folder can be moved here without the inputs that lay beside it.
		if err := in.storeInputs(ctx, sub); err != nil {
			return wire.Status{}, err
		}
		stored.state.Window = sub.Window
		r = h.start(stored)
	}
	return h.withWarnings(ctx, r.status(), warnings), nil
}

// withWarnings also logs them, since a producer of an earlier release shows none.
func (h requestHandler) withWarnings(ctx context.Context, status wire.Status, warnings problem.Warnings) wire.Status {
	for _, warning := range warnings {
		text := h.cfg.Notation.Warning(warning)
		if status.Warnings = append(status.Warnings, text); !h.cfg.Embedded {
			zerolog.Ctx(ctx).Warn().Str("order", string(status.Order)).Msg(text)
		}
	}
	return status
}

func (h requestHandler) show(ctx context.Context, name jobs.Name) (wire.Status, error) {
	if r := h.runners.find(name); r != nil && h.runners.isQueued(r) {
		h.stopIfCancelled(ctx, r) // Nothing else looks before its turn.
	}
	return h.current(ctx, name)
}

// current returns an order's status from its runner, or else from storage.
func (h requestHandler) current(ctx context.Context, name jobs.Name) (wire.Status, error) {
	if r := h.runners.find(name); r != nil {
		return r.status(), nil
	}
	stored, err := loadOrder(ctx, h.cfg.Store, name)
	return statusOf(h.cfg.Store, name, stored.progress()), err
}

// describe leaves the seed out, since check codes follow from it.
func (h requestHandler) describe(ctx context.Context, name jobs.Name) (wire.Status, error) {
	stored, err := openComplete(ctx, h.cfg.Store, name)
	if err != nil {
		return wire.Status{}, err
	}
	stored.Seed = ""
	return wire.Status{Order: name, Ordered: &stored.Order}, nil
}

// watchTime paces a progress bar. The end of an order is answered at once.
const watchTime = 250 * time.Millisecond

func (h requestHandler) watch(ctx context.Context, name jobs.Name) (wire.Status, error) {
	// This collector may have taken over since the order was submitted.
	if h.runners.find(name) == nil {
		if err := h.resume(ctx, name); err != nil {
			return wire.Status{}, err
		}
	}
	if r := h.runners.find(name); r != nil {
		select {
		case <-r.done:
			if status := r.status(); status.State != orders.Running {
				return status, nil
			}
		case <-time.After(watchTime):
		}
		if err := r.haltedBy.get(); store.NeedsOperator(err) {
			return wire.Status{}, err
		}
	}
	return h.current(ctx, name)
}

func (h requestHandler) cancel(ctx context.Context, name jobs.Name) (wire.Status, error) {
	defer h.locks.lock(name)()
	r := h.runners.find(name)
	// The record comes first: if it cannot be written, the order goes on.
	if err := retryIfStateChanged(func() error { return h.recordCancelled(ctx, name, r) }); err != nil {
		return wire.Status{}, err
	}
	if err := h.stop(ctx, name); err != nil {
		return wire.Status{}, err
	}
	status, err := h.current(ctx, name)
	if err == nil && status.State == orders.Complete {
		// The manifest was already on its way to storage.
		return wire.Status{}, alreadyComplete(name)
	}
	return status, err
}

// recordCancelled takes the progress from the order's runner, unless that is nil.
func (h requestHandler) recordCancelled(ctx context.Context, name jobs.Name, r *orderRunner) error {
	stored, err := loadOrder(ctx, h.cfg.Store, name)
	switch {
	case err != nil:
		return err
	case stored.manifest != nil:
		return alreadyComplete(name)
	case stored.state.State == orders.Cancelled:
		return nil
	}
	if r != nil {
		stored.state.Progress = r.status().Progress
	}
	if err := stored.appendCancelled(ctx, h.cfg.Store); err != nil {
		return err
	}
	h.countCancelled(ctx, name)
	return nil
}

func alreadyComplete(name jobs.Name) error {
	return badRequest(fmt.Errorf("order %s is already complete, so there is nothing to cancel", name))
}

func (h requestHandler) retry(ctx context.Context, name jobs.Name) (wire.Status, error) {
	defer h.locks.lock(name)()
	if r := h.runners.find(name); r != nil {
		// Another collector may have cancelled the order without the runner knowing.
		if last, err := orders.LastState(ctx, h.cfg.Store, name); err == nil && last.State == orders.Cancelled {
			h.runners.stop(r)
		} else if status := r.status(); status.State == orders.Running {
			return status, nil
		}
		<-r.done
	}
	var stored storedOrder
	err := retryIfStateChanged(func() (err error) {
		if stored, err = loadOrder(ctx, h.cfg.Store, name); err != nil || stored.manifest != nil {
			return err
		}
		stored.state.State, stored.state.LastError = orders.Running, ""
		stored.state.Number++
		return orders.AppendState(ctx, h.cfg.Store, name, stored.state.Number-1, stored.state)
	})
	if err != nil || stored.manifest != nil {
		return statusOf(h.cfg.Store, name, stored.progress()), err
	}
	return h.start(stored).status(), nil
}
