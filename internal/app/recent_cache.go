package app

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// loadLimit ends a load that has outlived everyone who waited for it.
const loadLimit = time.Minute

// A recentCache shares one load of a value among all who ask within maxAge of its end.
// Errors are shared too, so that an outage costs no more than success does.
type recentCache[K comparable, V any] struct {
	maxAge time.Duration
	// most is 0, or the number of values that are kept.
	most int
	load func(context.Context, K) (V, error)

	mu      sync.Mutex
	entries map[K]*cacheEntry[V]
	uses    int
}

type cacheEntry[V any] struct {
	// loaded is closed once at, value and err are set.
	loaded chan struct{}
	at     time.Time
	value  V
	err    error
	// lastUse is the count of uses when it was last asked for. The cache's mutex guards it.
	lastUse int
}

func newRecentCache[K comparable, V any](maxAge time.Duration, load func(context.Context, K) (V, error)) *recentCache[K, V] {
	return &recentCache[K, V]{maxAge: maxAge, load: load, entries: map[K]*cacheEntry[V]{}}
}

// newBoundedCache is for values that are large and never change. It keeps those that were
// used last, and no error beyond those who waited for it.
func newBoundedCache[K comparable, V any](most int, maxAge time.Duration, load func(context.Context, K) (V, error)) *recentCache[K, V] {
	c := newRecentCache(maxAge, load)
	c.most = most
	return c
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
	c.uses++
	if entry := c.entries[key]; entry != nil && !c.isStale(key, entry) {
		entry.lastUse = c.uses
		return entry
	}
	maps.DeleteFunc(c.entries, c.isStale)
	if c.most > 0 && len(c.entries) >= c.most {
		byUse := func(a, b K) int { return c.entries[a].lastUse - c.entries[b].lastUse }
		delete(c.entries, slices.MinFunc(slices.Collect(maps.Keys(c.entries)), byUse))
	}
	entry := &cacheEntry[V]{loaded: make(chan struct{}), lastUse: c.uses}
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
		return time.Since(entry.at) > c.maxAge || c.most > 0 && entry.err != nil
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
