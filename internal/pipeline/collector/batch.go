package collector

import (
	"context"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/pkg/jobs"
)

// maxBarrenTopUps is how many top-ups in a row may admit nothing. It is also
// about how often a registry can take the same seed.
const maxBarrenTopUps = 32

// admit gets candidates for a batch and, once its turn has come, enters it in
// the registry, topping it up as often as duplicates leave it short.
func (f *fulfilment) admit(ctx context.Context, wanted jobs.Batch, turn <-chan struct{}) (jobs.Batch, error) {
	// The log is in order, so a batch that is in it follows only admitted ones.
	if _, admitted := f.registry.Summary(f.owner, wanted.Index); admitted {
		return f.registry.Batch(ctx, f.owner, wanted.Index)
	}
	proposal := registry.Propose(f.owner, wanted)
	missing, barren := wanted.Count, 0
	for place := (jobs.Place{Batch: wanted.Index}); barren <= maxBarrenTopUps; place.TopUp++ {
		if err := f.gather(ctx, place, proposal); err != nil {
			return jobs.Batch{}, err
		}
		select {
		case <-turn:
		case <-ctx.Done():
			return jobs.Batch{}, ctx.Err()
		}
		batch, full, err := f.registry.Admit(ctx, proposal)
		if full || err != nil {
			return batch, err
		}
		if barren++; proposal.Missing() < missing {
			missing, barren = proposal.Missing(), 0
		}
	}
	return jobs.Batch{}, f.exhausted(wanted, missing)
}

func (f *fulfilment) exhausted(batch jobs.Batch, missing int) error {
	cure := "order fewer"
	if f.order.Registry != "" {
		cure = fmt.Sprintf("use a seed that registry %s has not seen, order fewer, or start another registry", f.order.Registry)
	}
	return fmt.Errorf("batch %d still lacks %d %s, and %d top-ups in a row brought only duplicates (%s must not repeat); %s",
		batch.Index, missing, f.shape.Unit, maxBarrenTopUps, f.shape.Uniqueness, cure)
}

// gather has a worker make candidates, and adds them if every one is valid.
func (f *fulfilment) gather(ctx context.Context, place jobs.Place, proposal *registry.Proposal) error {
	return f.delegate(ctx, f.jobID(wire.Make, place), nil, func(result wire.Result) error {
		candidates := frame.Recast[jobs.Item](result.Parts)
		if size := f.shape.Sizes[place.Batch-1]; len(candidates) < size {
			return invalid(fmt.Errorf("it has %d candidates for %d places", len(candidates), size))
		}
		keys, err := f.plan.Check(place, candidates)
		if err != nil {
			return invalid(err)
		}
		proposal.Add(candidates, keys)
		return nil
	})
}

// complete stores an admitted batch and counts it.
func (f *fulfilment) complete(ctx context.Context, batch jobs.Batch) error {
	if err := f.storeFiles(ctx, batch); err != nil {
		return err
	}
	f.advance(batch)
	zerolog.Ctx(ctx).Info().Int("batch", batch.Index).Int("count", batch.Count).Int("duplicates", batch.Duplicates).Msg("batch stored")
	return nil
}

func (f *fulfilment) dataFile(batch jobs.Batch) string {
	return jobs.BatchFile(batch.Index, f.shape.DataExtension)
}

func pdfFile(batch jobs.Batch) string { return jobs.BatchFile(batch.Index, "pdf") }

// storeFiles writes whichever of a batch's files are missing, and checks the rest.
func (f *fulfilment) storeFiles(ctx context.Context, batch jobs.Batch) error {
	err := f.transfer(ctx, func() error {
		data, err := f.plan.Encode(batch)
		if err != nil {
			return fmt.Errorf("encode batch %d: %w", batch.Index, err)
		}
		return f.folder.putExactly(ctx, f.dataFile(batch), data)
	})
	if err != nil || !f.shape.PrintsBatches {
		return err
	}
	name := pdfFile(batch)
	if f.folder.had(name) {
		return f.transfer(ctx, func() error { return f.folder.adopt(ctx, name) })
	}
	id := f.jobID(wire.Render, jobs.Place{Batch: batch.Index})
	return f.delegate(ctx, id, []jobs.Batch{batch}, func(result wire.Result) error {
		return f.storeParts(ctx, []string{name}, result)
	})
}

// storeParts stores the files that a worker made, if all of them are whole.
func (f *fulfilment) storeParts(ctx context.Context, names []string, result wire.Result) error {
	if len(result.Parts) != len(names) {
		return invalid(fmt.Errorf("it has %d files and not %d", len(result.Parts), len(names)))
	}
	for i, name := range names {
		if err := orders.CheckWhole(name, result.Parts[i]); err != nil {
			return invalid(fmt.Errorf("%s: %w", name, err))
		}
	}
	for i, name := range names {
		if err := f.folder.put(ctx, name, result.Parts[i]); err != nil {
			return err
		}
	}
	return nil
}
