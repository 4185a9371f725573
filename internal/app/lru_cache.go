package app

import (
	"slices"
	"sync"
)

// An lruCache keeps a few large values, up to a total weight. Past that it forgets
// those that were used longest ago.
type lruCache[K comparable, V any] struct {
	limit int
	weigh func(V) int

	mu sync.Mutex
	// entries has the most recently used last.
	entries []lruEntry[K, V]
}

type lruEntry[K comparable, V any] struct {
	key   K
	value V
}

// get returns the zero value for a key that it does not have.
func (c *lruCache[K, V]) get(key K) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, found := c.take(key)
	if found {
		c.entries = append(c.entries, lruEntry[K, V]{key, value})
	}
	return value
}

// update replaces a key's value, which is zero if there is none.
func (c *lruCache[K, V]) update(key K, replace func(old V) V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	old, _ := c.take(key)
	c.entries = append(c.entries, lruEntry[K, V]{key, replace(old)})
	weight := 0
	for i, entry := range slices.Backward(c.entries) {
		if weight += c.weigh(entry.value); weight > c.limit {
			c.entries = slices.Delete(c.entries, 0, i+1)
			return
		}
	}
}

func (c *lruCache[K, V]) take(key K) (value V, found bool) {
	i := slices.IndexFunc(c.entries, func(entry lruEntry[K, V]) bool { return entry.key == key })
	if i >= 0 {
		value = c.entries[i].value
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	return value, i >= 0
}
