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

// admit gets candidates for a batch and, once its turn has come, enters it in
// the registry, topping it up as often as duplicates leave it short.
func (a *admitter) admit(ctx context.Context, wanted jobs.Batch, turn <-chan struct{}) (jobs.Batch, error) {
	// The log is in order, so a batch that is in it follows only admitted ones.
	if _, admitted := a.registry.Summary(a.owner, wanted.Index); admitted {
		return a.registry.Batch(ctx, a.owner, wanted.Index)
	}
	proposal := registry.Propose(a.owner, wanted)
	missing, empty := wanted.Count, 0
	for place := (jobs.Place{Batch: wanted.Index}); empty <= maxEmptyTopUps; place.TopUp++ {
		if err := a.addCandidates(ctx, place, proposal); err != nil {
			return jobs.Batch{}, err
		}
		select {
		case <-turn:
		case <-ctx.Done():
			return jobs.Batch{}, ctx.Err()
		}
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
	}
	return jobs.Batch{}, a.exhausted(wanted, missing)
}

func (a *admitter) exhausted(batch jobs.Batch, missing int) error {
	advice := "order fewer"
	if a.order.Registry != "" {
		advice = fmt.Sprintf("use a seed that registry %s has not seen, order fewer, or start another registry", a.order.Registry)
	}
	return fmt.Errorf("batch %d still lacks %d %s, and %d top-ups in a row brought only duplicates (%s must not repeat); %s",
		batch.Index, missing, a.plan.Shape().Unit, maxEmptyTopUps, a.plan.Shape().Uniqueness, advice)
}

// addCandidates has a worker make candidates, and adds them if every one is valid.
func (a *admitter) addCandidates(ctx context.Context, place jobs.Place, proposal *registry.Proposal) error {
	return a.dispatcher.dispatch(ctx, a.dispatcher.jobID(wire.Make, place), nil, func(result wire.Result) error {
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
	})
}
