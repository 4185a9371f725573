package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/pkg/jobs"
)

// errNoInputs means that an order's inputs cannot be had from NATS just now. The
// collector puts them back.
var errNoInputs = errors.New("the order's files have not arrived")

// An executor runs jobs, and knows nothing of deliveries and retries.
type executor struct {
	kinds catalogue.Catalogue
	conn  *queue.Conn
	// jobLimit is zero for no limit.
	jobLimit time.Duration
	plans    planCache
	budget   *memoryBudget
}

// supports returns [catalogue.ErrUnknown] if a job is known to need a later
// release. Unknown parameters come to light only when execute plans the order.
func (e *executor) supports(id wire.JobID, job wire.Job) error {
	if _, err := e.kinds.Find(job.Order); err != nil {
		return err
	}
	return e.plans.unsupported(id.Fingerprint)
}

// execute runs a job that [wire.Job.Check] has passed, and empties its batches.
func (e *executor) execute(ctx context.Context, id wire.JobID, job wire.Job, memory *jobMemory) (wire.Result, error) {
	result, err := e.planAndRun(ctx, id, job, memory)
	// Reporting copies the result, so all else must go first.
	clear(job.Batches)
	if id.Step == wire.Finish && err == nil {
		e.plans.forget(id.Fingerprint)
	}
	memory.collectGarbage()
	return result, err
}

func (e *executor) planAndRun(ctx context.Context, id wire.JobID, job wire.Job, memory *jobMemory) (wire.Result, error) {
	plan, done, err := e.planWithin(ctx, id, job.Order, memory)
	if err != nil {
		return wire.Result{}, err
	}
	defer done()
	if e.jobLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, e.jobLimit)
		defer cancel()
	}
	result, err := runStep(ctx, plan, id, job.Batches)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = problem.Errorf("it took over %v; use a smaller {batch}, or raise the workers' {job-limit}", e.jobLimit)
	}
	return result, err
}

func runStep(ctx context.Context, plan jobs.Plan, id wire.JobID, batches []jobs.Batch) (wire.Result, error) {
	switch id.Step {
	case wire.Make:
		candidates, err := plan.Make(ctx, id.Place)
		return wire.Result{Parts: frame.Recast[[]byte](candidates)}, err
	case wire.Render:
		pdf, err := plan.Render(ctx, batches[0])
		return wire.Result{Parts: [][]byte{pdf}}, err
	default:
		return finish(ctx, plan, batches)
	}
}

func finish(ctx context.Context, plan jobs.Plan, batches []jobs.Batch) (wire.Result, error) {
	outcome, err := plan.Finish(ctx, batches)
	if err != nil {
		return wire.Result{}, err
	}
	result := wire.Result{Summary: outcome.Summary, Rejected: outcome.Rejected}
	names := plan.Shape().FinalFiles
	for _, name := range names {
		if data, ok := outcome.Files[name]; ok {
			result.Parts = append(result.Parts, data)
		}
	}
	if len(result.Parts) != len(names) || len(outcome.Files) != len(names) {
		return wire.Result{}, jobs.Final(fmt.Errorf("finishing did not give exactly the files %q", names))
	}
	return result, nil
}
