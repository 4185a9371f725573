package collector

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// plansAtOnce bounds the memory that no budget can count: what a plan will take is
// known only once it is made, and a small picture may decode to a huge one.
const plansAtOnce = 2

// planning is shared by the whole process, as its memory is.
var planning = semaphore.NewWeighted(plansAtOnce)

// makePlan lets an order with no inputs go first, since its plan is small.
func makePlan(ctx context.Context, kinds catalogue.Catalogue, order jobs.Order, inputs jobs.Inputs) (catalogue.Plan, error) {
	if len(inputs) > 0 {
		if err := planning.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer planning.Release(1)
	}
	return kinds.Plan(order, inputs)
}

var errNoRoomForPlan = problem.Errorf("it waits for memory that the files of other orders hold; let those end, or raise the collector's {memory}")

// loadPlan reads an order's inputs and plans it, and then waits until the budget has
// room for the plan. Only a few orders wait like that, and the rest before they read.
func (r *orderRunner) loadPlan(ctx context.Context, stored *orders.Order) (catalogue.Plan, release, error) {
	l := r.leader
	if len(stored.Inputs) == 0 {
		plan, err := l.cfg.Kinds.Plan(stored.Order, nil)
		return plan, func() {}, err
	}
	r.waitsForPlan.Store(true)
	defer r.waitsForPlan.Store(false)
	if err := l.loadingPlans.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	defer l.loadingPlans.Release(1)
	inputs, err := stored.ReadInputs(ctx)
	if err != nil {
		return nil, nil, err
	}
	plan, err := makePlan(ctx, l.cfg.Kinds, stored.Order, inputs)
	if err != nil {
		return nil, nil, err
	}
	if free := l.memory.plans.tryTake(plan.MemoryBytes()); free != nil {
		return plan, free, nil
	}
	l.plansWaiting.Add(1)
	defer l.plansWaiting.Add(-1)
	free, err := l.memory.plans.take(ctx, plan.MemoryBytes())
	return plan, free, err
}
