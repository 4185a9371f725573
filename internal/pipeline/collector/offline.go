package collector

import (
	"context"
	"slices"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// Offline answers for orders from storage alone, as a collector would, whether or
// not one runs. Storage does not know an order's rate or what holds it up.
type Offline struct {
	Kinds catalogue.Catalogue
	Store store.Store
	// Notation words the errors that a list shows as text.
	Notation problem.Notation
}

// Show returns an order's status, and writes nothing.
func (o Offline) Show(ctx context.Context, name jobs.Name) (wire.Status, error) {
	stored, err := o.load(ctx, name)
	if err != nil {
		return wire.Status{}, markBadRequest(err)
	}
	return statusOf(o.Store, name, stored.progress()), nil
}

// Cancel records that an order is cancelled. A collector that is working on it
// finds that within [cancellationPeriod], and looks again before it completes it.
func (o Offline) Cancel(ctx context.Context, name jobs.Name) (status wire.Status, _ error) {
	err := retryIfStateChanged(func() error {
		stored, err := o.load(ctx, name)
		if err != nil || stored.manifest != nil || stored.state.State == orders.Cancelled {
			return err
		}
		return stored.appendCancelled(ctx, o.Store)
	})
	if err == nil {
		status, err = o.Show(ctx, name)
	}
	if err == nil && status.State == orders.Complete {
		return wire.Status{}, markBadRequest(alreadyComplete(name))
	}
	return status, markBadRequest(err)
}

// load is loadOrder with an unfinished order's progress brought up to date, since a
// state is written only when it changes.
func (o Offline) load(ctx context.Context, name jobs.Name) (storedOrder, error) {
	if err := name.Validate(); err != nil {
		return storedOrder{}, badRequest(err)
	}
	stored, err := loadOrder(ctx, o.Store, name)
	if err != nil || stored.manifest != nil {
		return stored, err
	}
	order, err := orders.Open(ctx, o.Store, store.Key(name))
	if err != nil {
		return stored, err
	}
	files, err := order.Files(ctx)
	if err != nil {
		return stored, err
	}
	progress := &stored.state.Progress
	if shape, err := o.shapeOf(ctx, order); err == nil {
		progress.Done, progress.Count, progress.Unit = itemsStored(shape, files), shape.Count(), shape.Unit
	} else if progress.State == orders.Running {
		progress.LastError = "its progress cannot be counted: " + o.Notation.Describe(err)
	}
	return stored, ctx.Err()
}

func (o Offline) shapeOf(ctx context.Context, order *orders.Order) (jobs.Shape, error) {
	inputs, err := order.ReadInputs(ctx)
	if err != nil {
		return jobs.Shape{}, err
	}
	plan, err := makePlan(ctx, o.Kinds, order.Order, inputs)
	if err != nil {
		return jobs.Shape{}, err
	}
	return plan.Shape(), nil
}

// itemsStored counts the items of the batches that have all their files.
func itemsStored(shape jobs.Shape, sortedFiles []string) (items int) {
	has := func(batch int, extension string) bool {
		_, found := slices.BinarySearch(sortedFiles, jobs.BatchFile(batch, extension))
		return found
	}
	for i, size := range shape.Sizes {
		if has(i+1, shape.DataExtension) && (!shape.PrintsBatches || has(i+1, "pdf")) {
			items += size
		}
	}
	return items
}

// markBadRequest does for a caller in this process what a refusal does for a producer.
func markBadRequest(err error) error {
	if reasonFor(err) == wire.BadRequest {
		return problem.BadInput(err)
	}
	return err
}
