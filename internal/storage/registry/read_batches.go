package registry

import (
	"context"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/jobs"
)

// ReadBatches passes admitted batches to use with their items, in the order of their
// summaries, until use returns an error.
func (r *Registry) ReadBatches(ctx context.Context, owner Owner, summaries []jobs.Batch, use func(jobs.Batch) error) error {
	ids := make([]batchID, len(summaries))
	for i, summary := range summaries {
		ids[i] = batchID{owner, summary.Index}
	}
	return r.readBatches(ctx, ids, func(a admission) error { return use(a.Batch) })
}

// batchesAhead bounds the memory of readBatches, whose callers take their time. An entry
// that holds more is read alone.
const batchesAhead = 8

// readBatches reads an entry once for all the batches that follow each other in it.
func (r *Registry) readBatches(ctx context.Context, ids []batchID, use func(admission) error) error {
	for len(ids) > 0 {
		numbers, runs, err := r.nextRuns(ids)
		if err != nil {
			return err
		}
		admissions, err := r.readRuns(ctx, numbers, runs)
		if err != nil {
			return err
		}
		for _, a := range admissions {
			if err := use(a); err != nil {
				return err
			}
		}
		ids = ids[len(admissions):]
	}
	return nil
}

// nextRuns returns the entries that hold the first of some batches, and the batches of each.
func (r *Registry) nextRuns(ids []batchID) (numbers []int, runs [][]batchID, _ error) {
	for i, id := range ids {
		found, ok := r.find(id)
		if !ok {
			return nil, nil, fmt.Errorf("%s has not been admitted", id)
		}
		if len(numbers) == 0 || numbers[len(numbers)-1] != found.number {
			if i >= batchesAhead {
				break
			}
			numbers, runs = append(numbers, found.number), append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], id)
	}
	return numbers, runs, nil
}

// readRuns copies the batches out of a group, so that none keeps its whole entry in memory.
func (r *Registry) readRuns(ctx context.Context, numbers []int, runs [][]batchID) (admissions []admission, _ error) {
	err := r.entries().readEach(ctx, numbers, r.decoding(func(_ int, e entry) error {
		for _, id := range runs[0] {
			a, err := r.findAgain(e, heading{batchID: id})
			if err != nil {
				return err
			}
			if len(e.admissions) > 1 {
				a.Batch.Items = cloneItems(a.Batch.Items)
			}
			admissions = append(admissions, a)
		}
		runs = runs[1:]
		return nil
	}))
	return admissions, err
}

func cloneItems(items []jobs.Item) []jobs.Item {
	all, clones := slices.Concat(items...), make([]jobs.Item, len(items))
	for i, item := range items {
		clones[i], all = all[:len(item):len(item)], all[len(item):]
	}
	return clones
}
