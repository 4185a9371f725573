package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Installation is a pipeline and the storage that it writes, for a server that has
// many users. It knows orders by name alone, and what it tells of their progress costs
// the collector the same however many ask. It is safe for concurrent use.
type Installation struct {
	App
	Nights *Nights

	pipeline *Pipeline
	store    store.Store

	overview   *recentCache[struct{}, wire.Overview]
	stored     *recentCache[jobs.Name, wire.Status]
	registries *recentCache[struct{}, []registry.Summary]
	index      *orderIndex
	sweeps     sweepCaches
}

const (
	// progressAge is how old the progress that is shown may be.
	progressAge   = time.Second
	registriesAge = 10 * time.Second
	// overviewLimit keeps a silent collector from holding every page up.
	overviewLimit = 3 * time.Second
)

// NewInstallation returns the installation of a pipeline whose collector stores to s. It
// starts to read the list of orders, and stops when ctx ends.
func (a App) NewInstallation(ctx context.Context, pipeline *Pipeline, s store.Store) *Installation {
	offline := a.offline(s)
	// With so short a timeout it asks once, and does not wait for a collector to start.
	oneTry := producer.Producer{Conn: pipeline.Conn, Timeout: time.Millisecond}
	in := &Installation{
		App: a, Nights: NewNights(s), pipeline: pipeline, store: s,
		overview: newRecentCache(progressAge, func(ctx context.Context, _ struct{}) (wire.Overview, error) {
			ctx, cancel := context.WithTimeoutCause(ctx, overviewLimit, errNoCollector)
			defer cancel()
			overview, err := oneTry.Overview(ctx)
			if errors.Is(err, queue.ErrNoCollector) {
				err = errNoCollector
			}
			return overview, err
		}),
		stored: newRecentCache(progressAge, offline.Show),
		registries: newRecentCache(registriesAge, func(ctx context.Context, _ struct{}) ([]registry.Summary, error) {
			return registry.List(ctx, s, a.Kinds.Catalogue())
		}),
		index: newOrderIndex(ctx, offline),
	}
	in.sweeps = in.newSweepCaches()
	return in
}

var errNoCollector = errors.New("no collector answers, so no order moves; start one")

// Overview returns how the pipeline stands. The caller must not change it.
func (in *Installation) Overview(ctx context.Context) (wire.Overview, error) {
	return in.overview.get(ctx, struct{}{})
}

// ListRegistries describes the named registries.
func (in *Installation) ListRegistries(ctx context.Context) ([]registry.Summary, error) {
	return in.registries.get(ctx, struct{}{})
}

// CheckNamedRegistry is [App.CheckRegistry] in the installation's storage.
func (in *Installation) CheckNamedRegistry(ctx context.Context, name jobs.Name) (registry.Report, error) {
	in.registries.forget(struct{}{})
	if err := registry.CheckKnown(ctx, in.store, name); problem.IsNotFound(err) {
		// Its own cure is for someone who chose the folder.
		return registry.Report{}, problem.NotFound(problem.Errorf("there is no registry %.80q", name))
	} else if err != nil {
		return registry.Report{}, err
	}
	return registry.Check(ctx, in.store, name, in.plan, in.Kinds.Catalogue())
}

// Order opens a stored order.
func (in *Installation) Order(ctx context.Context, name jobs.Name) (Order, error) {
	stored, err := orders.Find(ctx, in.store, name)
	if err != nil {
		return Order{}, err
	}
	_, err = in.Kinds.Catalogue().Find(stored.Order)
	return Order{stored}, err
}

// CompleteOrder is [Installation.Order] for what needs a complete one.
func (in *Installation) CompleteOrder(ctx context.Context, name jobs.Name) (Order, error) {
	order, err := in.Order(ctx, name)
	if err != nil {
		return Order{}, err
	}
	return order, order.stored.CheckComplete(ctx)
}

// Status returns how an order stands: by the collector while it runs there, and
// otherwise by storage.
func (in *Installation) Status(ctx context.Context, name jobs.Name) (wire.Status, error) {
	overview, unreachable := in.Overview(ctx)
	if i := slices.IndexFunc(overview.Running, func(s wire.Status) bool { return s.Order == name }); i >= 0 {
		return overview.Running[i], nil
	}
	status, err := in.stored.get(ctx, name)
	if problem.IsBadInput(err) {
		return wire.Status{}, orders.NotFound(name)
	}
	if status.State == orders.Running && unreachable != nil {
		status.LastError = in.Notation.Describe(unreachable)
	}
	return status, err
}

// A Placed is an order that the collector has stored, now or before.
type Placed struct {
	// Status holds the collector's warnings, which are already worded.
	Status wire.Status
	// Warnings are those of drafting, and may come with an error too.
	Warnings problem.Warnings
}

// Place has a request stored and started. Placing it again under its name is safe.
func (in *Installation) Place(ctx context.Context, request Request) (Placed, error) {
	draft, err := in.draft(ctx, request)
	placed := Placed{Warnings: draft.Warnings}
	if err == nil {
		defer in.changed(draft.Order().Name)
		placed.Status, err = in.pipeline.Place(ctx, draft)
	}
	return placed, err
}

// draft returns a draft that needs nothing more, with all its warnings.
func (in *Installation) draft(ctx context.Context, request Request) (Draft, error) {
	first, err := in.Draft(ctx, request)
	if err != nil {
		return first, err
	}
	draft, err := in.pipeline.Complete(ctx, first)
	draft.Warnings = slices.Concat(first.Warnings, draft.Warnings)
	return draft, err
}

// Cancel stops an order, and keeps what it has stored.
func (in *Installation) Cancel(ctx context.Context, name jobs.Name) (wire.Status, error) {
	return in.change(ctx, name, in.pipeline.Cancel)
}

// Retry continues an order that failed or was cancelled.
func (in *Installation) Retry(ctx context.Context, name jobs.Name) (wire.Status, error) {
	return in.change(ctx, name, in.pipeline.Retry)
}

func (in *Installation) change(ctx context.Context, name jobs.Name, ask func(context.Context, jobs.Name) (wire.Status, error)) (wire.Status, error) {
	if _, err := in.Order(ctx, name); problem.IsNotFound(err) {
		return wire.Status{}, err
	}
	defer in.changed(name)
	return ask(ctx, name)
}

// changed lets whoever changed an order see that at once.
func (in *Installation) changed(name jobs.Name) {
	in.overview.forget(struct{}{})
	in.stored.forget(name)
	in.index.expire()
}
