package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A builder takes an order from what storage has of it to its manifest.
type builder struct {
	runner     *orderRunner
	owner      registry.Owner
	plan       catalogue.Plan
	shape      jobs.Shape
	registry   *registry.Registry
	folder     *orderFolder
	dispatcher *dispatcher
	admitter   *admitter
	transfers  transferLimit
}

// build stores whatever a runner's order still lacks, and returns its final progress.
func build(ctx context.Context, r *orderRunner) (orders.Progress, error) {
	owner, err := registry.OwnerOf(r.order)
	if err != nil {
		return orders.Progress{}, err
	}
	reg, release, err := r.leader.registries.Open(ctx, r.order.Registry, owner)
	if err != nil {
		return orders.Progress{}, err
	}
	// An order's own registry is needed again only if the build is cut short.
	defer func() { release(r.order.Registry != "" || ctx.Err() != nil) }()

	b, err := newBuilder(ctx, r, owner, reg)
	if err != nil {
		return orders.Progress{}, err
	}
	manifest, err := b.run(ctx)
	return completed(manifest, b.shape.Unit), err
}

func newBuilder(ctx context.Context, r *orderRunner, owner registry.Owner, reg *registry.Registry) (*builder, error) {
	l := r.leader
	stored, err := orders.Open(ctx, l.retryStore, store.Key(r.order.Name))
	if err != nil {
		return nil, err
	}
	inputs, err := stored.ReadInputs(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := l.cfg.Kinds.Plan(r.order, inputs)
	if err != nil {
		return nil, err
	}
	folder, err := openOrderFolder(ctx, l.retryStore, stored)
	if err != nil {
		return nil, err
	}
	b := &builder{runner: r, owner: owner, plan: plan, shape: plan.Shape(), registry: reg, folder: folder, transfers: newTransferLimit()}
	b.dispatcher = &dispatcher{
		runner: r, conn: l.conn, results: &l.results, metrics: l.metrics,
		fingerprint: owner.Fingerprint, inputs: inputs, transfers: b.transfers,
	}
	b.admitter = &admitter{order: r.order, owner: owner, plan: plan, registry: reg, dispatcher: b.dispatcher}
	return b, nil
}

func (b *builder) run(ctx context.Context) (jobs.Manifest, error) {
	if err := b.dispatcher.publishInputs(ctx); err != nil {
		return jobs.Manifest{}, err
	}
	reconcileCtx, stopReconciling := context.WithCancel(ctx)
	var reconciling sync.WaitGroup
	defer reconciling.Wait()
	defer stopReconciling()
	reconciling.Go(func() { b.dispatcher.reconcile(reconcileCtx) })

	done, missing := b.partition()
	b.runner.begin(b.shape, done)
	if err := b.makeAll(ctx, missing); err != nil {
		return jobs.Manifest{}, err
	}
	// Earlier files are checked last, so that workers get jobs at once after a restart.
	if err := b.checkStored(ctx, done); err != nil {
		return jobs.Manifest{}, err
	}
	return b.finish(ctx)
}

// partition sorts the order's batches into those whose files are all stored and
// the rest, both in order.
func (b *builder) partition() (done, missing []jobs.Batch) {
	first := 1
	for i, size := range b.shape.Sizes {
		batch, admitted := b.registry.Summary(b.owner, i+1)
		if admitted && b.folder.existed(b.dataFile(batch)) && (!b.shape.PrintsBatches || b.folder.existed(pdfFile(batch))) {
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
func (b *builder) makeAll(ctx context.Context, batches []jobs.Batch) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(int(b.runner.window), 1))
	previous := make(chan struct{})
	close(previous)
	for _, wanted := range batches {
		if groupCtx.Err() != nil {
			break
		}
		turn, admitted := previous, make(chan struct{})
		previous = admitted
		group.Go(func() error {
			batch, err := b.admitter.admit(groupCtx, wanted, turn)
			if err != nil {
				return err
			}
			close(admitted)
			return b.storeBatch(groupCtx, batch)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// checkStored checks the files of batches that an earlier runner stored.
func (b *builder) checkStored(ctx context.Context, batches []jobs.Batch) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelTransfers)
	for _, summary := range batches {
		group.Go(func() error {
			batch, err := b.registry.Batch(ctx, b.owner, summary.Index)
			if err != nil {
				return err
			}
			return b.storeFiles(ctx, batch)
		})
	}
	return group.Wait()
}

// storeBatch stores an admitted batch and counts it.
func (b *builder) storeBatch(ctx context.Context, batch jobs.Batch) error {
	if err := b.transfers.do(ctx, func() error { return b.registry.WriteReceipt(ctx, b.owner, batch.Index) }); err != nil {
		return err
	}
	if err := b.storeFiles(ctx, batch); err != nil {
		return err
	}
	b.runner.advance(batch)
	zerolog.Ctx(ctx).Info().Int("batch", batch.Index).Int("count", batch.Count).Int("duplicates", batch.Duplicates).Msg("batch stored")
	return nil
}

// storeFiles writes whichever of a batch's files are missing, and checks the rest.
func (b *builder) storeFiles(ctx context.Context, batch jobs.Batch) error {
	err := b.transfers.do(ctx, func() error {
		data, err := b.plan.Encode(batch)
		if err != nil {
			return fmt.Errorf("encode batch %d: %w", batch.Index, err)
		}
		return b.folder.put(ctx, b.dataFile(batch), data, func([]byte) error {
			return errors.New("the file differs from the batch that was admitted")
		})
	})
	if err != nil || !b.shape.PrintsBatches {
		return err
	}
	name := pdfFile(batch)
	check := fileCheck(func(_ string, pdf []byte, coverage orders.Coverage) error {
		return b.plan.CheckPDF(ctx, batch, pdf, coverage)
	})
	if b.folder.existed(name) {
		return b.transfers.do(ctx, func() error { return b.folder.adopt(ctx, name, check.allOf(name)) })
	}
	id := b.dispatcher.jobID(wire.Render, jobs.Place{Batch: batch.Index})
	return b.dispatcher.dispatch(ctx, id, []jobs.Batch{batch}, func(result wire.Result) error {
		return b.storeParts(ctx, []string{name}, result, check)
	})
}

// A fileCheck reads a file back and compares it with the admitted items.
type fileCheck func(name string, data []byte, coverage orders.Coverage) error

// allOf is the check of a file that was found in storage, where anyone may have put it.
func (check fileCheck) allOf(name string) func([]byte) error {
	return func(stored []byte) error { return check(name, stored, orders.AllPages) }
}

// storeParts stores the files that a worker made, if a sample of each is right.
// Reading every page would cost the one collector what drawing costs all workers.
func (b *builder) storeParts(ctx context.Context, names []string, result wire.Result, check fileCheck) error {
	if len(result.Parts) != len(names) {
		return invalid(fmt.Errorf("it has %d files and not %d", len(result.Parts), len(names)))
	}
	for i, name := range names {
		if err := check(name, result.Parts[i], orders.SomePages); err != nil {
			return cmp.Or(ctx.Err(), invalid(fmt.Errorf("%s: %w", name, err)))
		}
	}
	for i, name := range names {
		if err := b.folder.put(ctx, name, result.Parts[i], check.allOf(name)); err != nil {
			return err
		}
	}
	return nil
}

// finish has a worker make the final files, and then writes the manifest.
func (b *builder) finish(ctx context.Context) (jobs.Manifest, error) {
	manifest := jobs.Manifest{Format: jobs.Format, Order: b.runner.order.Name, Kind: b.runner.order.Kind}
	batches, err := b.admitted(ctx)
	if err != nil {
		return manifest, err
	}
	for _, batch := range batches {
		manifest.Count += batch.Count
		manifest.Duplicates += batch.Duplicates
	}
	err = b.dispatcher.dispatch(ctx, b.dispatcher.jobID(wire.Finish, jobs.Place{}), batches, func(result wire.Result) error {
		manifest.Summary, manifest.Rejected = result.Summary, result.Rejected
		return b.storeParts(ctx, b.shape.FinalFiles, result, func(name string, data []byte, coverage orders.Coverage) error {
			return b.plan.CheckFinal(ctx, batches, name, data, coverage)
		})
	})
	if err != nil {
		return manifest, err
	}
	added, summary, err := b.supplement(ctx, batches)
	if err != nil {
		return manifest, err
	}
	if summary != "" {
		manifest.Summary += "\n" + summary
	}
	if manifest.Files, err = b.folder.manifestEntries(ctx, append(orders.FileNames(b.shape), added...)); err != nil {
		return manifest, err
	}
	// A cancellation that another collector recorded has not stopped this one.
	if _, err := b.runner.lastStateUnlessCancelled(ctx); err != nil {
		return manifest, err
	}
	err = orders.CreateJSON(ctx, b.folder.store, orders.FileKey(b.runner.order.Name, jobs.ManifestFile), manifest)
	if errors.Is(err, fs.ErrExist) {
		return b.folder.order.Manifest(ctx)
	}
	return manifest, err
}

// supplement stores the final files that no worker makes, and returns their names.
func (b *builder) supplement(ctx context.Context, batches []jobs.Batch) (names []string, summary string, _ error) {
	files, summary, err := b.plan.Supplement(ctx, batches)
	if err != nil {
		return nil, "", err
	}
	names = slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if err := b.folder.put(ctx, name, files[name], func([]byte) error { return errors.New("it is not what the batches give") }); err != nil {
			return nil, "", err
		}
	}
	return names, summary, nil
}

// admitted returns every batch, with its items if the kind needs them to finish.
func (b *builder) admitted(ctx context.Context) (_ []jobs.Batch, err error) {
	batches := make([]jobs.Batch, len(b.shape.Sizes))
	for i := range batches {
		if !b.shape.FinishNeedsItems {
			batches[i], _ = b.registry.Summary(b.owner, i+1)
		} else if batches[i], err = b.registry.Batch(ctx, b.owner, i+1); err != nil {
			return nil, err
		}
	}
	return batches, nil
}

func (b *builder) dataFile(batch jobs.Batch) string {
	return jobs.BatchFile(batch.Index, b.shape.DataExtension)
}

func pdfFile(batch jobs.Batch) string { return jobs.BatchFile(batch.Index, "pdf") }
