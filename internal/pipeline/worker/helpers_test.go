package worker_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"go.uber.org/goleak"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A fixture plays the collector: it enqueues jobs and receives their results.
type fixture struct {
	t       *testing.T
	conn    *queue.Conn
	results chan wire.Result
	// js reaches the server behind the back of the queue package.
	js jetstream.JetStream
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	srv, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true, JetStream: true, StoreDir: t.TempDir()})
	must(t, err)
	srv.Start()
	t.Cleanup(func() { srv.Shutdown(); srv.WaitForShutdown() })
	if !srv.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	f := fixture{t: t, results: make(chan wire.Result, 100)}
	f.conn, err = queue.Connect(t.Context(), queue.Config{URL: srv.ClientURL(), Client: "test"})
	must(t, err)
	t.Cleanup(f.conn.Close)
	must(t, f.conn.Prepare(t.Context(), queue.Topology{}))
	direct, err := nats.Connect(srv.ClientURL())
	must(t, err)
	t.Cleanup(direct.Close)
	f.js, err = jetstream.New(direct)
	must(t, err)

	f.background(func(ctx context.Context) {
		_ = f.conn.Results(ctx, func(incoming queue.IncomingResult) {
			if result, err := incoming.Open(ctx); err == nil {
				f.results <- result
			}
		})
	})
	return f
}

func (f fixture) background(run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(f.t.Context())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() { cancel(); running.Wait() }
	f.t.Cleanup(stop)
	return stop
}

func (f fixture) startWorker(kind kindtest.Kind, jobLimit time.Duration) (stop func()) {
	cfg := worker.Config{Kinds: catalogue.Catalogue{kind}, Concurrency: 2, JobLimit: jobLimit, Notation: problem.Flags}
	return f.background(func(ctx context.Context) { worker.Run(ctx, f.conn, cfg) })
}

func (f fixture) enqueue(order jobs.Order, step wire.Step, batches ...jobs.Batch) {
	fingerprint, err := orders.FingerprintOf(order)
	must(f.t, err)
	id := wire.JobID{Order: order.Name, Fingerprint: fingerprint, Step: step, Place: jobs.Place{Batch: 1}}
	must(f.t, f.conn.Enqueue(f.t.Context(), queue.Bulk, id, wire.Job{Order: order, Batches: batches}))
}

// takeAndReturn acts as an earlier worker, which left a history behind.
func (f fixture) takeAndReturn(history queue.History) {
	var delivery *queue.Delivery
	testutil.Eventually(f.t, "the job", func() bool {
		delivery, _ = f.conn.Take(f.t.Context(), queue.Bulk)
		return delivery != nil
	})
	must(f.t, delivery.Record(f.t.Context(), history))
	delivery.Return(0)
}

// want checks the next result, as "setback: …", "failure: …" or "parts: …".
func (f fixture) want(prefix string) {
	f.t.Helper()
	if got := f.next(); !strings.HasPrefix(got, prefix) {
		f.t.Fatalf("got %q, want %q", got, prefix)
	}
}

// wantAtLast is want that skips setbacks.
func (f fixture) wantAtLast(want string) {
	f.t.Helper()
	got := f.next()
	for strings.HasPrefix(got, "setback") {
		got = f.next()
	}
	if got != want {
		f.t.Fatalf("got %q, want %q", got, want)
	}
}

func (f fixture) next() string {
	f.t.Helper()
	testutil.Eventually(f.t, "a result", func() bool { return len(f.results) > 0 })
	switch result := <-f.results; {
	case result.Setback != "":
		return "setback: " + result.Setback
	case result.Failure != "":
		return "failure: " + result.Failure
	default:
		return fmt.Sprintf("parts: %s", result.Parts)
	}
}

func (f fixture) awaitEmptyQueue() {
	f.t.Helper()
	testutil.Eventually(f.t, "an empty queue", func() bool {
		backlog, err := f.conn.Backlog(f.t.Context())
		return err == nil && backlog == queue.Backlog{}
	})
}
