package collector

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

// A resultRouter passes each result to the goroutine that waits for its job. A result
// that nobody waits for is a second copy, or belongs to an order that has ended.
type resultRouter struct {
	mu      sync.Mutex
	inboxes map[wire.JobID]*inbox
}

// An inbox receives what concerns one job.
type inbox struct {
	room    room
	results chan delivery
	// unhandled counts the results that were sent and are not yet dealt with.
	unhandled atomic.Int32
	// lost says that NATS no longer has the job. It is unbuffered, so that only a
	// goroutine that is idle hears of it.
	lost chan struct{}
}

// A delivery is a result with the memory that is held for it, which may be nil.
type delivery struct {
	queue.IncomingResult
	memory release
	// isDropped says that only the news of the result is left.
	isDropped bool
}

func (d delivery) discard(ctx context.Context) {
	if d.Discard(ctx); d.memory != nil {
		d.memory()
	}
}

func (r *resultRouter) open(id wire.JobID, room room) *inbox {
	// There is space for a few setbacks and the result after them.
	box := &inbox{room: room, results: make(chan delivery, 8), lost: make(chan struct{})}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.inboxes == nil {
		r.inboxes = map[wire.JobID]*inbox{}
	}
	r.inboxes[id] = box
	return box
}

func (r *resultRouter) close(ctx context.Context, id wire.JobID) {
	r.mu.Lock()
	box := r.inboxes[id]
	delete(r.inboxes, id)
	r.mu.Unlock()
	close(box.results)
	for result := range box.results {
		result.discard(ctx)
	}
}

// smallResult is the most bytes of a result that may wait outside the budget.
const smallResult = 4 << 10

// deliver waits for no order, so none can hold up the results of another. A result for
// which there is no memory goes back to NATS if it may wait, and is lost if that is full.
func (r *resultRouter) deliver(ctx context.Context, result queue.IncomingResult) {
	box, next := r.find(result.ID), delivery{IncomingResult: result}
	if size := result.InlineBytes(); box != nil && size > smallResult {
		// A second copy must not hold memory for which the first is waiting.
		if box.unhandled.Load() == 0 {
			next.memory = box.room.tryTake(size)
		}
		if next.memory == nil && !box.room.mayWait() {
			next = delivery{IncomingResult: queue.IncomingResult{ID: result.ID}, isDropped: true}
		} else if next.memory == nil {
			var err error
			if next.IncomingResult, err = result.Offload(ctx); err != nil {
				return
			}
		}
	}
	if !r.offer(box, next) {
		next.discard(ctx)
	}
}

func (r *resultRouter) find(id wire.JobID) *inbox {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.inboxes[id]
}

// offer reports false if the inbox is full, or has been closed.
func (r *resultRouter) offer(box *inbox, result delivery) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if box == nil || r.inboxes[result.ID] != box || len(box.results) == cap(box.results) {
		return false
	}
	box.unhandled.Add(1)
	box.results <- result
	return true
}

// awaited returns the open inboxes.
func (r *resultRouter) awaited() map[wire.JobID]*inbox {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.inboxes)
}
