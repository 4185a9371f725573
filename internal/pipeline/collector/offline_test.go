package collector_test

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func offline(s store.Store) collector.Offline {
	return collector.Offline{Kinds: catalogue.Catalogue{kindtest.Kind{}}, Store: s, Notation: problem.Flags}
}

func readOnly(t *testing.T, s store.Store) store.Store {
	return hookedStore{s, func(key store.Key, _ []byte) error {
		t.Errorf("%s was written", key)
		return os.ErrPermission
	}}
}

func TestOfflineListsWhatTheCollectorDoes(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.submit(numbers("cancelled", 3))
	n.ask(wire.Cancel, "cancelled")
	n.startWorker(kindtest.Kind{})
	n.submit(numbers("complete", 5))
	n.wantEnd("complete", orders.Complete)

	got, err := offline(readOnly(t, s)).List(t.Context(), 1)
	if want := n.send(wire.Request{Verb: wire.List}).Listing; err != nil || len(got.Orders) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}

func TestOfflineCountsTheBatchesThatHaveAllTheirFiles(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	startNode(t, s, kindtest.Kind{}).submit(numbers("a", 7))
	for _, file := range []string{"batch-000001.csv", "batch-000001.pdf", "batch-000002.csv", "batch-000004.csv", "batch-000004.pdf"} {
		must(t, s.Create(t.Context(), orders.FileKey("a", file), nil))
	}
	stored := offline(readOnly(t, s))
	if got, err := stored.Show(t.Context(), "a"); err != nil || got.State != orders.Running || got.Done != 3 || got.Count != 7 {
		t.Errorf("got %+v and %v, want 3 of 7", got, err)
	}
	stored.Kinds = nil
	if got, err := stored.Show(t.Context(), "a"); err != nil || !strings.Contains(got.LastError, "cannot be counted") {
		t.Errorf("an order of an unknown kind gives %+v and %v", got, err)
	}
}

func TestOfflineListsEveryRunningOrderAndTheLatestThatEnded(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	write := func(key store.Key, text string) {
		must(t, os.MkdirAll(s.Locate(key+"/.."), 0o777))
		must(t, os.WriteFile(s.Locate(key), []byte(text), 0o666))
	}
	// None has states, and the running one sorts last.
	for i := range 110 {
		name := jobs.Name(fmt.Sprintf("order-%03d", i))
		write(orders.FileKey(name, jobs.OrderFile), fmt.Sprintf(`{"format":1,"order":%q,"kind":"numbers","engine":1}`, name))
		if i < 109 {
			write(orders.FileKey(name, jobs.ManifestFile), `{"format":1}`)
		}
	}
	write("a-copy/order.json", `{"format":1,"order":"order-000"}`)
	write("a-damaged/order.json", `{"for`)
	write("a-stranger/notes.txt", "")
	listing, err := offline(s).List(t.Context(), 1)
	got := listing.Orders
	if err != nil || len(got) != 101 || listing.Older != 10 {
		t.Fatalf("got %d orders and %v", len(got), err)
	}
	if got[0].Order != "order-109" || got[1].Order != "a-damaged" || got[1].State != orders.Failed || got[2].Order != "order-000" {
		t.Errorf("the list starts %+v", got[:3])
	}
}

func TestCancellingOfflineStopsARunningCollector(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.submit(numbers("a", 2))
	for range 2 {
		if got, err := offline(s).Cancel(t.Context(), "a"); err != nil || got.State != orders.Cancelled {
			t.Fatalf("got %+v and %v", got, err)
		}
	}
	n.wantEnd("a", orders.Cancelled)

	n.ask(wire.Retry, "a")
	n.startWorker(kindtest.Kind{})
	n.wantEnd("a", orders.Complete)
	wantStates(t, s, "a", orders.Running, orders.Cancelled, orders.Running, orders.Complete)
}

func TestCancellingOfflineLosesARaceWithCompletion(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.submit(numbers("a", 2))
	gated, g := gateBefore(t, s, orders.Cancelled)
	errs := make(chan error, 1)
	n.background(func(ctx context.Context) {
		_, err := offline(gated).Cancel(ctx, "a")
		errs <- err
	})
	<-g.reached
	n.startWorker(kindtest.Kind{})
	n.wantEnd("a", orders.Complete)
	close(g.opened)
	if err := <-errs; !problem.IsBadInput(err) || !strings.Contains(err.Error(), "already complete") {
		t.Errorf("got %v", err)
	}
	wantStates(t, s, "a", orders.Running, orders.Complete)
}
