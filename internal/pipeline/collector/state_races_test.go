package collector_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A gate holds up the first goroutine that enters it, until the test opens it.
type gate struct {
	entered         atomic.Bool
	reached, opened chan struct{}
}

func newGate() *gate { return &gate{reached: make(chan struct{}), opened: make(chan struct{})} }

func (g *gate) enter(ctx context.Context) {
	if g.entered.Swap(true) {
		return
	}
	close(g.reached)
	select {
	case <-g.opened:
	case <-ctx.Done():
	}
}

// gateBefore returns a view of a store whose first write of a state waits at a gate.
func gateBefore(t *testing.T, s store.Store, state orders.State) (store.Store, *gate) {
	g := newGate()
	return hookedStore{s, func(_ store.Key, data []byte) error {
		if bytes.Contains(data, fmt.Appendf(nil, `"state": %q`, state)) {
			g.enter(t.Context())
		}
		return nil
	}}, g
}

// sendInBackground sends a request that is going to wait at a gate.
func (n node) sendInBackground(request wire.Request) <-chan wire.Reply {
	replies := make(chan wire.Reply, 1)
	n.background(func(ctx context.Context) {
		reply, err := n.conn.Ask(ctx, request)
		if err != nil {
			n.t.Error(err)
		}
		replies <- reply
	})
	return replies
}

func failForGood(context.Context) error { return jobs.Final(errors.New("out of ink")) }

// aboutToFail returns a node whose order "a" waits at a gate to be recorded as failed.
func aboutToFail(t *testing.T, s store.Store) (node, *gate) {
	gated, g := gateBefore(t, s, orders.Failed)
	n := startNode(t, gated, kindtest.Kind{})
	n.startWorker(kindtest.Kind{BeforeMake: failForGood})
	n.submit(numbers("a", 2))
	<-g.reached
	return n, g
}

func TestFailedIsNotWrittenAfterCancelled(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n, g := aboutToFail(t, s)
	startNode(t, s, kindtest.Kind{}).ask(wire.Cancel, "a")
	close(g.opened)
	n.wantEnd("a", orders.Cancelled)
	wantStates(t, s, "a", orders.Running, orders.Cancelled)
}

func TestFailedIsNotWrittenAfterComplete(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n, g := aboutToFail(t, s)
	other := startNode(t, s, kindtest.Kind{})
	other.startWorker(kindtest.Kind{})
	other.wantEnd("a", orders.Complete)
	close(g.opened)
	n.wantEnd("a", orders.Complete)
	wantStates(t, s, "a", orders.Running, orders.Complete)
}

func TestAnOrderCancelledElsewhereGetsNoManifestUntilItIsRetried(t *testing.T) {
	t.Parallel()
	s, g := newStore(t), newGate()
	n := startNode(t, s, kindtest.Kind{})
	n.startWorker(kindtest.Kind{BeforeFinish: func(ctx context.Context) error { g.enter(ctx); return nil }})
	n.submit(numbers("a", 2))
	<-g.reached
	startNode(t, s, kindtest.Kind{}).ask(wire.Cancel, "a")
	close(g.opened)
	n.wantEnd("a", orders.Cancelled)
	wantStates(t, s, "a", orders.Running, orders.Cancelled)

	n.ask(wire.Retry, "a")
	n.wantEnd("a", orders.Complete)
	wantStates(t, s, "a", orders.Running, orders.Cancelled, orders.Running, orders.Complete)
}

func TestRetryContinuesAnOrderThatWasCancelledElsewhereWhileItRan(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.submit(numbers("a", 2))
	startNode(t, s, kindtest.Kind{}).ask(wire.Cancel, "a")
	n.ask(wire.Retry, "a")
	n.startWorker(kindtest.Kind{})
	n.wantEnd("a", orders.Complete)
	wantStates(t, s, "a", orders.Running, orders.Cancelled, orders.Running, orders.Complete)
}

func TestCancelledIsNotWrittenAfterComplete(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	gated, g := gateBefore(t, s, orders.Cancelled)
	n := startNode(t, gated, kindtest.Kind{})
	n.submit(numbers("a", 2))
	replies := n.sendInBackground(wire.Request{Verb: wire.Cancel, Order: "a"})
	<-g.reached
	other := startNode(t, s, kindtest.Kind{})
	other.startWorker(kindtest.Kind{})
	other.wantEnd("a", orders.Complete)
	close(g.opened)
	if refusal := (<-replies).Refusal; refusal == nil || !strings.Contains(refusal.Message, "already complete") {
		t.Errorf("got the refusal %v", refusal)
	}
	wantStates(t, s, "a", orders.Running, orders.Complete)
}

func TestASlowSubmissionDoesNotReviveACancelledOrder(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	gated, g := gateBefore(t, s, orders.Running)
	replies := startNode(t, gated, kindtest.Kind{}).sendInBackground(submission(numbers("a", 2)))
	<-g.reached
	other := startNode(t, s, kindtest.Kind{})
	other.submit(numbers("a", 2))
	other.ask(wire.Cancel, "a")
	close(g.opened)
	if reply := <-replies; len(reply.Orders) != 1 || reply.Orders[0].State != orders.Cancelled {
		t.Errorf("got %+v, want the order cancelled", reply)
	}
	wantStates(t, s, "a", orders.Running, orders.Cancelled)
}
