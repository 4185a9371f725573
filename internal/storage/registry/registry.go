// Package registry keeps items from repeating among orders.
//
// A registry is a numbered log in storage, with an entry for each admitted
// batch. Creating the next entry is the commit: storage lets only one writer
// have each number, and the others must read that entry before they try the
// next. So any number of collectors may share a registry without a lock.
//
// A log cannot show that its own end is lost, so a named registry also has a
// receipt for each batch, kept in another folder. It keeps its orders' running
// numbers, such as serials, in a second log.
package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Registry is a log and its index in memory. It is safe for concurrent use.
type Registry struct {
	log

	// writer is held across calls to storage, by whoever appends to the log or reads
	// new entries. It is first come, first served, so orders take turns.
	writer *semaphore.Weighted
	// last is the number of the last entry, and lastHeading what it held.
	last        int
	lastHeading heading
	taken       keySet
	// logged has each order's highest batch, and givenUp the batches whose loss a
	// rebuild has accepted.
	logged  lastBatches
	givenUp map[batchID]bool

	mu       sync.Mutex
	admitted map[batchID]record
	// stale is set once an entry is no longer the one that was read.
	stale atomic.Bool
}

type record struct {
	number int
	// batch is kept without its items.
	batch jobs.Batch
}

func newRegistry(l log) *Registry {
	return &Registry{log: l, writer: semaphore.NewWeighted(1), logged: lastBatches{}, givenUp: map[batchID]bool{}, admitted: map[batchID]record{}}
}

// Summary returns an admitted batch without its items.
func (r *Registry) Summary(owner Owner, index int) (jobs.Batch, bool) {
	found, ok := r.find(owner, index)
	return found.batch, ok
}

// Batch reads an admitted batch with its items.
func (r *Registry) Batch(ctx context.Context, owner Owner, index int) (jobs.Batch, error) {
	found, ok := r.find(owner, index)
	if !ok {
		return jobs.Batch{}, fmt.Errorf("batch %d of order %s has not been admitted", index, owner.Order)
	}
	e, err := r.readAgain(ctx, found.number, heading{batchID: batchID{owner, index}})
	return e.Batch, err
}

// Admit drops a proposal's duplicates and, if a full batch is left, commits it.
// If another collector has committed that batch, Admit returns that one. It
// reports false if the proposal needs more candidates.
func (r *Registry) Admit(ctx context.Context, p *Proposal) (jobs.Batch, bool, error) {
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return jobs.Batch{}, false, err
	}
	defer r.writer.Release(1)
	for {
		if _, done := r.find(p.owner, p.batch.Index); done {
			batch, err := r.Batch(ctx, p.owner, p.batch.Index)
			return batch, err == nil, err
		}
		if p.choose(&r.taken); p.Missing() > 0 {
			return jobs.Batch{}, false, nil
		}
		e := newEntry(p.owner, p.batch, p.chosen)
		err := r.create(ctx, r.last+1, e)
		if err == nil {
			r.apply(r.last+1, e)
			return e.Batch, true, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return jobs.Batch{}, false, err
		}
		if err := r.catchUp(ctx); err != nil {
			return jobs.Batch{}, false, err
		}
	}
}

// catchUp reads the entry that won a race, and any that follow it.
func (r *Registry) catchUp(ctx context.Context) error {
	if err := r.load(ctx, []int{r.last + 1}); err != nil {
		return err
	}
	for {
		e, err := r.read(ctx, r.last+1)
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		r.apply(r.last+1, e)
	}
}

// loadNew reads the entries that are new since the last call. It fails if one has
// gone, or if a rebuild has put another in the place of one that it had read.
func (r *Registry) loadNew(ctx context.Context) error {
	numbers, err := r.numbers(ctx)
	if err != nil {
		return err
	}
	if free := firstFree(numbers, 0); free <= max(len(numbers), r.last) {
		return r.missing(free)
	}
	if r.stale.Load() {
		return r.changed()
	}
	if r.last > 0 {
		if _, err := r.readAgain(ctx, r.last, r.lastHeading); err != nil {
			return err
		}
	}
	return r.load(ctx, numbers[r.last:])
}

func (r *Registry) load(ctx context.Context, numbers []int) error {
	return r.readEach(ctx, numbers, func(number int, e entry, err error) error {
		if err == nil {
			r.apply(number, e)
		}
		return err
	})
}

// readAgain reads an entry that had the given heading before.
func (r *Registry) readAgain(ctx context.Context, number int, had heading) (entry, error) {
	e, err := r.readExisting(ctx, number)
	if err == nil && e.heading() != had {
		r.stale.Store(true)
		return entry{}, r.changed()
	}
	return e, err
}

func (r *Registry) changed() error {
	return fmt.Errorf("the entries in %s were replaced while the order ran; retry it: %w", r.store.Locate(r.folder), orders.ErrDamaged)
}

func (r *Registry) apply(number int, e entry) {
	r.last, r.lastHeading = number, e.heading()
	if e.Lost {
		r.givenUp[e.id()] = true
		return
	}
	for key := range e.allKeys {
		r.taken.add(key)
	}
	r.logged.raise(e.id())
	e.Batch.Items = nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.admitted[e.id()] = record{number, e.Batch}
}

func (r *Registry) find(owner Owner, index int) (record, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	found, ok := r.admitted[batchID{owner, index}]
	return found, ok
}
