// Package collector accepts orders, hands their jobs to
// workers, checks what comes back, drops duplicates and stores the files.
//
// It keeps nothing that matters in memory or in NATS. Whenever it takes an order
// up, it works out from storage what is missing and enqueues that, so starting,
// taking over from another collector and finding NATS wiped are one path.
//
// While a [Collector] holds the lease it has a leader, whose requestHandler
// answers producers and whose runnerSet has an orderRunner for each running order.
// The runner's builder takes the order to its manifest: a dispatcher gets jobs done,
// an admitter commits batches to the registry, and an orderFolder stores files. What
// they hold counts against one memoryBudget.
package collector

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
)

// Config holds a collector's parts and settings.
type Config struct {
	Kinds    catalogue.Catalogue
	Store    store.Store
	Topology queue.Topology
	// ActiveOrders is how many orders are worked on at once, and Memory the budget for
	// them in bytes. Zero means the default.
	ActiveOrders int
	Memory       int64
	// Embedded says that the collector lives in a producer. It then serves only
	// the orders that it is asked for, and stops one when storage is full or
	// unusable, since a person is waiting and can run it again.
	Embedded bool
	// Notation words the options in errors that leave the process as text.
	Notation problem.Notation
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// A Collector is active while it holds the lease, and otherwise stands by.
type Collector struct {
	cfg     Config
	metrics *metrics
	// retryStore waits out storage faults, and storageBlockers holds those that it
	// is waiting on. Requests use cfg.Store, to answer in time.
	retryStore      store.Store
	storageBlockers blockers[store.Key]
	storageWatch    *storageWatch
	registries      *registry.Pool
	memory          *memoryBudget

	activated chan struct{}
	activate  func()
	// unready holds what keeps the collector from working, apart from storage.
	unready sharedError
}

// New returns a collector that has yet to run.
func New(cfg Config) *Collector {
	c := &Collector{
		cfg: cfg, metrics: newMetrics(cfg.Metrics), activated: make(chan struct{}),
		storageWatch: &storageWatch{store: cfg.Store, requests: map[*context.CancelCauseFunc]bool{}},
		memory:       newMemoryBudget(cmp.Or(cfg.Memory, defaultMemory)),
	}
	c.activate = sync.OnceFunc(func() { close(c.activated) })
	retrying := func(giveUp func(error) bool) store.Store {
		return store.WithRetry(cfg.Store, store.RetryOptions{GiveUp: giveUp, OnFault: c.noteStorageFault, OnDone: c.storageBlockers.clear})
	}
	c.retryStore = retrying(func(err error) bool { return cfg.Embedded && store.NeedsOperator(err) })
	c.registries = registry.NewPool(c.retryStore, retrying(store.NeedsOperator))
	c.unready.set(errors.New("the collector is starting"))
	return c
}

// Activated is closed once the collector first answers requests.
func (c *Collector) Activated() <-chan struct{} { return c.activated }

// Ready returns an error unless the collector is working or could take over. Its
// text is already in the collector's notation.
func (c *Collector) Ready() error {
	if err := cmp.Or(c.unready.get(), c.storageFault()); err != nil {
		return errors.New(c.cfg.Notation.Describe(err))
	}
	return nil
}

// storageFault returns what storage is failing at, or nil.
func (c *Collector) storageFault() error {
	return cmp.Or(c.storageBlockers.latest(), c.storageWatch.outage())
}

// Run collects until ctx ends, through any outage of NATS or storage.
func (c *Collector) Run(ctx context.Context, conn *queue.Conn) {
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { c.storageWatch.run(ctx) })
	background.Go(func() { c.trimRegistries(ctx) })

	lease := conn.NewLease(c.cfg.Topology)
	for failures := 1; ; failures++ {
		err := c.awaitLease(ctx, conn, lease)
		if err == nil {
			failures = 0
			err = lead(ctx, c, conn, lease)
		}
		if ctx.Err() != nil {
			return
		}
		c.unready.set(err)
		zerolog.Ctx(ctx).Warn().Err(err).Msg("not collecting; trying again")
		backoff.Sleep(ctx, backoff.Delay(failures))
	}
}

// trimRegistries keeps idle registries within what the orders leave of the budget,
// and the gauge of memory current.
func (c *Collector) trimRegistries(ctx context.Context) {
	for m := c.memory; backoff.Sleep(ctx, monitorPeriod); {
		plans, items, files := m.plans.used.Load(), m.early.used.Load()+m.due.used.Load(), m.files.used.Load()
		open, idle := c.registries.Trim(m.total - plans - items - files)
		for use, bytes := range map[string]int64{"plans": plans, "items": items, "files": files, "open_registries": open, "idle_registries": idle} {
			c.metrics.memory.WithLabelValues(use).Set(float64(bytes))
		}
	}
}

func (c *Collector) awaitLease(ctx context.Context, conn *queue.Conn, lease *queue.Lease) error {
	if err := conn.Healthy(); err != nil {
		return err
	}
	if err := conn.Prepare(ctx, c.cfg.Topology); err != nil {
		return err
	}
	c.unready.set(nil)
	return lease.Acquire(ctx, sync.OnceFunc(func() {
		zerolog.Ctx(ctx).Info().Msg("standing by; another collector is active")
	}))
}

// AwaitStorage waits until the store answers and has room. It returns an error
// if the store can never serve, as with refused keys, or if ctx ends.
func (c *Collector) AwaitStorage(ctx context.Context) error {
	err := backoff.Retry(ctx, func() error { return store.Probe(ctx, c.cfg.Store) }, func(err error) bool {
		if errors.Is(err, store.ErrUnusable) {
			return false
		}
		c.unready.set(err)
		zerolog.Ctx(ctx).Warn().Err(err).Msg("waiting for storage")
		return true
	})
	if err != nil {
		return problem.In("out", err)
	}
	return nil
}

// outageSampler limits logging during an outage, which fails every call in flight
// again and again.
var outageSampler = &zerolog.BurstSampler{Burst: 1, Period: 5 * time.Second}

func (c *Collector) noteStorageFault(ctx context.Context, key store.Key, err error) {
	c.metrics.storageFaults.Inc()
	c.storageBlockers.set(key, err)
	log := zerolog.Ctx(ctx).Sample(outageSampler)
	log.Warn().Err(err).Msg("waiting for storage")
}
