package registry

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A LossPolicy says what a rebuild does about entries that it cannot restore.
type LossPolicy int

const (
	// KeepRefusing leaves them missing, so that the registry takes no order.
	KeepRefusing LossPolicy = iota
	// AcceptLoss writes an entry with no keys for each, so that their items may repeat.
	AcceptLoss
)

// Rebuild writes a registry's missing files again from its orders' data files, and
// reports as [Check] then would. It only creates files, each of them right on its
// own, so it may be killed, repeated, or run beside collectors.
func Rebuild(ctx context.Context, s store.Store, name jobs.Name, planner Planner, kinds Kinds, policy LossPolicy) (Report, error) {
	c, err := compare(ctx, s, name, planner, kinds)
	if err != nil {
		return Report{}, err
	}
	// A damaged entry keeps its number, and its batch belongs in that place.
	if len(c.damaged) > 0 {
		return c.report(), nil
	}
	r := rebuild{comparison: c}
	err = r.restore(ctx)
	if err == nil && policy == AcceptLoss {
		err = r.giveUp(ctx)
	}
	if err == nil {
		err = r.restoreNumbers(ctx, policy)
	}
	if err != nil {
		return Report{}, err
	}
	report := c.report()
	report.Restored, report.GivenUp, report.NumbersRestored = r.restored, r.givenUpNow, r.numbersRestored
	return report, nil
}

type rebuild struct {
	*comparison
	restored, givenUpNow, numbersRestored int
}

func (r *rebuild) restore(ctx context.Context) (err error) {
	// Receipts come first, so that a registry which is half rebuilt is refused.
	have, err := r.readReceipts(ctx)
	if err != nil {
		return err
	}
	if err := r.writeReceipts(ctx, r.issued, have); err != nil {
		return err
	}
	if r.metadata == (metadata{}) && r.model != nil {
		if r.metadata, err = r.createMetadata(ctx, r.model.Kind, r.model.plan.Shape().Uniqueness, Owner{}); err != nil {
			return err
		}
	}
	for _, file := range r.restorable {
		a, err := file.admission(ctx)
		if err != nil {
			return err
		}
		if err := r.insert(ctx, a); err != nil {
			return err
		}
	}
	r.restorable = nil
	return nil
}

func (r *rebuild) giveUp(ctx context.Context) error {
	for _, id := range r.lost(r.issued) {
		if err := r.insert(ctx, lostAdmission(id)); err != nil {
			return err
		}
	}
	// Of these gaps nothing is known but their numbers.
	for r.gaps() > 0 {
		number := firstFree(r.present, 0)
		if err := r.put(ctx, number, lostAdmission(batchID{index: number})); err != nil {
			return err
		}
	}
	return nil
}

// insert gives a batch an entry of its own, unless another rebuild gets there first. It takes
// the first free number after the order's previous batch: an earlier gap was left by
// some other batch, whose loss must still show.
func (r *rebuild) insert(ctx context.Context, a admission) error {
	previous, _ := r.find(batchID{a.Owner, a.Batch.Index - 1})
	for !r.contents[a.content()] {
		if err := r.put(ctx, firstFree(r.present, previous.number), a); err != nil {
			return err
		}
	}
	return nil
}

// put creates an entry, or reads the one that has taken its number.
func (r *rebuild) put(ctx context.Context, number int, a admission) error {
	e := entryOf(a)
	err := r.create(ctx, number, e)
	switch {
	case errors.Is(err, fs.ErrExist):
		e, err = r.read(ctx, number)
	case a.Lost:
		r.givenUpNow++
	default:
		r.restored++
	}
	if err != nil {
		return err
	}
	r.add(number, e)
	place, _ := slices.BinarySearch(r.present, number)
	r.present = slices.Insert(r.present, place, number)
	return nil
}
