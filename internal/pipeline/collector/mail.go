package collector

import (
	"context"
	"maps"
	"sync"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

// A mailroom passes each result to the goroutine that waits for its job. A result
// that nobody waits for is a second copy, or belongs to an order that has ended.
type mailroom struct {
	mu    sync.Mutex
	boxes map[wire.JobID]*mailbox
}

type mailbox struct {
	arrivals chan queue.Arrival
	// lost has no buffer, so it reaches only a goroutine with nothing in hand.
	lost chan struct{}
}

func (m *mailroom) open(id wire.JobID) *mailbox {
	// There is room for a few setbacks and the result after them.
	box := &mailbox{arrivals: make(chan queue.Arrival, 8), lost: make(chan struct{})}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.boxes == nil {
		m.boxes = map[wire.JobID]*mailbox{}
	}
	m.boxes[id] = box
	return box
}

func (m *mailroom) close(ctx context.Context, id wire.JobID) {
	m.mu.Lock()
	box := m.boxes[id]
	delete(m.boxes, id)
	m.mu.Unlock()
	close(box.arrivals)
	for arrival := range box.arrivals {
		arrival.Discard(ctx)
	}
}

// deliver never blocks, so no order can hold up the results of another.
func (m *mailroom) deliver(ctx context.Context, arrival queue.Arrival) {
	if !m.offer(arrival) {
		arrival.Discard(ctx)
	}
}

func (m *mailroom) offer(arrival queue.Arrival) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	box := m.boxes[arrival.ID]
	if box == nil || len(box.arrivals) == cap(box.arrivals) {
		return false
	}
	box.arrivals <- arrival
	return true
}

// awaited returns the open mailboxes of an order.
func (m *mailroom) awaited(order jobs.Name) map[wire.JobID]*mailbox {
	m.mu.Lock()
	defer m.mu.Unlock()
	boxes := maps.Clone(m.boxes)
	maps.DeleteFunc(boxes, func(id wire.JobID, _ *mailbox) bool { return id.Order != order })
	return boxes
}
