package worker

import (
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A worker is not told when an order ends, so the cache drops a plan that has
// gone unused for planTTL, and the least recently used one when it is full.
const (
	planTTL  = time.Minute
	maxPlans = 16
)

// A planCache spares fetching and reading an order's inputs for every job. The
// zero value is empty.
type planCache struct {
	mu    sync.Mutex
	plans map[orders.Fingerprint]*cachedPlan
}

type cachedPlan struct {
	load func() (jobs.Plan, error)
	used time.Time
	// unknown is the error of a load that needs a later release.
	unknown error
}

// get calls load at most once however many jobs ask at a time. The only error
// that it keeps is [catalogue.ErrUnknown], which loading again cannot change.
func (c *planCache) get(order orders.Fingerprint, load func() (jobs.Plan, error)) (jobs.Plan, error) {
	entry := c.entry(order, load)
	plan, err := entry.load()
	c.mu.Lock()
	defer c.mu.Unlock()
	if errors.Is(err, catalogue.ErrUnknown) {
		entry.unknown = err
	} else if err != nil && c.plans[order] == entry {
		delete(c.plans, order)
	}
	return plan, err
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

func (c *planCache) entry(order orders.Fingerprint, load func() (jobs.Plan, error)) *cachedPlan {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.plans == nil {
		c.plans = map[orders.Fingerprint]*cachedPlan{}
	}
	entry := c.plans[order]
	if entry == nil {
		if len(c.plans) == maxPlans {
			delete(c.plans, c.oldest())
		}
		entry = &cachedPlan{load: sync.OnceValues(load)}
		c.plans[order] = entry
	}
	entry.used = time.Now()
	return entry
}

func (c *planCache) oldest() (oldest orders.Fingerprint) {
	for order, entry := range c.plans {
		if oldest == "" || entry.used.Before(c.plans[oldest].used) {
			oldest = order
		}
	}
	return oldest
}

func (c *planCache) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.plans, func(_ orders.Fingerprint, entry *cachedPlan) bool { return time.Since(entry.used) > planTTL })
}
