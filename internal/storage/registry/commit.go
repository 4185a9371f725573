package registry

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// maxGroupBytes is the size at which an entry takes no further batch. Reading one
	// batch back reads its whole entry.
	maxGroupBytes = 4 << 20
	// Batches that can all be written one by one in this time get an entry each, which
	// every release can read.
	maxSingleBacklog = 50 * time.Millisecond
)

// Admit waits until the order's earlier batches are admitted, drops a proposal's
// duplicates and, if a full batch is left, commits it. If another collector has
// committed that batch, Admit returns that one. It reports false if the proposal needs
// more candidates. After an error, the proposal must not be used again.
//
// Proposals that wait at the same time may share one entry, and get the very batches that
// they would get one by one.
func (r *Registry) Admit(ctx context.Context, p *Proposal) (_ jobs.Batch, full bool, _ error) {
	w := r.waiting.add(p)
	defer r.waiting.remove(w)
	for {
		turn := r.waiting.turn
		if len(w.settled) > 0 {
			turn = nil // Its batch should not wait for a commit of others.
		}
		select {
		case batch := <-w.settled:
			return batch, batch.Count > 0, nil
		case <-ctx.Done():
			return jobs.Batch{}, false, ctx.Err()
		case <-turn:
			err := r.commit(ctx)
			if r.waiting.endTurn(err != nil); err != nil {
				return jobs.Batch{}, false, err
			}
		}
	}
}

// commit tries once to settle the waiting proposals with one entry. If it loses the
// race for that entry, it reads the winner's, and the next turn chooses afresh.
func (r *Registry) commit(ctx context.Context) error {
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.writer.Release(1)
	waiters, err := r.adopt(ctx, r.waiting.beginTurn())
	if err != nil {
		return err
	}
	groupBytes := maxGroupBytes
	if time.Duration(len(waiters))*r.writeTime <= maxSingleBacklog {
		groupBytes = 0
	}
	g := r.chooseGroup(waiters, groupBytes)
	if len(g.full) > 0 {
		if total := r.batches + len(g.full); total != r.last+1 {
			g.total = total
		}
		began := time.Now()
		err := r.create(ctx, r.last+1, g.entry)
		if r.writeTime = time.Since(began); errors.Is(err, fs.ErrExist) {
			return r.catchUp(ctx)
		} else if err != nil {
			return err
		}
		r.apply(r.last+1, g.entry)
	}
	for i, w := range g.full {
		r.waiting.settle(w, g.admissions[i].Batch)
	}
	for _, w := range g.short {
		r.waiting.settle(w, jobs.Batch{})
	}
	return nil
}

// adopt settles the waiters whose batches are in the log already, and returns the rest.
func (r *Registry) adopt(ctx context.Context, waiters []*waiter) (rest []*waiter, _ error) {
	var ids []batchID
	logged := map[batchID][]*waiter{}
	for _, w := range waiters {
		if _, found := r.find(w.id()); found {
			ids, logged[w.id()] = append(ids, w.id()), append(logged[w.id()], w)
		} else {
			rest = append(rest, w)
		}
	}
	slices.SortFunc(ids, batchID.compare)
	return rest, r.readBatches(ctx, slices.Compact(ids), func(a admission) error {
		for _, w := range logged[a.id()] {
			r.waiting.settle(w, a.Batch)
		}
		return nil
	})
}

// A group is an entry that is yet to be written, and whom it would settle.
type group struct {
	entry
	// full has a waiter for each admission. A short one may be so only because of
	// the entry, so it too is told only once that is written.
	full, short []*waiter
}

// chooseGroup takes the next batch of each order in turn, so that a huge order does
// not fill every entry. An order's run ends at a batch that is absent or short.
func (r *Registry) chooseGroup(waiters []*waiter, maxBytes int) (g group) {
	byID := make(map[batchID]*waiter, len(waiters))
	var ready []*waiter
	for _, w := range waiters {
		if byID[w.id()] != nil {
			continue // It adopts the other's batch, in the next turn.
		}
		if byID[w.id()] = w; w.batch.Index == r.admittedUpTo[w.owner]+1 {
			ready = append(ready, w)
		}
	}
	var reserved keyTable
	for size := 0; len(ready) > 0; ready = ready[1:] {
		w := ready[0]
		if w.choose(&r.taken, &reserved); w.Missing() > 0 {
			g.short = append(g.short, w)
			continue
		}
		a := newAdmission(w.owner, w.batch, w.chosen)
		g.full, g.admissions, size = append(g.full, w), append(g.admissions, a), size+a.size()
		if size >= maxBytes {
			break
		}
		if next := byID[r.nextAfter(w.id())]; next != nil {
			ready = append(ready, next)
		}
		if len(ready) > 1 {
			for key := range a.allKeys {
				reserved.add(key)
			}
		}
	}
	return g
}

// nextAfter returns the order's first later batch that is not in the log. A rebuild
// can leave holes.
func (r *Registry) nextAfter(id batchID) batchID {
	for {
		id.index++
		if _, found := r.find(id); !found {
			return id
		}
	}
}

// catchUp reads the entry that won a race, and any that follow it.
func (r *Registry) catchUp(ctx context.Context) error {
	for won := r.last + 1; ; {
		number := r.last + 1
		data, err := r.store.Read(ctx, r.entryKey(number))
		if errors.Is(err, fs.ErrNotExist) && number > won {
			return nil
		}
		e, err := r.decode(number, data, err)
		if err != nil {
			return err
		}
		r.apply(number, e)
	}
}
