package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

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
	size := itemBytes(batch)
	b.itemBytes.Add(int64(size))
	err := b.transfer(ctx, dataFileCost*size, func() error {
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
		return b.transfer(ctx, fileCost*b.folder.sizeOf(name), func() error { return b.folder.adopt(ctx, name, check.allOf(name)) })
	}
	return b.dispatcher.dispatchForFiles(ctx, task{
		step: wire.Render, place: jobs.Place{Batch: batch.Index}, batches: []jobs.Batch{batch},
		accept: func(result wire.Result) error { return b.storeParts(ctx, []string{name}, result, check) },
	})
}

// transfer runs a step that holds a file in that much memory.
func (b *builder) transfer(ctx context.Context, bytes int, step func() error) error {
	free, err := b.memory.files.take(ctx, bytes)
	if err != nil {
		return err
	}
	defer free()
	return b.transfers.do(ctx, step)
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

func (b *builder) dataFile(batch jobs.Batch) string {
	return jobs.BatchFile(batch.Index, b.shape.DataExtension)
}

func pdfFile(batch jobs.Batch) string { return jobs.BatchFile(batch.Index, "pdf") }
