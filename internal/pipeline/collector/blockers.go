package collector

import (
	"slices"
	"sync"
)

// blockers lists the errors that are holding work up right now, so that an
// operator can see them. Each has a source, which clears it once it succeeds.
// The zero value is empty, and it is safe for concurrent use.
type blockers[Source comparable] struct {
	mu   sync.Mutex
	list []blocker[Source]
}

type blocker[Source comparable] struct {
	source Source
	err    error
}

// set replaces the error of a source. A nil error clears it.
func (b *blockers[Source]) set(source Source, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.list = slices.DeleteFunc(b.list, func(old blocker[Source]) bool { return old.source == source })
	if err != nil {
		b.list = append(b.list, blocker[Source]{source, err})
	}
}

func (b *blockers[Source]) clear(source Source) { b.set(source, nil) }

// latest returns the newest error, or nil if nothing is blocked.
func (b *blockers[Source]) latest() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.list) == 0 {
		return nil
	}
	return b.list[len(b.list)-1].err
}

// A sharedError is an error that one goroutine sets and others read. The zero
// value holds nil.
type sharedError struct {
	mu  sync.Mutex
	err error
}

func (s *sharedError) set(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = err
}

func (s *sharedError) get() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}
