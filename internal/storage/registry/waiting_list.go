package registry

import (
	"slices"
	"sync"

	"github.com/tirada/tirada/pkg/jobs"
)

// A waitingList holds the proposals whose callers are in [Registry.Admit], and lets
// one of those callers at a time commit for them all.
type waitingList struct {
	// turn holds a token while a commit is due and nobody has begun it.
	turn chan struct{}

	mu      sync.Mutex
	waiters []*waiter
	// due says that a commit might settle a proposal, and busy that the token is out.
	due, busy bool
}

type waiter struct {
	*Proposal
	// settled gets the batch once it is in the log, or the zero batch if it is short.
	settled chan jobs.Batch
}

func (l *waitingList) add(p *Proposal) *waiter {
	w := &waiter{p, make(chan jobs.Batch, 1)}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiters, l.due = append(l.waiters, w), true
	l.offerTurn()
	return w
}

func (l *waitingList) remove(w *waiter) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.Index(l.waiters, w); i >= 0 {
		l.waiters, l.due = slices.Delete(l.waiters, i, i+1), true
		l.offerTurn()
	}
}

func (l *waitingList) settle(w *waiter, batch jobs.Batch) {
	l.remove(w)
	w.settled <- batch
}

// logGrew has the proposals looked at again, since it may be the turn of one.
func (l *waitingList) logGrew() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.due = true
	l.offerTurn()
}

// beginTurn returns the waiters, the oldest first.
func (l *waitingList) beginTurn() []*waiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.due = false
	return slices.Clone(l.waiters)
}

// endTurn leaves the work of a turn that failed to the next caller.
func (l *waitingList) endTurn(failed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.due, l.busy = l.due || failed, false
	l.offerTurn()
}

func (l *waitingList) offerTurn() {
	if l.due && !l.busy {
		l.busy = true
		l.turn <- struct{}{}
	}
}
