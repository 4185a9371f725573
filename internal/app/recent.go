package app

import (
	"context"
	"maps"
	"sync"
	"time"
)

// loadLimit ends a load that has outlived everyone who waited for it.
const loadLimit = time.Minute

// A recentCache shares one load of a value among all who ask within maxAge of its end.
// Errors are shared too, so that an outage costs no more than success does.
type recentCache[K comparable, V any] struct {
	maxAge time.Duration
	load   func(context.Context, K) (V, error)

	mu      sync.Mutex
	entries map[K]*cacheEntry[V]
}

type cacheEntry[V any] struct {
	// loaded is closed once the other fields are set.
	loaded chan struct{}
	at     time.Time
	value  V
	err    error
}

func newRecentCache[K comparable, V any](maxAge time.Duration, load func(context.Context, K) (V, error)) *recentCache[K, V] {
	return &recentCache[K, V]{maxAge: maxAge, load: load, entries: map[K]*cacheEntry[V]{}}
}

func (c *recentCache[K, V]) get(ctx context.Context, key K) (value V, _ error) {
	entry := c.entryFor(ctx, key)
	select {
	case <-entry.loaded:
		return entry.value, entry.err
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}

func (c *recentCache[K, V]) entryFor(ctx context.Context, key K) *cacheEntry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry := c.entries[key]; entry != nil && !c.isStale(key, entry) {
		return entry
	}
	maps.DeleteFunc(c.entries, c.isStale)
	entry := &cacheEntry[V]{loaded: make(chan struct{})}
	c.entries[key] = entry
	go func() {
		// Others may still be waiting when the first to ask has gone.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadLimit)
		defer cancel()
		defer close(entry.loaded)
		entry.value, entry.err = c.load(ctx, key)
		entry.at = time.Now()
	}()
	return entry
}

func (c *recentCache[K, V]) isStale(_ K, entry *cacheEntry[V]) bool {
	select {
	case <-entry.loaded:
		return time.Since(entry.at) > c.maxAge
	default:
		return false
	}
}

// forget has the next get load the value afresh.
func (c *recentCache[K, V]) forget(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}
