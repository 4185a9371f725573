package collector_test

import (
	"os"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestDuplicatesInARegistryAreToppedUp(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	for _, c := range []struct {
		name       jobs.Name
		duplicates int
		lastBatch  string
	}{{"a", 0, "[2]"}, {"b", 3, "[3]"}, {"c", 6, "[1002]"}} {
		order := numbers(c.name, 3)
		order.Registry = "hall"
		n.submit(order)
		status := n.wantEnd(c.name, orders.Complete)
		data, err := s.Read(t.Context(), orders.FileKey(c.name, "batch-000002.csv"))
		must(t, err)
		if status.Done != 3 || status.Duplicates != c.duplicates || status.Summary != "2 batches" || string(data) != c.lastBatch {
			t.Errorf("got %+v and the last batch %s, want %+v", status, data, c)
		}
	}
}

func TestRefusalsAreWordedAndNameTheirOption(t *testing.T) {
	t.Parallel()
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.submit(numbers("taken", 2))
	noWindow, laterEngine := submission(numbers("a", 2)), numbers("a", 2)
	noWindow.Submission.Window, laterEngine.Engine = 0, 2
	for _, c := range []struct {
		request wire.Request
		option  problem.Option
		message string
	}{
		{noWindow, "window", "--window: 0 batches cannot be in flight; use 1 to 4096"},
		{submission(numbers("a", 0)), "count", "--count: use 1 or more"},
		{submission(numbers("taken", 4)), "order", "order taken already exists with count 2 and not 4; ask for the same to resume it, or use another --order"},
		{submission(laterEngine), "", "this release has no version 2 of the numbers engine: it needs a later release of Tirada"},
		{submission(kindtest.Order("a", kindtest.Parameters{Count: 2, Colour: "red"})), "", `parameters of order a: unknown parameter "colour": it needs a later release of Tirada`},
	} {
		want := wire.Refusal{Reason: wire.BadRequest, Option: c.option, Message: c.message}
		if got := n.send(c.request).Refusal; got == nil || *got != want {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

func TestAStoredOrderWithAnUnknownParameterWaitsForALaterCollector(t *testing.T) {
	t.Parallel()
	s, later := newStore(t), kindtest.Kind{Later: true}
	next := startNode(t, s, later)
	next.submit(kindtest.Order("a", kindtest.Parameters{Count: 2, Colour: "red"}))
	startNode(t, s, kindtest.Kind{}).awaitBlocker("a", "it needs a later release")
	next.startWorker(later)
	next.wantEnd("a", orders.Complete)
	wantStates(t, s, "a", orders.Running, orders.Complete)
}

func TestAStorageFaultShowsInStatusAndReadinessUntilItPasses(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	n := startNode(t, hookedStore{newStore(t), func(key store.Key, _ []byte) error {
		if path.Ext(string(key)) == ".csv" && !mended.Load() {
			return problem.Errorf("no answer; check {s3-endpoint}")
		}
		return nil
	}}, kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	n.submit(numbers("a", 2))
	const want = "no answer; check --s3-endpoint"
	n.awaitBlocker("a", want)
	if err := n.Ready(); err == nil || err.Error() != want {
		t.Errorf("readiness is %v", err)
	}
	mended.Store(true)
	n.wantEnd("a", orders.Complete)
	must(t, n.Ready())
}

func TestInvalidResultsFailAnOrderAtLast(t *testing.T) {
	t.Parallel()
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.submit(numbers("a", 2))
	var delivery *queue.Delivery
	testutil.Eventually(t, "a job", func() bool {
		delivery, _ = n.conn.Take(t.Context(), queue.Express)
		return delivery != nil
	})
	defer delivery.Done(t.Context())
	for range 5 {
		must(t, n.conn.Report(t.Context(), delivery.ID, wire.Result{Parts: [][]byte{[]byte("1"), []byte("x")}}))
	}
	const want = `the job to make batch 1 gave 5 invalid results, the last because "x" is not a number; check the workers`
	if got := n.wantEnd("a", orders.Failed).LastError; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRetryMakesADeletedFileAgainAndRefusesAChangedOne(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	n.submit(numbers("a", 2))
	n.wantEnd("a", orders.Complete)
	data := s.Locate("a/batch-000001.csv")
	must(t, os.Remove(s.Locate("a/manifest.json")))
	must(t, os.WriteFile(data, []byte("[7 7]"), 0o600))

	n.ask(wire.Retry, "a")
	if got := n.wantEnd("a", orders.Failed).LastError; !strings.Contains(got, "differs from the batch that was admitted") {
		t.Errorf("got %q", got)
	}
	must(t, os.Remove(data))
	n.ask(wire.Retry, "a")
	n.wantEnd("a", orders.Complete)
	if got, err := os.ReadFile(data); err != nil || string(got) != "[0 1]" {
		t.Errorf("got %q and the error %v", got, err)
	}
}
