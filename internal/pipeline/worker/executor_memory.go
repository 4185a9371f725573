package worker

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// messageFactor allows for a job's items, a result as large, and that result's frame.
	messageFactor = 3
	// planningFactor allows for an order's inputs, and what they are parsed into.
	planningFactor = 2
)

// A jobMemory is the memory that one job may use, from opening it to reporting on it.
type jobMemory struct {
	reservation
	// forMessage is the part that follows from the size of the job's message.
	forMessage int64
}

// newJobMemory's result must be released.
func (e *executor) newJobMemory() *jobMemory {
	return &jobMemory{reservation: reservation{budget: e.budget}}
}

// open waits until there is room for a job's message, and reads it.
func (e *executor) open(ctx context.Context, delivery *queue.Delivery, memory *jobMemory) (wire.Job, error) {
	size, _ := delivery.Size(ctx) // Opening meets the same fault, and knows what it means.
	memory.forMessage = messageFactor * int64(size)
	if err := memory.grow(ctx, memory.forMessage); err != nil {
		return wire.Job{}, err
	}
	e.makeRoom(delivery.ID, memory)
	return delivery.Open(ctx)
}

// planWithin returns a job's plan once there is room to run the job. Call done when
// the plan is no longer needed.
func (e *executor) planWithin(ctx context.Context, id wire.JobID, order jobs.Order, memory *jobMemory) (_ catalogue.Plan, done func(), _ error) {
	need := memory.forMessage
	// A job that waits holds no plan, so the one that runs may evict it. Then the
	// next round loads it again.
	for {
		if err := memory.grow(ctx, need); err != nil {
			return nil, nil, err
		}
		if !e.plans.has(id.Fingerprint) {
			inputBytes, _ := e.conn.InputBytes(ctx, order) // Fetching meets the same fault, and mends what it can.
			if err := memory.grow(ctx, max(need, memory.forMessage+planningFactor*int64(inputBytes))); err != nil {
				return nil, nil, err
			}
			e.makeRoom(id, memory)
		}
		plan, done, err := e.plans.use(id.Fingerprint, func() (catalogue.Plan, error) { return e.loadPlan(ctx, order) })
		if err != nil {
			return nil, nil, err
		}
		if need = memory.forMessage + bytesToRun(plan, id.Step); memory.tryGrow(need) {
			e.makeRoom(id, memory)
			return plan, done, nil
		}
		done()
	}
}

func (e *executor) loadPlan(ctx context.Context, order jobs.Order) (catalogue.Plan, error) {
	inputs, err := e.conn.FetchInputs(ctx, order)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoInputs, err)
	}
	return e.kinds.Plan(order, inputs)
}

// bytesToRun counts the plan for each job, even if another that is running shares it.
func bytesToRun(plan catalogue.Plan, step wire.Step) int64 {
	making, rendering, finishing := plan.JobBytes()
	work := finishing
	switch step {
	case wire.Make:
		work = making
	case wire.Render:
		work = rendering
	case wire.Finish:
	}
	return int64(plan.MemoryBytes()) + int64(work)
}

// makeRoom frees what a job has just reserved.
func (e *executor) makeRoom(id wire.JobID, memory *jobMemory) {
	e.plans.shrink(e.budget.unreserved(), id.Fingerprint)
	memory.collectGarbage()
}

// collectGarbage goes before each of a large job's large allocations. The runtime
// grants one at once, and only then collects whatever puts it over GOMEMLIMIT.
func (m *jobMemory) collectGarbage() {
	if m.isLarge() {
		debug.FreeOSMemory()
	}
}
