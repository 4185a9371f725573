// Package registry keeps items from repeating among orders.
//
// A registry is a numbered log in storage, with an entry for each admitted
// batch. Creating the next entry is the commit: storage lets only one writer
// have each number, and the others must read that entry before they try the
// next. So any number of collectors may share a registry without a lock.
package registry

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Registry is a log and its index in memory. It is safe for concurrent use.
type Registry struct {
	store  store.Store
	folder store.Key

	// writer is held across calls to storage, by whoever appends to the log or reads
	// new entries. It
	// is first come, first served, so orders take turns.
	writer *semaphore.Weighted
	last   int
	taken  keySet

	mu       sync.Mutex
	admitted map[batchID]record
}

type batchID struct {
	Owner
	index int
}

type record struct {
	number int
	// batch is kept without its items.
	batch jobs.Batch
}

// New returns the registry in a folder. See [Folder].
func New(s store.Store, folder store.Key) *Registry {
	return &Registry{store: s, folder: folder, writer: semaphore.NewWeighted(1), admitted: map[batchID]record{}}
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
	e, err := r.read(ctx, found.number)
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
		e := newEntry(p)
		err := r.create(ctx, r.last+1, e)
		if err == nil {
			r.apply(e)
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
	if err := r.load(ctx, r.last+1); err != nil {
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
		r.apply(e)
	}
}

// Refresh reads the entries that are new since the last call.
func (r *Registry) Refresh(ctx context.Context) error {
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.writer.Release(1)
	last, err := orders.LastNumber(ctx, r.store, r.folder, entrySuffix)
	if err != nil {
		return err
	}
	if last < r.last {
		return r.missing(last + 1)
	}
	return r.load(ctx, last)
}

// readAhead is how many entries load together, to hide the latency of S3.
const readAhead = 32

// load applies the entries up to last, all of which must exist.
func (r *Registry) load(ctx context.Context, last int) error {
	for r.last < last {
		entries := make([]entry, min(readAhead, last-r.last))
		group, ctx := errgroup.WithContext(ctx)
		for i := range entries {
			number := r.last + 1 + i
			group.Go(func() (err error) {
				if entries[i], err = r.read(ctx, number); errors.Is(err, fs.ErrNotExist) {
					return r.missing(number)
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, e := range entries {
			r.apply(e)
		}
	}
	return nil
}

func (r *Registry) missing(number int) error {
	return fmt.Errorf("%s is missing, so its items could repeat; restore it from a backup: %w", r.store.Locate(r.entryKey(number)), orders.ErrDamaged)
}

func (r *Registry) apply(e entry) {
	r.last++
	for keys := e.keys; len(keys) > 0; keys = keys[keySize:] {
		r.taken.add(jobs.Key(binary.LittleEndian.Uint64(keys)))
	}
	e.Batch.Items = nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.admitted[batchID{e.Owner, e.Batch.Index}] = record{r.last, e.Batch}
}

func (r *Registry) find(owner Owner, index int) (record, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	found, ok := r.admitted[batchID{owner, index}]
	return found, ok
}

func (r *Registry) entryKey(number int) store.Key {
	return store.Key(fmt.Sprintf("%s/%09d%s", r.folder, number, entrySuffix))
}

func (r *Registry) create(ctx context.Context, number int, e entry) error {
	data, err := e.encode()
	if err != nil {
		return err
	}
	return r.store.Create(ctx, r.entryKey(number), data)
}

func (r *Registry) read(ctx context.Context, number int) (entry, error) {
	key := r.entryKey(number)
	data, err := r.store.Read(ctx, key)
	if err != nil {
		return entry{}, err
	}
	return decodeEntry(r.store.Locate(key), data)
}
