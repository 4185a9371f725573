package collector

import (
	"context"
	"maps"
	"sync"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

// A resultRouter passes each result to the goroutine that waits for its job. A result
// that nobody waits for is a second copy, or belongs to an order that has ended.
type resultRouter struct {
	mu      sync.Mutex
	inboxes map[wire.JobID]*inbox
}

// An inbox receives what concerns one job.
type inbox struct {
	results chan queue.IncomingResult
	// lost says that NATS no longer has the job. It is unbuffered, so that only a
	// goroutine that is idle hears of it.
	lost chan struct{}
}

func (r *resultRouter) open(id wire.JobID) *inbox {
	// There is room for a few setbacks and the result after them.
	box := &inbox{results: make(chan queue.IncomingResult, 8), lost: make(chan struct{})}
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
		result.Discard(ctx)
	}
}

// deliver never blocks, so no order can hold up the results of another.
func (r *resultRouter) deliver(ctx context.Context, result queue.IncomingResult) {
	if !r.offer(result) {
		result.Discard(ctx)
	}
}

func (r *resultRouter) offer(result queue.IncomingResult) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	box := r.inboxes[result.ID]
	if box == nil || len(box.results) == cap(box.results) {
		return false
	}
	box.results <- result
	return true
}

// awaited returns the open inboxes of an order.
func (r *resultRouter) awaited(order jobs.Name) map[wire.JobID]*inbox {
	r.mu.Lock()
	defer r.mu.Unlock()
	inboxes := maps.Clone(r.inboxes)
	maps.DeleteFunc(inboxes, func(id wire.JobID, _ *inbox) bool { return id.Order != order })
	return inboxes
}
