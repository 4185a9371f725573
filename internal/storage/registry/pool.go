package registry

import (
	"maps"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
)

// keepIdle is how long an index outlives its last order. Loading one takes
// seconds, and keeping them all would fill memory.
const keepIdle = 10 * time.Minute

// A Pool lets the orders of one registry share its index.
type Pool struct {
	store store.Store

	mu     sync.Mutex
	loaded map[store.Key]*poolEntry
}

type poolEntry struct {
	registry *Registry
	users    int
	expires  time.Time
}

// NewPool returns an empty pool over a store.
func NewPool(s store.Store) *Pool {
	return &Pool{store: s, loaded: map[store.Key]*poolEntry{}}
}

// Acquire returns the registry in a folder, which the caller must refresh, and a
// function that releases it. With keep set, its index stays in memory for a
// while, because it may be needed again soon.
func (p *Pool) Acquire(folder store.Key) (_ *Registry, release func(keep bool)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.evict()
	entry := p.loaded[folder]
	if entry == nil {
		entry = &poolEntry{registry: New(p.store, folder)}
		p.loaded[folder] = entry
	}
	entry.users++
	return entry.registry, func(keep bool) {
		p.mu.Lock()
		defer p.mu.Unlock()
		entry.users--
		entry.expires = time.Time{}
		if keep {
			entry.expires = time.Now().Add(keepIdle)
		}
		p.evict()
	}
}

func (p *Pool) evict() {
	maps.DeleteFunc(p.loaded, func(_ store.Key, entry *poolEntry) bool {
		return entry.users == 0 && time.Now().After(entry.expires)
	})
}
