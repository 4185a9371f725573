package worker

import (
	"maps"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A worker is not told when an order ends, so plans go when they are old or many.
const (
	planLife = time.Minute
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
}

// get calls load at most once however many jobs ask at a time. Errors are not kept.
func (c *planCache) get(order orders.Fingerprint, load func() (jobs.Plan, error)) (jobs.Plan, error) {
	plan, err := c.entry(order, load).load()
	if err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.plans, order)
	}
	return plan, err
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
			delete(c.plans, c.stalest())
		}
		entry = &cachedPlan{load: sync.OnceValues(load)}
		c.plans[order] = entry
	}
	entry.used = time.Now()
	return entry
}

func (c *planCache) stalest() (stalest orders.Fingerprint) {
	for order, entry := range c.plans {
		if stalest == "" || entry.used.Before(c.plans[stalest].used) {
			stalest = order
		}
	}
	return stalest
}

func (c *planCache) expire() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.plans, func(_ orders.Fingerprint, entry *cachedPlan) bool { return time.Since(entry.used) > planLife })
}
