package collector

import (
	"container/list"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// defaultActiveOrders is how many orders a collector works on at once, unless it is
	// told otherwise. Even orders of one batch then occupy 250 workers of two cores.
	defaultActiveOrders = 500
	// MaxActiveOrders bounds the goroutines and jobs that a collector keeps track of.
	MaxActiveOrders = 10_000
)

// A runnerSet holds the runner of every running order, and starts only so many. The
// rest are queued, first come, first served, with no goroutine, plan or job in NATS.
type runnerSet struct {
	limit int
	// start runs a runner in the background, and returns what stops it.
	start func(*orderRunner) context.CancelFunc

	mu     sync.Mutex
	byName map[jobs.Name]*orderRunner
	// A runner is queued, or else started. It is active from its start until it ends or halts.
	queue   list.List
	queued  map[*orderRunner]*list.Element
	started map[*orderRunner]context.CancelFunc
	active  map[*orderRunner]bool
}

func newRunnerSet(limit int, start func(*orderRunner) context.CancelFunc) *runnerSet {
	return &runnerSet{
		limit: limit, start: start, byName: map[jobs.Name]*orderRunner{},
		queued: map[*orderRunner]*list.Element{}, started: map[*orderRunner]context.CancelFunc{}, active: map[*orderRunner]bool{},
	}
}

// add starts or queues the runner of an order that has none.
func (s *runnerSet) add(r *orderRunner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.wasQueued = len(s.active) >= s.limit
	s.byName[r.name], s.queued[r] = r, s.queue.PushBack(r)
	s.startNext()
}

func (s *runnerSet) startNext() {
	for len(s.active) < s.limit && s.queue.Len() > 0 {
		r, _ := s.queue.Remove(s.queue.Front()).(*orderRunner)
		delete(s.queued, r)
		s.active[r], s.started[r] = true, s.start(r)
	}
}

// deactivate gives a runner's place to the next.
func (s *runnerSet) deactivate(r *orderRunner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.active, r)
	s.startNext()
}

// remove is for a started runner that has returned.
func (s *runnerSet) remove(r *orderRunner) {
	s.deactivate(r)
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.started, r)
	delete(s.byName, r.name)
	close(r.done)
}

// stop ends a runner wherever it stands, and waits for that.
func (s *runnerSet) stop(r *orderRunner) {
	s.mu.Lock()
	if place, queued := s.queued[r]; queued {
		s.queue.Remove(place)
		delete(s.queued, r)
		delete(s.byName, r.name)
		close(r.done)
	} else if cancel, started := s.started[r]; started {
		cancel()
	}
	s.mu.Unlock()
	<-r.done
}

// find returns an order's runner, or nil.
func (s *runnerSet) find(name jobs.Name) *orderRunner {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byName[name]
}

func (s *runnerSet) isQueued(r *orderRunner) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.queued[r] != nil
}

// all returns every runner, the latest first.
func (s *runnerSet) all() []*orderRunner {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.byName), func(a, b *orderRunner) int { return b.added.Compare(a.added) })
}

// allStarted returns the runners that are not queued, in no order, and counts those that are.
func (s *runnerSet) allStarted() (started []*orderRunner, queued int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.started)), len(s.queued)
}
