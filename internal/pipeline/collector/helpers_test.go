package collector_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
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

// A hookedStore lets a test step in just before a file is created.
type hookedStore struct {
	store.Store
	beforeCreate func(key store.Key, data []byte) error
}

func (s hookedStore) Create(ctx context.Context, key store.Key, data []byte) error {
	if err := s.beforeCreate(key, data); err != nil {
		return err
	}
	return s.Store.Create(ctx, key, data)
}

func newStore(t *testing.T) store.Store {
	s, err := store.Open(store.Config{Location: t.TempDir()})
	must(t, err)
	return s
}

// A node is a collector with a NATS server of its own. Two nodes on one store are
// both active, as a paused collector is beside its successor.
type node struct {
	*collector.Collector
	t       *testing.T
	conn    *queue.Conn
	metrics *prometheus.Registry
}

func startNode(t *testing.T, s store.Store, kind kindtest.Kind) node {
	return startNodeWith(t, collector.Config{Kinds: catalogue.Catalogue{kind}, Store: s})
}

func startNodeWith(t *testing.T, cfg collector.Config) node {
	conn, err := queue.Embed(t.Context())
	must(t, err)
	t.Cleanup(conn.Close)
	metrics := prometheus.NewRegistry()
	cfg.Notation, cfg.Metrics = problem.Flags, metrics
	n := node{collector.New(cfg), t, conn, metrics}
	n.background(func(ctx context.Context) { n.Run(ctx, conn) })
	<-n.Activated()
	return n
}

func (n node) startWorker(kind jobs.Kind) {
	n.background(func(ctx context.Context) {
		worker.Run(ctx, n.conn, worker.Config{Kinds: catalogue.Catalogue{kind}, Concurrency: 2, Notation: problem.Flags})
	})
}

func (n node) background(run func(context.Context)) {
	var running sync.WaitGroup
	running.Go(func() { run(n.t.Context()) })
	n.t.Cleanup(running.Wait)
}

func submission(order jobs.Order) wire.Request {
	return wire.Request{Verb: wire.Submit, Order: order.Name, Submission: &wire.Submission{Order: order, Window: 4}}
}

func numbers(name jobs.Name, count int) jobs.Order {
	return kindtest.Order(name, kindtest.Parameters{Count: count})
}

func (n node) send(request wire.Request) wire.Reply {
	n.t.Helper()
	reply, err := n.conn.Ask(n.t.Context(), request)
	must(n.t, err)
	return reply
}

func (n node) status(request wire.Request) wire.Status {
	n.t.Helper()
	reply := n.send(request)
	if reply.Refusal != nil {
		n.t.Fatalf("%s was refused: %v", request.Verb, reply.Refusal)
	}
	return reply.Orders[0]
}

func (n node) submit(order jobs.Order) wire.Status { return n.status(submission(order)) }

func (n node) ask(verb wire.Verb, name jobs.Name) wire.Status {
	return n.status(wire.Request{Verb: verb, Order: name})
}

// wantEnd waits until an order is no longer running, and checks its state.
func (n node) wantEnd(name jobs.Name, want orders.State) (status wire.Status) {
	n.t.Helper()
	testutil.Eventually(n.t, "the order to end", func() bool {
		status = n.ask(wire.Watch, name)
		return status.State != orders.Running
	})
	if status.State != want {
		n.t.Errorf("got %+v, want it %s", status, want)
	}
	return status
}

func (n node) awaitBlocker(name jobs.Name, text string) {
	n.t.Helper()
	testutil.Eventually(n.t, "the status to say "+text, func() bool {
		status := n.ask(wire.Watch, name)
		if status.State != orders.Running {
			n.t.Fatalf("got %+v, want it running", status)
		}
		return strings.Contains(status.LastError, text)
	})
}

// wantStates checks every state that is stored for an order.
func wantStates(t *testing.T, s store.Store, name jobs.Name, want ...orders.State) {
	t.Helper()
	files, err := s.List(t.Context(), store.Key("_states/"+name))
	must(t, err)
	var got []orders.State
	for _, file := range files {
		var entry orders.StateEntry
		must(t, orders.ReadJSON(t.Context(), s, file.Key, &entry))
		got = append(got, entry.State)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the stored states are %v, want %v", got, want)
	}
}

// gauge returns the value of a metric, with the given label if it has one.
func (n node) gauge(name, label string) float64 {
	families, err := n.metrics.Gather()
	must(n.t, err)
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			if labels := metric.GetLabel(); family.GetName() == name && (len(labels) == 0 || labels[0].GetValue() == label) {
				return metric.GetGauge().GetValue()
			}
		}
	}
	return 0
}
