package app

import (
	"context"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/pipeline/collector"
)

const (
	// The index is read again when it is asked for and has been left alone for this
	// many times as long as its last reading took, or at least for indexAge.
	indexRestFactor = 5
	indexAge        = time.Second
	// indexWait is how long a search waits for a fresher index than it has.
	indexWait = 100 * time.Millisecond
)

// An orderIndex keeps the last state of every order in memory, so that a search need
// not wait for storage.
type orderIndex struct {
	// load reads storage, given what the last reading found.
	load func(before []collector.LastKnown) ([]collector.LastKnown, error)

	mu     sync.Mutex
	orders []collector.LastKnown
	err    error
	isRead bool
	// expires is when to read again, and expirations counts the calls to expire.
	expires     time.Time
	expirations int
	// reading is nil, or is closed when the reading that is under way ends.
	reading chan struct{}
}

// newOrderIndex starts the first reading, which is the longest. None outlasts ctx.
func newOrderIndex(ctx context.Context, storage collector.Offline) *orderIndex {
	x := &orderIndex{load: func(before []collector.LastKnown) ([]collector.LastKnown, error) { return storage.Index(ctx, before) }}
	x.refresh()
	return x
}

// all returns the orders, the most recently changed first, or the error of the last
// reading. The caller must not change them.
func (x *orderIndex) all(ctx context.Context) ([]collector.LastKnown, error) {
	if reading, isRead := x.refresh(); reading != nil {
		var timeout <-chan time.Time
		if isRead {
			timeout = time.After(indexWait)
		}
		select {
		case <-reading:
		case <-timeout:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.orders, x.err
}

// refresh starts a reading if one is due, and returns any that is under way.
func (x *orderIndex) refresh() (reading <-chan struct{}, isRead bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.reading == nil && time.Now().After(x.expires) {
		x.reading = make(chan struct{})
		go x.read(x.orders, x.expirations)
	}
	return x.reading, x.isRead
}

func (x *orderIndex) read(before []collector.LastKnown, expirations int) {
	began := time.Now()
	orders, err := x.load(before)

	x.mu.Lock()
	defer x.mu.Unlock()
	rest := max(indexAge, indexRestFactor*time.Since(began))
	if before == nil || err != nil {
		rest = indexAge // Neither shows what a usual reading takes.
	}
	if x.err, x.isRead = err, true; err == nil {
		x.orders = orders
	}
	if x.expirations == expirations {
		x.expires = time.Now().Add(rest)
	}
	close(x.reading)
	x.reading = nil
}

// expire has the next search read storage again.
func (x *orderIndex) expire() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.expires = time.Time{}
	x.expirations++
}
