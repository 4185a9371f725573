package catalogue

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/tirada/tirada/pkg/jobs"
)

// A PanicError is a panic in a kind's code.
type PanicError struct {
	Message string
	Stack   []byte
}

func (e *PanicError) Error() string { return "panic: " + e.Message }

func recoverAs(err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{Message: fmt.Sprint(value), Stack: debug.Stack()}
	}
}

// guarded is a plan whose panics are errors and whose shape has been checked.
type guarded struct {
	plan  jobs.Plan
	shape jobs.Shape
}

func (g guarded) Shape() jobs.Shape { return g.shape }

func (g guarded) Make(ctx context.Context, place jobs.Place) (_ []jobs.Item, err error) {
	defer recoverAs(&err)
	if place.Batch < 1 || place.Batch > len(g.shape.Sizes) {
		return nil, jobs.Final(fmt.Errorf("the order has no batch %d", place.Batch))
	}
	return g.plan.Make(ctx, place)
}

func (g guarded) Check(place jobs.Place, candidates []jobs.Item) (_ [][]jobs.Key, err error) {
	defer recoverAs(&err)
	keys, err := g.plan.Check(place, candidates)
	switch {
	case err != nil:
		return nil, err
	case keys == nil:
		return make([][]jobs.Key, len(candidates)), nil
	case len(keys) != len(candidates):
		return nil, fmt.Errorf("%d candidates have %d sets of keys", len(candidates), len(keys))
	}
	return keys, nil
}

func (g guarded) Encode(batch jobs.Batch) (_ []byte, err error) {
	defer recoverAs(&err)
	return g.plan.Encode(batch)
}

func (g guarded) Render(ctx context.Context, batch jobs.Batch) (_ []byte, err error) {
	defer recoverAs(&err)
	return g.plan.Render(ctx, batch)
}

func (g guarded) Finish(ctx context.Context, batches []jobs.Batch) (_ jobs.Outcome, err error) {
	defer recoverAs(&err)
	return g.plan.Finish(ctx, batches)
}
