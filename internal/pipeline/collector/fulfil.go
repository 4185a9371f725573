package collector

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// parallelTransfers is how many files of one order are in memory on their way to
// or from storage. The limit is per order, so a huge one delays no other.
const parallelTransfers = 8

// A fulfilment is the work of a run: the steps from an order to its manifest.
type fulfilment struct {
	*run
	owner    registry.Owner
	inputs   jobs.Inputs
	plan     jobs.Plan
	shape    jobs.Shape
	registry *registry.Registry
	folder   *folder
	// transfers bounds the results and files held in memory.
	transfers *semaphore.Weighted
}

// fulfil stores whatever the order still lacks, and returns its final progress.
func (r *run) fulfil(ctx context.Context) (orders.Progress, error) {
	f, err := r.prepare(ctx)
	if err != nil {
		return orders.Progress{}, err
	}
	var giveBack func(keep bool)
	f.registry, giveBack = r.term.registries.Borrow(registry.Folder(r.order.Registry, f.owner))
	// An order's own registry is needed again only if this run is cut short.
	defer func() { giveBack(r.order.Registry != "" || ctx.Err() != nil) }()
	if err := f.registry.Refresh(ctx); err != nil {
		return orders.Progress{}, err
	}

	reconcileCtx, stopReconciling := context.WithCancel(ctx)
	var reconciling sync.WaitGroup
	defer reconciling.Wait()
	defer stopReconciling()
	if err := f.offerInputs(ctx); err != nil {
		return orders.Progress{}, err
	}
	reconciling.Go(func() { f.reconcile(reconcileCtx) })

	done, missing := f.takeStock()
	r.begin(f.shape, done)
	if err := f.makeAll(ctx, missing); err != nil {
		return orders.Progress{}, err
	}
	// Reading earlier files back comes last, so that a restart is at work at once.
	if err := f.adoptAll(ctx, done); err != nil {
		return orders.Progress{}, err
	}
	manifest, err := f.finish(ctx)
	return completed(manifest, f.shape.Unit), err
}

func (r *run) prepare(ctx context.Context) (*fulfilment, error) {
	t := r.term
	stored, err := orders.Open(ctx, t.patient, store.Key(r.order.Name))
	if err != nil {
		return nil, err
	}
	f := &fulfilment{run: r, owner: registry.Owner{Order: r.order.Name}, transfers: semaphore.NewWeighted(parallelTransfers)}
	if f.owner.Fingerprint, err = orders.FingerprintOf(r.order); err != nil {
		return nil, err
	}
	if f.inputs, err = stored.ReadInputs(ctx); err != nil {
		return nil, err
	}
	if f.plan, err = t.cfg.Kinds.Plan(r.order, f.inputs); err != nil {
		return nil, err
	}
	f.shape = f.plan.Shape()
	f.folder, err = openFolder(ctx, t.patient, stored)
	return f, err
}

// takeStock sorts the order's batches into those whose files are all stored and
// the rest, both in order.
func (f *fulfilment) takeStock() (done, missing []jobs.Batch) {
	first := 1
	for i, size := range f.shape.Sizes {
		batch, admitted := f.registry.Summary(f.owner, i+1)
		if admitted && f.folder.had(f.dataFile(batch)) && (!f.shape.PrintsBatches || f.folder.had(pdfFile(batch))) {
			done = append(done, batch)
		} else {
			missing = append(missing, jobs.Batch{Index: i + 1, First: first, Count: size})
		}
		first += size
	}
	return done, missing
}

// makeAll keeps a window of batches in flight. They are made and rendered in any
// order, but each is admitted only after the one before it.
func (f *fulfilment) makeAll(ctx context.Context, batches []jobs.Batch) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(int(f.window), 1))
	previous := make(chan struct{})
	close(previous)
	for _, wanted := range batches {
		if groupCtx.Err() != nil {
			break
		}
		turn, admitted := previous, make(chan struct{})
		previous = admitted
		group.Go(func() error {
			batch, err := f.admit(groupCtx, wanted, turn)
			if err != nil {
				return err
			}
			close(admitted)
			return f.complete(groupCtx, batch)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// adoptAll checks the files of batches that an earlier run stored.
func (f *fulfilment) adoptAll(ctx context.Context, batches []jobs.Batch) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelTransfers)
	for _, summary := range batches {
		group.Go(func() error {
			batch, err := f.registry.Batch(ctx, f.owner, summary.Index)
			if err != nil {
				return err
			}
			return f.storeFiles(ctx, batch)
		})
	}
	return group.Wait()
}

// transfer runs a step that holds a whole file in memory.
func (f *fulfilment) transfer(ctx context.Context, step func() error) error {
	if err := f.transfers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer f.transfers.Release(1)
	return step()
}
