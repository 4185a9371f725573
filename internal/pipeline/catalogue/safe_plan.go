package catalogue

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/tirada/tirada/internal/storage/orders"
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

// A Plan is a [jobs.Plan] that can also check the files that it makes. For a kind
// that cannot read them back, that means only that a PDF is whole.
type Plan interface {
	jobs.Plan
	orders.PDFChecker
	orders.FinalChecker
	orders.Supplementer
	orders.Decoder
	orders.Supplier
	orders.Finite
	orders.Sizer
	JobSizer
}

// A safePlan is a plan whose panics are errors and whose shape has been checked.
type safePlan struct {
	plan       jobs.Plan
	shape      jobs.Shape
	inputBytes int
}

func (p safePlan) Shape() jobs.Shape { return p.shape }

func (p safePlan) Make(ctx context.Context, place jobs.Place) (_ []jobs.Item, err error) {
	defer recoverAs(&err)
	if place.Batch < 1 || place.Batch > len(p.shape.Sizes) {
		return nil, jobs.Final(fmt.Errorf("the order has no batch %d", place.Batch))
	}
	return p.plan.Make(ctx, place)
}

func (p safePlan) Check(place jobs.Place, candidates []jobs.Item) (_ [][]jobs.Key, err error) {
	defer recoverAs(&err)
	keys, err := p.plan.Check(place, candidates)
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

func (p safePlan) Encode(batch jobs.Batch) (_ []byte, err error) {
	defer recoverAs(&err)
	return p.plan.Encode(batch)
}

func (p safePlan) Render(ctx context.Context, batch jobs.Batch) (_ []byte, err error) {
	defer recoverAs(&err)
	return p.plan.Render(ctx, batch)
}

func (p safePlan) Finish(ctx context.Context, batches []jobs.Batch) (_ jobs.Outcome, err error) {
	defer recoverAs(&err)
	return p.plan.Finish(ctx, batches)
}

func (p safePlan) CheckPDF(ctx context.Context, batch jobs.Batch, pdf []byte, coverage orders.Coverage) (err error) {
	defer recoverAs(&err)
	err = orders.CheckWhole(jobs.BatchFile(batch.Index, "pdf"), pdf)
	if checker, ok := p.plan.(orders.PDFChecker); ok && err == nil {
		return checker.CheckPDF(ctx, batch, pdf, coverage)
	}
	return err
}

func (p safePlan) CheckFinal(ctx context.Context, batches []jobs.Batch, file string, data []byte, coverage orders.Coverage) (err error) {
	defer recoverAs(&err)
	err = orders.CheckWhole(file, data)
	if checker, ok := p.plan.(orders.FinalChecker); ok && err == nil {
		return checker.CheckFinal(ctx, batches, file, data, coverage)
	}
	return err
}

func (p safePlan) Supplement(ctx context.Context, batches []jobs.Batch) (_ map[string][]byte, _ string, err error) {
	defer recoverAs(&err)
	if supplementer, ok := p.plan.(orders.Supplementer); ok {
		return supplementer.Supplement(ctx, batches)
	}
	return nil, "", nil
}

func (p safePlan) Decode(batch jobs.Batch, file []byte) (_ []jobs.Item, err error) {
	defer recoverAs(&err)
	if decoder, ok := p.plan.(orders.Decoder); ok {
		return decoder.Decode(batch, file)
	}
	return nil, errors.New("this kind cannot read its data files back")
}
