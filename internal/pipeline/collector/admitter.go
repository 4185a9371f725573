package collector

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/pkg/jobs"
)

// maxEmptyTopUps is how many top-ups in a row may admit nothing. It is also
// about how often a registry can take the same seed.
const maxEmptyTopUps = 32

// An admitter fills the batches of one order with valid items that its registry
// has not seen, and commits them.
type admitter struct {
	order      jobs.Order
	owner      registry.Owner
	plan       registry.SuppliedPlan
	registry   *registry.Registry
	dispatcher *dispatcher
}

// admit gets candidates for a batch and enters it in the registry, topping it up as
// often as duplicates leave it short. The caller releases the memory of its items.
func (a *admitter) admit(ctx context.Context, wanted jobs.Batch, room batchRoom) (jobs.Batch, release, error) {
	proposal := registry.Propose(a.owner, wanted)
	free, err := a.dispatcher.dispatchReserved(ctx, a.candidatesTask(jobs.Place{Batch: wanted.Index}, proposal), room)
	if err != nil {
		return jobs.Batch{}, nil, err
	}
	batch, err := a.fill(ctx, wanted, proposal)
	if err != nil {
		free()
	}
	return batch, free, err
}

func (a *admitter) fill(ctx context.Context, wanted jobs.Batch, proposal *registry.Proposal) (jobs.Batch, error) {
	missing, empty := wanted.Count, 0
	for topUp := 1; ; topUp++ {
		batch, full, err := a.registry.Admit(ctx, proposal)
		if full || err != nil {
			return batch, err
		}
		if a.plan.Supplied() {
			// Another order has taken an item since this one was accepted.
			return jobs.Batch{}, cmp.Or(a.registry.CheckSupplied(ctx, a.plan, wanted.Index),
				fmt.Errorf("batch %d of the items that came with the order repeats one of its own", wanted.Index))
		}
		if empty++; proposal.Missing() < missing {
			missing, empty = proposal.Missing(), 0
		}
		if empty > maxEmptyTopUps {
			return jobs.Batch{}, a.exhausted(wanted, missing)
		}
		// A top-up takes the place of dropped candidates, so it keeps no memory of its own.
		if err := a.dispatcher.dispatchForFiles(ctx, a.candidatesTask(jobs.Place{Batch: wanted.Index, TopUp: topUp}, proposal)); err != nil {
			return jobs.Batch{}, err
		}
	}
}

func (a *admitter) exhausted(batch jobs.Batch, missing int) error {
	advice := "order fewer"
	if a.order.Registry != "" {
		advice = fmt.Sprintf("use a seed that registry %s has not seen, order fewer, or start another registry", a.order.Registry)
	}
	return fmt.Errorf("batch %d still lacks %d %s, and %d top-ups in a row brought only duplicates (%s must not repeat); %s",
		batch.Index, missing, a.plan.Shape().Unit, maxEmptyTopUps, a.plan.Shape().Uniqueness, advice)
}

// candidatesTask has a worker make candidates, and adds them if every one is valid.
func (a *admitter) candidatesTask(place jobs.Place, proposal *registry.Proposal) task {
	return task{step: wire.Make, place: place, accept: func(result wire.Result) error {
		candidates := frame.Recast[jobs.Item](result.Parts)
		if size := a.plan.Shape().Sizes[place.Batch-1]; len(candidates) < size {
			return invalid(fmt.Errorf("it has %d candidates for %d places", len(candidates), size))
		}
		keys, err := a.plan.Check(place, candidates)
		if err != nil {
			return invalid(err)
		}
		proposal.Add(candidates, keys)
		return nil
	}}
}
