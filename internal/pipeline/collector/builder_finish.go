package collector

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// finish has a worker make the final files, and then writes the manifest.
func (b *builder) finish(ctx context.Context) (jobs.Manifest, error) {
	order := b.folder.order
	manifest := jobs.Manifest{Format: jobs.Format, Order: order.Name, Kind: order.Kind}
	batches := make([]jobs.Batch, len(b.shape.Sizes))
	for i := range batches {
		batches[i], _ = b.registry.Summary(b.owner, i+1)
		manifest.Count += batches[i].Count
		manifest.Duplicates += batches[i].Duplicates
	}
	if b.shape.FinishNeedsItems {
		free, err := b.memory.early.take(ctx, candidateCost*int(b.itemBytes.Load()))
		if err != nil {
			return manifest, err
		}
		defer free()
		err = b.registry.ReadBatches(ctx, b.owner, batches, func(batch jobs.Batch) error {
			batches[batch.Index-1] = batch
			return nil
		})
		if err != nil {
			return manifest, err
		}
	}
	names, err := b.storeFinalFiles(ctx, batches, &manifest)
	if err != nil {
		return manifest, err
	}
	// A cancellation that another collector recorded has not stopped this one.
	var looking errgroup.Group
	looking.Go(func() error { return b.runner.checkNotCancelled(ctx) })
	manifest.Files, err = b.folder.manifestEntries(ctx, names)
	if err := cmp.Or(looking.Wait(), err); err != nil {
		return manifest, err
	}
	err = orders.CreateJSON(ctx, b.folder.store, orders.FileKey(order.Name, jobs.ManifestFile), manifest)
	if errors.Is(err, fs.ErrExist) {
		return order.Manifest(ctx)
	}
	return manifest, err
}

// storeFinalFiles gives the manifest its outcome, and returns the names of all the files.
func (b *builder) storeFinalFiles(ctx context.Context, batches []jobs.Batch, manifest *jobs.Manifest) ([]string, error) {
	err := b.dispatcher.dispatchForFiles(ctx, task{step: wire.Finish, batches: batches, accept: func(result wire.Result) error {
		manifest.Summary, manifest.Rejected = result.Summary, result.Rejected
		return b.storeParts(ctx, b.shape.FinalFiles, result, func(name string, data []byte, coverage orders.Coverage) error {
			return b.plan.CheckFinal(ctx, batches, name, data, coverage)
		})
	}})
	if err != nil {
		return nil, err
	}
	added, summary, err := b.supplement(ctx, batches)
	if summary != "" {
		manifest.Summary += "\n" + summary
	}
	return append(orders.FileNames(b.shape), added...), err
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
