package collector_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func nameOf(i int) jobs.Name { return jobs.Name(fmt.Sprintf("order-%03d", i)) }

func TestOrdersPastTheCapQueueInStorageAndTakeTheirTurns(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNodeWith(t, collector.Config{Kinds: catalogue.Catalogue{kindtest.Kind{}}, Store: s, ActiveOrders: 2})
	for i := range 7 {
		n.submit(numbers(nameOf(i), 2))
	}
	if got := n.ask(wire.Show, nameOf(6)); got.State != orders.Running || got.Count != 2 || !strings.Contains(got.LastError, "--active-orders") {
		t.Errorf("a queued order shows %+v", got)
	}
	testutil.Eventually(t, "five orders to be queued", func() bool { return n.gauge("tirada_orders_queued", "") == 5 })
	if running := n.gauge("tirada_orders_running", ""); running != 7 || n.gauge("tirada_orders_longest_stall_seconds", "") == 0 {
		t.Errorf("the gauges count %v running orders, or no stall", running)
	}
	n.wantJobsOf(nameOf(0), nameOf(1))

	n.ask(wire.Cancel, nameOf(2))
	for _, i := range []int{3, 4} {
		_, err := offline(s).Cancel(t.Context(), nameOf(i))
		must(t, err)
	}
	if got := n.ask(wire.Show, nameOf(3)); got.State != orders.Cancelled {
		t.Errorf("a queued order that was cancelled in storage shows %+v", got)
	}
	n.ask(wire.Cancel, nameOf(0))
	n.wantJobsOf(nameOf(1), nameOf(5))

	n.startWorker(kindtest.Kind{})
	n.wantEnd(nameOf(6), orders.Complete)
	if _, err := os.Stat(s.Locate(orders.FileKey(nameOf(4), "batch-000001.csv"))); err == nil {
		t.Error("an order that was cancelled while it was queued has been made")
	}
}

func (n node) wantJobsOf(want ...jobs.Name) {
	n.t.Helper()
	testutil.Eventually(n.t, fmt.Sprint("NATS to hold only jobs of ", want), func() bool {
		outstanding, err := n.conn.Outstanding(n.t.Context())
		must(n.t, err)
		var got []jobs.Name
		for id := range outstanding {
			got = append(got, id.Order)
		}
		slices.Sort(got)
		return slices.Equal(got, want)
	})
}

func TestAnOrderThatNeedsALaterCollectorTakesNoPlace(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	startNode(t, s, kindtest.Kind{Later: true}).submit(kindtest.Order("later", kindtest.Parameters{Count: 2, Colour: "red"}))
	n := startNodeWith(t, collector.Config{Kinds: catalogue.Catalogue{kindtest.Kind{}}, Store: s, ActiveOrders: 1})
	n.awaitBlocker("later", "it needs a later release")
	n.startWorker(kindtest.Kind{})
	n.submit(numbers("a", 2))
	n.wantEnd("a", orders.Complete)
}

// A countingStore counts the calls about orders whose names start with "order-".
type countingStore struct {
	store.Store
	calls atomic.Int64
}

func (s *countingStore) count(key store.Key) {
	if strings.Contains(string(key), "order-") {
		s.calls.Add(1)
	}
}

func (s *countingStore) Read(ctx context.Context, key store.Key) ([]byte, error) {
	s.count(key)
	return s.Store.Read(ctx, key)
}

func (s *countingStore) List(ctx context.Context, folder store.Key) ([]store.Entry, error) {
	s.count(folder)
	return s.Store.List(ctx, folder)
}

// storeEnded leaves cancelled orders, and a running one named "live".
func storeEnded(t *testing.T, count int) store.Store {
	s := newStore(t)
	put := func(name jobs.Name, states ...orders.State) {
		must(t, orders.CreateJSON(t.Context(), s, orders.FileKey(name, jobs.OrderFile), numbers(name, 2)))
		for last, state := range states {
			must(t, orders.AppendState(t.Context(), s, name, orders.StateNumber(last), orders.StateEntry{Window: 1, Progress: orders.Progress{State: state}}))
		}
	}
	put("live", orders.Running)
	for i := range count {
		put(nameOf(i), orders.Running, orders.Cancelled)
	}
	return s
}

func TestAStartReadsNoOrderThatHasEnded(t *testing.T) {
	t.Parallel()
	const ended = 40
	s := &countingStore{Store: storeEnded(t, ended)}
	must(t, os.RemoveAll(s.Locate("_ended"))) // As release 1ceef3d leaves them.
	startNode(t, s, kindtest.Kind{})
	testutil.Eventually(t, "the ends to be marked", func() bool {
		marks, err := s.List(t.Context(), "_ended")
		return err == nil && len(marks) == ended
	})
	startNode(t, s, kindtest.Kind{}).wantJobsOf("live")
	if calls := s.calls.Load(); calls != ended {
		t.Errorf("two starts made %d calls about %d ended orders, want one each", calls, ended)
	}
}

func TestTheListIsPaged(t *testing.T) {
	t.Parallel()
	s := &countingStore{Store: storeEnded(t, wire.PageSize+5)}
	n := startNode(t, s, kindtest.Kind{})
	n.wantJobsOf("live")
	for face, list := range map[string]func(wire.Page) wire.Listing{
		"collector": func(page wire.Page) wire.Listing { return n.send(wire.Request{Verb: wire.List, Page: page}).Listing },
		"storage": func(page wire.Page) wire.Listing {
			listing, err := offline(s).List(t.Context(), page)
			must(t, err)
			return listing
		},
	} {
		first, before := list(1), s.calls.Load()
		second := list(2)
		if calls := s.calls.Load() - before; calls > 5*8 {
			t.Errorf("%s: a page of 5 orders took %d calls", face, calls)
		}
		seen := map[jobs.Name]bool{}
		for _, status := range slices.Concat(first.Orders, second.Orders) {
			seen[status.Order] = true
		}
		if first.Orders[0].Order != "live" || first.Older != 5 || len(second.Orders) != 5 || second.Older != 0 || len(seen) != wire.PageSize+6 {
			t.Errorf("%s: the pages have %d and %d orders, of which %d differ", face, len(first.Orders), len(second.Orders), len(seen))
		}
		if beyond := list(1 << 62); len(beyond.Orders)+beyond.Older > 0 {
			t.Errorf("%s: a page past the end is %+v", face, beyond)
		}
	}
}
