package collector

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// answer carries out a producer's request. Its context is the term's.
func (t *term) answer(ctx context.Context, request wire.Request) wire.Reply {
	orders, err := t.dispatch(ctx, request)
	if err != nil {
		return wire.Reply{Refusal: refusalFor(err)}
	}
	return wire.Reply{Orders: orders}
}

func (t *term) dispatch(ctx context.Context, request wire.Request) ([]wire.Status, error) {
	if request.Verb == wire.List {
		return t.list(ctx)
	}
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
		status, err = t.submit(ctx, *request.Submission)
	case wire.Show:
		status, err = t.show(ctx, name)
	case wire.Watch:
		status, err = t.watch(ctx, name)
	case wire.Cancel:
		status, err = t.cancel(ctx, name)
	case wire.Retry:
		status, err = t.retry(ctx, name)
	default:
		err = badRequest(fmt.Errorf("this collector cannot %.40q; upgrade it", request.Verb))
	}
	return []wire.Status{status}, err
}

func (t *term) show(ctx context.Context, name jobs.Name) (wire.Status, error) {
	if r := t.find(name); r != nil {
		return r.status(), nil
	}
	stored, err := t.lookUp(ctx, name)
	return t.status(name, stored.progress()), err
}

// watchTime paces a progress bar. The end of an order is answered at once.
const watchTime = 250 * time.Millisecond

func (t *term) watch(ctx context.Context, name jobs.Name) (wire.Status, error) {
	// This term may have begun since the order was submitted.
	if t.find(name) == nil {
		if err := t.resume(ctx, name); err != nil {
			return wire.Status{}, err
		}
	}
	if r := t.find(name); r != nil {
		select {
		case <-r.ended:
		case <-time.After(watchTime):
		}
		if err := r.halted(); needsAPerson(err) {
			return wire.Status{}, err
		}
	}
	return t.show(ctx, name)
}

// listedEnded is how many orders that have ended a list shows.
const listedEnded = 100

func (t *term) list(ctx context.Context) ([]wire.Status, error) {
	names, err := orders.Names(ctx, t.cfg.Store)
	var running []wire.Status
	for _, r := range t.running() {
		running = append(running, r.status())
		names = slices.DeleteFunc(names, func(name jobs.Name) bool { return name == r.order.Name })
	}
	if err != nil {
		// While storage is away, the running running say so themselves.
		if len(running) > 0 {
			return running, nil
		}
		return nil, err
	}

	ended := make([]wire.Status, min(len(names), listedEnded))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4 * parallelTransfers)
	for i := range ended {
		group.Go(func() error {
			switch status, err := t.show(ctx, names[i]); {
			case err == nil:
				ended[i] = status
			case mayPass(err):
				return err
			case !errors.Is(err, errNoOrder):
				ended[i] = t.status(names[i], orders.Progress{State: orders.Failed, LastError: err.Error()})
			}
			return nil
		})
	}
	err = group.Wait()
	deleted := func(status wire.Status) bool { return status.Order == "" }
	return append(running, slices.DeleteFunc(ended, deleted)...), err
}

func (t *term) cancel(ctx context.Context, name jobs.Name) (wire.Status, error) {
	defer t.lock(name)()
	stored, err := t.lookUp(ctx, name)
	if err != nil {
		return wire.Status{}, err
	}
	if stored.manifest != nil {
		return wire.Status{}, badRequest(fmt.Errorf("order %s is already complete, so there is nothing to cancel", name))
	}
	r := t.find(name)
	if r != nil {
		stored.state.Progress = r.status().Progress
	}
	if stored.state.State != orders.Cancelled {
		// The record comes first: if it cannot be written, the order goes on.
		stored.state.State, stored.state.LastError = orders.Cancelled, ""
		if err := orders.AppendState(ctx, t.cfg.Store, name, stored.state); err != nil {
			return wire.Status{}, err
		}
		t.metrics.ordersEnded.WithLabelValues(string(orders.Cancelled)).Inc()
		zerolog.Ctx(ctx).Info().Str("order", string(name)).Msg("order cancelled")
	}
	if r != nil {
		r.stop()
		<-r.ended
	}
	if err := t.conn.Forget(ctx, name); err != nil {
		return wire.Status{}, err
	}
	return t.show(ctx, name)
}

func (t *term) retry(ctx context.Context, name jobs.Name) (wire.Status, error) {
	defer t.lock(name)()
	if r := t.find(name); r != nil {
		if status := r.status(); status.State == orders.Running {
			return status, nil
		}
		<-r.ended
	}
	stored, err := t.lookUp(ctx, name)
	if err != nil || stored.manifest != nil {
		return t.status(name, stored.progress()), err
	}
	stored.state.State, stored.state.LastError = orders.Running, ""
	if err := orders.AppendState(ctx, t.cfg.Store, name, stored.state); err != nil {
		return wire.Status{}, err
	}
	return t.start(ctx, stored).status(), nil
}
