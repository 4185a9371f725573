package fleet

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// A sleepingKind sleeps in place of computing, so that two cores can stand for hundreds.
type sleepingKind struct {
	kindtest.Kind
	jobTime time.Duration
	slept   atomic.Int64
}

type sleepingPlan struct {
	jobs.Plan
	kind *sleepingKind
}

func (k *sleepingKind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	plan, err := k.Kind.Plan(order, inputs)
	return sleepingPlan{plan, k}, err
}

func (k *sleepingKind) sleep(ctx context.Context) {
	k.slept.Add(1)
	backoff.Sleep(ctx, k.jobTime)
}

func (p sleepingPlan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	p.kind.sleep(ctx)
	return p.Plan.Make(ctx, place)
}

func (p sleepingPlan) Render(ctx context.Context, batch jobs.Batch) ([]byte, error) {
	p.kind.sleep(ctx)
	return p.Plan.Render(ctx, batch)
}

func TestWorkersOnOneOrderScale(t *testing.T) {
	parallelUnlessLong(t)
	type fleet struct {
		workers, batchesEach int
		jobTime              time.Duration
		window               orders.Window
	}
	for _, f := range testutil.Sized([]fleet{{20, 3, 100 * time.Millisecond, orders.DefaultWindow}}, []fleet{
		{10, 15, time.Second, orders.DefaultWindow},
		{50, 15, time.Second, orders.DefaultWindow},
		{200, 15, time.Second, orders.DefaultWindow},
		{200, 15, time.Second, 1024},
		{200, 40, 250 * time.Millisecond, 1024},
	}) {
		t.Run(fmt.Sprintf("%d workers, jobs of %v, window %d", f.workers, f.jobTime, f.window), func(t *testing.T) {
			b, nats, kind := startBucket(t), rig.StartNATS(t, ""), &sleepingKind{jobTime: f.jobTime}
			b.latency.Store(int64(30 * time.Millisecond))
			kinds := catalogue.Catalogue{kind}
			c := collector.New(collector.Config{Kinds: kinds, Store: b.open(t, b.endpoint)})
			runRole(t, nats, c.Run)
			<-c.Activated()
			for range f.workers {
				runRole(t, nats, func(ctx context.Context, conn *queue.Conn) {
					worker.Run(ctx, conn, worker.Config{Kinds: kinds, Concurrency: 1})
				})
			}

			batches := f.workers * f.batchesEach
			order := kindtest.Order("one", kindtest.Parameters{Count: batches * kindtest.BatchSize})
			order.Registry = "hall"
			p, began := producer.Producer{Conn: connect(t, nats), Timeout: waitLimit}, time.Now()
			status, err := p.Submit(t.Context(), wire.Submission{Order: order, Window: f.window})
			must(t, err)
			status, err = p.Follow(t.Context(), status, func(wire.Status) {})
			must(t, err)
			took, ideal := time.Since(began), 2*time.Duration(f.batchesEach)*f.jobTime

			entries := len(b.filesIn(t, "_registries", ".entry"))
			if status.State != orders.Complete || kind.slept.Load() != int64(2*batches) {
				t.Errorf("%d batches took %d jobs, and the order ended as %+v", batches, kind.slept.Load(), status)
			}
			t.Logf("%d batches in %d entries and %.1f s: %.0f a second, %.0f%% of the ideal rate",
				batches, entries, took.Seconds(), float64(batches)/took.Seconds(), 100*ideal.Seconds()/took.Seconds())
		})
	}
}

func connect(t *testing.T, nats *rig.NATS) *queue.Conn {
	conn, err := queue.Connect(t.Context(), queue.Config{URL: nats.URL, Client: "test"})
	must(t, err)
	t.Cleanup(conn.Close)
	return conn
}

// runRole runs a role in this process, on a connection of its own, until the test ends.
func runRole(t *testing.T, nats *rig.NATS, role func(context.Context, *queue.Conn)) {
	conn := connect(t, nats)
	var running sync.WaitGroup
	running.Go(func() { role(t.Context(), conn) })
	t.Cleanup(running.Wait)
}
