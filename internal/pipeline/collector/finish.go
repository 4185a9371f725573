package collector

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// finish has a worker make the final files, and then writes the manifest.
func (f *fulfilment) finish(ctx context.Context) (jobs.Manifest, error) {
	manifest := jobs.Manifest{Format: jobs.Format, Order: f.order.Name, Kind: f.order.Kind}
	batches, err := f.admitted(ctx)
	if err != nil {
		return manifest, err
	}
	for _, batch := range batches {
		manifest.Count += batch.Count
		manifest.Duplicates += batch.Duplicates
	}
	err = f.delegate(ctx, f.jobID(wire.Finish, jobs.Place{}), batches, func(result wire.Result) error {
		manifest.Summary, manifest.Rejected = result.Summary, result.Rejected
		return f.storeParts(ctx, f.shape.FinalFiles, result)
	})
	if err != nil {
		return manifest, err
	}
	manifest.Files = f.folder.describe(orders.FileNames(f.shape))
	err = orders.CreateJSON(ctx, f.term.patient, orders.FileKey(f.order.Name, jobs.ManifestFile), manifest)
	if errors.Is(err, fs.ErrExist) {
		return f.folder.order.Manifest(ctx)
	}
	return manifest, err
}

// admitted returns every batch, with its items if the kind needs them to finish.
func (f *fulfilment) admitted(ctx context.Context) (_ []jobs.Batch, err error) {
	batches := make([]jobs.Batch, len(f.shape.Sizes))
	for i := range batches {
		if !f.shape.FinishNeedsItems {
			batches[i], _ = f.registry.Summary(f.owner, i+1)
		} else if batches[i], err = f.registry.Batch(ctx, f.owner, i+1); err != nil {
			return nil, err
		}
	}
	return batches, nil
}
