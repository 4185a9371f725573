package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A dataFile is where one batch of an order can be read back.
type dataFile struct {
	member
	plan Plan
	// batch has no items.
	batch jobs.Batch
}

// A fileFault means that an order's files do not give a batch. Any other error
// means that storage could not be read, which is no reason to give the batch up.
type fileFault struct{ error }

// dataFilesOf returns one for each batch that was ordered, whether or not it exists.
func dataFilesOf(ctx context.Context, m member, planner Planner) ([]dataFile, error) {
	inputs, err := m.ReadInputs(ctx)
	if errors.Is(err, orders.ErrNoInput) || errors.Is(err, orders.ErrDamaged) {
		err = fileFault{err}
	}
	if err != nil {
		return nil, err
	}
	plan, err := planner(m.Order.Order, inputs)
	if err != nil {
		return nil, fileFault{fmt.Errorf("%s: %w", m.Locate(jobs.OrderFile), err)}
	}
	var files []dataFile
	first := 1
	for i, size := range plan.Shape().Sizes {
		files = append(files, dataFile{m, plan, jobs.Batch{Index: i + 1, First: first, Count: size}})
		first += size
	}
	return files, nil
}

func (f dataFile) id() batchID { return batchID{f.last.Owner, f.batch.Index} }

// admission returns the batch as it was admitted, but for its count of duplicates.
func (f dataFile) admission(ctx context.Context) (admission, error) {
	name := jobs.BatchFile(f.batch.Index, f.plan.Shape().DataExtension)
	data, err := f.Read(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fileFault{err}
	}
	if err != nil {
		return admission{}, err
	}
	items, err := f.plan.Decode(f.batch, data)
	var keys [][]jobs.Key
	if err == nil {
		keys, err = f.plan.Check(jobs.Place{Batch: f.batch.Index}, items)
	}
	if err != nil {
		return admission{}, fileFault{fmt.Errorf("%s: %w", f.Locate(name), err)}
	}
	p := Propose(f.last.Owner, f.batch)
	p.Add(items, keys)
	return newAdmission(p.owner, p.batch, p.open), nil
}
