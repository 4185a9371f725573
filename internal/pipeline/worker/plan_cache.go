package worker

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/storage/orders"
)

// A worker is not told when an order ends, so the cache drops a plan that has
// gone unused for planTTL, and the least recently used ones when it is full.
const (
	planTTL = time.Minute
	// maxIdlePlanBytes has room for the plans of three of the largest orders.
	maxIdlePlanBytes = 512 << 20
	// maxIdlePlans keeps the cache quick to search.
	maxIdlePlans = 64
)

// A planCache spares fetching and reading an order's inputs for every job. Its limits
// leave out the plans that jobs are using. The zero value is empty.
type planCache struct {
	mu    sync.Mutex
	plans map[orders.Fingerprint]*cachedPlan
}

type cachedPlan struct {
	load  func() (catalogue.Plan, error)
	users int
	// used and bytes are as of the end of its last use, since a plan may grow.
	used  time.Time
	bytes int64
	// unknown is the error of a load that needs a later release.
	unknown error
}

// use calls load at most once however many jobs ask at a time, and keeps the plan at
// least until done is called. The only error that it keeps is [catalogue.ErrUnknown],
// which loading again cannot change.
func (c *planCache) use(order orders.Fingerprint, load func() (catalogue.Plan, error)) (_ catalogue.Plan, done func(), _ error) {
	entry := c.enter(order, load)
	plan, err := entry.load()
	if err == nil {
		return plan, func() { c.leave(entry, plan.MemoryBytes()) }, nil
	}
	c.leave(entry, 0)
	c.mu.Lock()
	defer c.mu.Unlock()
	if errors.Is(err, catalogue.ErrUnknown) {
		entry.unknown = err
	} else if c.plans[order] == entry {
		delete(c.plans, order)
	}
	return nil, nil, err
}

func (c *planCache) enter(order orders.Fingerprint, load func() (catalogue.Plan, error)) *cachedPlan {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.plans == nil {
		c.plans = map[orders.Fingerprint]*cachedPlan{}
	}
	if c.plans[order] == nil {
		c.plans[order] = &cachedPlan{load: sync.OnceValues(load)}
	}
	c.plans[order].users++
	return c.plans[order]
}

func (c *planCache) leave(entry *cachedPlan, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry.users--
	entry.used, entry.bytes = time.Now(), int64(bytes)
}

// has reports whether an order's plan is loaded, or being loaded.
func (c *planCache) has(order orders.Fingerprint) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.plans[order] != nil
}

// unsupported returns the error of an order that was found to need a later
// release, and otherwise nil. It loads nothing.
func (c *planCache) unsupported(order orders.Fingerprint) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := c.plans[order]
	if entry == nil {
		return nil
	}
	entry.used = time.Now()
	return entry.unknown
}

// shrink keeps the most recently used idle plans that fit in room and in the cache's
// own limits. It spares the plan of one order, which is about to be used.
func (c *planCache) shrink(room int64, spared orders.Fingerprint) {
	c.mu.Lock()
	defer c.mu.Unlock()
	newestFirst := slices.SortedFunc(maps.Keys(c.plans), func(a, b orders.Fingerprint) int { return c.plans[b].used.Compare(c.plans[a].used) })
	room, kept := min(room, maxIdlePlanBytes), 0
	for _, entry := range c.plans {
		// Each job that shares a plan has taken it out of room.
		room = min(room+int64(max(entry.users-1, 0))*entry.bytes, maxIdlePlanBytes)
	}
	for _, order := range newestFirst {
		switch entry := c.plans[order]; {
		case entry.users > 0 || order == spared:
		case entry.bytes > room || kept == maxIdlePlans:
			delete(c.plans, order)
		default:
			room, kept = room-entry.bytes, kept+1
		}
	}
}

func (c *planCache) forget(order orders.Fingerprint) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.plans, order)
}

func (c *planCache) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.plans, func(_ orders.Fingerprint, entry *cachedPlan) bool {
		return entry.users == 0 && time.Since(entry.used) > planTTL
	})
}
