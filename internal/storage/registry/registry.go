// Package registry keeps items from repeating among orders.
//
// A registry is a numbered log in storage, whose entries hold the admitted
// batches. Creating the next entry is the commit: storage lets only one writer
// have each number, and the others must read that entry before they try the
// next. So any number of collectors may share a registry without a lock.
//
// A log cannot show that its own end is lost, so a named registry also has a
// receipt for each batch, kept in another folder. It keeps its orders' running
// numbers, such as serials, in a second log.
package registry

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Registry is a log and its index in memory. It is safe for concurrent use.
type Registry struct {
	log
	waiting waitingList

	// writer is held across calls to storage, by whoever appends to the log or reads
	// new entries.
	writer *semaphore.Weighted
	// last is the number of the last entry, and lastHeading what that ended with.
	last        int
	lastHeading heading
	// batches counts those in the log.
	batches int
	taken   keySet
	// logged has each order's highest batch, and admittedUpTo the highest with none
	// missing before it.
	logged, admittedUpTo lastBatches
	// givenUp has the batches whose loss a rebuild has accepted.
	givenUp map[batchID]bool
	// refreshedFor is how many of refreshCalls the last refresh has served.
	refreshedFor int64
	// writeTime is how long the last entry took to write.
	writeTime time.Duration
	// snapshotRuns is how far the registry had grown when snapshots were last written.
	snapshotRuns int

	mu       sync.Mutex
	admitted map[batchID]record
	// stale is set once an entry is no longer the one that was read.
	stale                     atomic.Bool
	memoryBytes, refreshCalls atomic.Int64
}

type record struct {
	number int
	// batch is kept without its items.
	batch jobs.Batch
}

// recordBytes is about what a record takes in its map, with its key.
const recordBytes = 200

func newRegistry(l log) *Registry {
	return &Registry{
		log: l, waiting: waitingList{turn: make(chan struct{}, 1)}, writer: semaphore.NewWeighted(1),
		logged: lastBatches{}, admittedUpTo: lastBatches{}, givenUp: map[batchID]bool{}, admitted: map[batchID]record{},
	}
}

// Summary returns an admitted batch without its items.
func (r *Registry) Summary(owner Owner, index int) (jobs.Batch, bool) {
	found, ok := r.find(batchID{owner, index})
	return found.batch, ok
}

// loadNew reads the entries that are new since the last call. It fails if one has
// gone, or if a rebuild has put another in the place of one that it had read.
func (r *Registry) loadNew(ctx context.Context) error {
	listed, err := r.entries().list(ctx)
	if err != nil {
		return err
	}
	if free := firstFree(listed.numbers, 0); free <= max(len(listed.numbers), r.last) {
		return r.missing(free)
	}
	if r.stale.Load() {
		return r.changed()
	}
	if r.last > 0 {
		e, err := r.read(ctx, r.last)
		if err == nil {
			_, err = r.findAgain(e, r.lastHeading)
		}
		if err != nil {
			return err
		}
	}
	return listed.readAbridged(ctx, r.last, r.decoding(func(number int, e entry) error {
		r.apply(number, e)
		return nil
	}))
}

// findAgain looks for a batch in an entry that had it before.
func (r *Registry) findAgain(e entry, had heading) (admission, error) {
	a, found := e.find(had)
	if !found {
		r.stale.Store(true)
		return a, r.changed()
	}
	return a, nil
}

func (r *Registry) changed() error {
	return fmt.Errorf("the entries in %s were replaced while the order ran; retry it: %w", r.store.Locate(r.folder), orders.ErrDamaged)
}

func (r *Registry) apply(number int, e entry) {
	for _, a := range e.admissions {
		r.index(number, a)
	}
	r.memoryBytes.Store(int64(r.taken.memoryBytes() + r.batches*recordBytes))
	r.waiting.logGrew()
}

func (r *Registry) index(number int, a admission) {
	r.last, r.lastHeading = number, a.heading()
	if r.batches++; a.Lost {
		r.givenUp[a.id()] = true
		return
	}
	for key := range a.allKeys {
		r.taken.prefetch(key)
	}
	for key := range a.allKeys {
		r.taken.add(key)
	}
	r.logged.raise(a.id())
	a.Batch.Items = nil
	r.mu.Lock()
	r.admitted[a.id()] = record{number, a.Batch}
	r.mu.Unlock()
	r.admittedUpTo[a.Owner] = r.nextAfter(batchID{a.Owner, r.admittedUpTo[a.Owner]}).index - 1
}

func (r *Registry) find(id batchID) (record, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	found, ok := r.admitted[id]
	return found, ok
}
