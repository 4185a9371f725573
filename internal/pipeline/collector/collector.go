// Package collector is the collector: it accepts orders, hands their jobs to
// workers, checks what comes back, drops duplicates and stores the files.
//
// It keeps nothing that matters in memory or in NATS. Whenever it takes an order
// up, it works out from storage what is missing and enqueues that, so starting,
// taking over from another collector and finding NATS wiped are one path.
package collector

import (
	"context"
	"errors"
	"fmt"
	"sync"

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
	// patient waits out storage faults. Requests use cfg.Store, to answer in time.
	patient    *patientStore
	registries *registry.Pool

	activated chan struct{}
	activate  func()
	// unready holds what keeps the collector from working, apart from storage.
	unready hitches[struct{}]
}

// New returns a collector that has yet to run.
func New(cfg Config) *Collector {
	c := &Collector{cfg: cfg, metrics: newMetrics(cfg.Metrics), activated: make(chan struct{})}
	c.activate = sync.OnceFunc(func() { close(c.activated) })
	c.patient = &patientStore{Store: cfg.Store, givesUp: cfg.Embedded, faults: c.metrics.storageFaults}
	c.registries = registry.NewPool(c.patient)
	c.unready.note(struct{}{}, "the collector is starting")
	return c
}

// Activated is closed once the collector first answers requests.
func (c *Collector) Activated() <-chan struct{} { return c.activated }

// Ready returns an error unless the collector is working or could take over.
func (c *Collector) Ready() error {
	for _, hitch := range []string{c.unready.latest(), c.patient.hitches.latest()} {
		if hitch != "" {
			return errors.New(hitch)
		}
	}
	return nil
}

// Run collects until ctx ends, through any outage of NATS or storage.
func (c *Collector) Run(ctx context.Context, conn *queue.Conn) {
	lease := conn.NewLease(c.cfg.Topology)
	for failures := 1; ; failures++ {
		err := c.awaitLease(ctx, conn, lease)
		if err == nil {
			failures = 0
			err = c.serveTerm(ctx, conn, lease)
		}
		if ctx.Err() != nil {
			return
		}
		c.unready.note(struct{}{}, err.Error())
		zerolog.Ctx(ctx).Warn().Err(err).Msg("not collecting; trying again")
		backoff.Sleep(ctx, backoff.Delay(failures))
	}
}

func (c *Collector) awaitLease(ctx context.Context, conn *queue.Conn, lease *queue.Lease) error {
	if err := conn.Healthy(); err != nil {
		return err
	}
	if err := conn.Prepare(ctx, c.cfg.Topology); err != nil {
		return err
	}
	c.unready.clear(struct{}{})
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
		c.unready.note(struct{}{}, err.Error())
		zerolog.Ctx(ctx).Warn().Err(err).Msg("waiting for storage")
		return true
	})
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return nil
}
