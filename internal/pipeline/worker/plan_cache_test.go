package worker

import (
	"errors"
	"math"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/storage/orders"
)

// A countingCache counts the loads of a planCache.
type countingCache struct {
	planCache
	loads atomic.Int32
}

// A sizedPlan can only say how large it is.
type sizedPlan struct {
	catalogue.Plan
	bytes int
}

func (p sizedPlan) MemoryBytes() int { return p.bytes }

func (c *countingCache) hold(order orders.Fingerprint, bytes int, loadErr error) (done func()) {
	c.shrink(math.MaxInt64, order)
	_, done, _ = c.use(order, func() (catalogue.Plan, error) {
		c.loads.Add(1)
		return sizedPlan{bytes: bytes}, loadErr
	})
	return done
}

func (c *countingCache) ask(order orders.Fingerprint, loadErr error) { c.askSized(order, 1, loadErr) }

func (c *countingCache) askSized(order orders.Fingerprint, bytes int, loadErr error) {
	if done := c.hold(order, bytes, loadErr); done != nil {
		done()
	}
	time.Sleep(time.Second / 10) // so that no two uses have the same time
}

func TestPlanCache(t *testing.T) {
	for name, c := range map[string]struct {
		use   func(*countingCache)
		loads int32
	}{
		"jobs at one time share a load": {func(c *countingCache) {
			var asking sync.WaitGroup
			for range 8 {
				asking.Go(func() { c.ask("a", nil) })
			}
			asking.Wait()
		}, 1},
		"an error is not kept": {func(c *countingCache) {
			c.ask("a", errNoInputs)
			c.ask("a", nil)
			c.ask("a", nil)
		}, 2},
		"only unused plans expire": {func(c *countingCache) {
			c.ask("unused", nil)
			c.ask("used", nil)
			time.Sleep(planTTL)
			c.ask("used", nil)
			c.expire()
			c.ask("used", nil)
			c.ask("unused", nil)
		}, 3},
		"the least recently used makes room": {func(c *countingCache) {
			for i := range maxIdlePlans + 1 {
				c.ask(orders.Fingerprint(strconv.Itoa(i)), nil)
			}
			for _, order := range []orders.Fingerprint{"0", "new", "0", "1"} {
				c.ask(order, nil)
			}
		}, maxIdlePlans + 3},
		"idle plans are bounded in bytes": {func(c *countingCache) {
			for _, order := range []orders.Fingerprint{"a", "b", "c", "d", "c", "a"} {
				c.askSized(order, maxIdlePlanBytes/2, nil)
			}
		}, 5},
		"a job's need evicts idle plans, and no others": {func(c *countingCache) {
			c.ask("idle", nil)
			c.ask("spared", nil)
			done := c.hold("used", 1, nil)
			c.shrink(0, "spared")
			done()
			for _, order := range []orders.Fingerprint{"used", "spared", "idle"} {
				c.ask(order, nil)
			}
		}, 4},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var cache countingCache
				if c.use(&cache); cache.loads.Load() != c.loads {
					t.Errorf("got %d loads, want %d", cache.loads.Load(), c.loads)
				}
			})
		})
	}
}

func TestPlanCacheRemembersThatAnOrderNeedsALaterRelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache countingCache
		cache.ask("later", catalogue.ErrUnknown)
		cache.ask("known", nil)
		for order, want := range map[orders.Fingerprint]error{"later": catalogue.ErrUnknown, "known": nil, "unseen": nil} {
			if got := cache.unsupported(order); !errors.Is(got, want) {
				t.Errorf("%s: got %v, want %v", order, got, want)
			}
		}
	})
}
