package worker

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A memoryBudget keeps jobs that would not fit in memory together from running together.
type memoryBudget struct {
	limit int64
	// free is first come, first served, so that small jobs do not starve a large one.
	free     *semaphore.Weighted
	reserved atomic.Int64
}

// newMemoryBudget takes 0 for no limit.
func newMemoryBudget(limit int64) *memoryBudget {
	limit = cmp.Or(limit, math.MaxInt64)
	return &memoryBudget{limit: limit, free: semaphore.NewWeighted(limit)}
}

// unreserved returns how many bytes no job has.
func (b *memoryBudget) unreserved() int64 { return b.limit - b.reserved.Load() }

// share returns what a job that needs some bytes must reserve. The largest job
// must run too, and still leaves room for a small one.
func (b *memoryBudget) share(need int64) int64 { return min(need, b.limit-b.limit/16) }

// A reservation is one job's part of a budget. It starts empty.
type reservation struct {
	budget *memoryBudget
	bytes  int64
}

func (r *reservation) covers(need int64) bool { return r.bytes >= r.budget.share(need) }

// isLarge reports whether the job has most of the budget.
func (r *reservation) isLarge() bool { return r.bytes > r.budget.limit/2 }

// tryGrow reports whether the reservation covers a need, or could be made to at once.
func (r *reservation) tryGrow(need int64) bool {
	if r.covers(need) {
		return true
	}
	more := r.budget.share(need) - r.bytes
	if !r.budget.free.TryAcquire(more) {
		return false
	}
	r.add(more)
	return true
}

// grow holds nothing while it waits, so that two jobs cannot wait for each other.
func (r *reservation) grow(ctx context.Context, need int64) error {
	if r.tryGrow(need) {
		return nil
	}
	r.release()
	share := r.budget.share(need)
	if err := r.budget.free.Acquire(ctx, share); err != nil {
		return err
	}
	r.add(share)
	return nil
}

func (r *reservation) add(bytes int64) {
	r.bytes += bytes
	r.budget.reserved.Add(bytes)
}

func (r *reservation) release() {
	bytes := r.bytes
	r.add(-bytes)
	r.budget.free.Release(bytes)
}
