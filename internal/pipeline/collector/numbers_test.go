package collector_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func inHall(name jobs.Name, p kindtest.Parameters) jobs.Order {
	order := kindtest.Order(name, p)
	order.Registry = "hall"
	return order
}

func continuing(name jobs.Name, count int) jobs.Order {
	return inHall(name, kindtest.Parameters{Count: count, FirstSerial: 1, Continues: true})
}

func wantFirstSerial(t *testing.T, s store.Store, name jobs.Name, want int) {
	t.Helper()
	stored, err := orders.Open(t.Context(), s, store.Key(name))
	must(t, err)
	if p, err := jobs.Parameters[kindtest.Parameters](stored.Order); err != nil || p.FirstSerial != want {
		t.Errorf("order %s begins at serial %d (%v), want %d", name, p.FirstSerial, err, want)
	}
}

func TestAnOrderKeepsItsSerialsWhicheverWriteFails(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	var failing atomic.Value
	failing.Store("no key has this")
	n := startNode(t, hookedStore{s, func(key store.Key, _ []byte) error {
		if strings.Contains(string(key), failing.Load().(string)) {
			return errors.New("killed")
		}
		return nil
	}}, kindtest.Kind{})

	for i, step := range []string{".record", "registry.json", "_states", "order.json"} {
		failing.Store(step)
		order := continuing("a", 4)
		order.Date = order.Date.Add(time.Duration(i+1) * time.Hour)
		if n.send(submission(order)).Refusal == nil {
			t.Fatalf("the order was accepted without its %s", step)
		}
	}
	failing.Store("a/order.json")
	n.submit(continuing("b", 2))
	failing.Store("no key has this")
	for range 2 {
		n.submit(continuing("a", 4))
		n.submit(continuing("b", 2))
	}
	n.submit(continuing("c", 2))
	wantFirstSerial(t, s, "a", 1)
	wantFirstSerial(t, s, "b", 5)
	wantFirstSerial(t, s, "c", 7)
	n.wantRefusal(continuing("b", 6), wire.Refusal{Reason: wire.BadRequest, Option: "order", Message: "count 2 and not 6"})

	for range 2 {
		got := n.submit(inHall("d", kindtest.Parameters{Count: 2, FirstSerial: 5})).Warnings
		if !strings.Contains(fmt.Sprint(got), "order b of registry hall already has the serials 5 to 6; for numbers that continue, order with --first-serial next") {
			t.Errorf("got the warnings %q", got)
		}
	}
}

func TestSuppliedItemsAreNeverToppedUp(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	supplied := kindtest.Parameters{Count: 4, Supplied: true}
	// With no worker, this one is accepted and takes nothing yet.
	idle := startNode(t, s, kindtest.Kind{})
	idle.submit(inHall("late", supplied))

	busy := startNode(t, s, kindtest.Kind{})
	busy.ask(wire.Cancel, "late")
	busy.startWorker(kindtest.Kind{})
	busy.submit(inHall("first", kindtest.Parameters{Count: 2}))
	busy.wantEnd("first", orders.Complete)
	busy.wantRefusal(inHall("later", supplied), wire.Refusal{Reason: wire.BadRequest, Message: "item 1 is in order first"})

	busy.ask(wire.Retry, "late")
	wantFailure(t, busy.wantEnd("late", orders.Failed), "item 1 is in order first")
}

func TestADescriptionHasNoSeed(t *testing.T) {
	t.Parallel()
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.submit(numbers("a", 2))
	if refusal := n.send(wire.Request{Verb: wire.Describe, Order: "a"}).Refusal; refusal == nil || !strings.Contains(refusal.Message, "not complete") {
		t.Errorf("a running order gives the refusal %v", refusal)
	}
	n.startWorker(kindtest.Kind{})
	n.wantEnd("a", orders.Complete)
	if got := n.ask(wire.Describe, "a").Ordered; got.Seed != "" || !strings.Contains(string(got.Parameters), `"count":2`) {
		t.Errorf("got the description %+v", got)
	}
}
