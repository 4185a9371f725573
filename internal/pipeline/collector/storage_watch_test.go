package collector_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
)

// A silentStore neither reads nor lists while it is silent.
type silentStore struct {
	store.Store
	silent atomic.Bool
}

func (s *silentStore) wait(ctx context.Context) {
	for s.silent.Load() && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
}

func (s *silentStore) Read(ctx context.Context, key store.Key) ([]byte, error) {
	s.wait(ctx)
	return s.Store.Read(ctx, key)
}

func (s *silentStore) List(ctx context.Context, folder store.Key) ([]store.Entry, error) {
	s.wait(ctx)
	return s.Store.List(ctx, folder)
}

func TestSilentStorageIsNamedByEveryAnswerAndByReadiness(t *testing.T) {
	t.Parallel()
	s := &silentStore{Store: newStore(t)}
	n := startNode(t, s, kindtest.Kind{})
	n.submit(numbers("a", 2))
	n.wantJobsOf("a")
	s.silent.Store(true)
	want := "storage at " + s.Locate(".") + " has stopped answering"

	// The first request is under way before the collector knows.
	for _, request := range []wire.Request{{Verb: wire.Show, Order: "other"}, submission(numbers("b", 2)), {Verb: wire.Cancel, Order: "a"}} {
		var reply wire.Reply
		testutil.Eventually(t, "an answer", func() bool {
			var err error
			reply, err = n.conn.Ask(t.Context(), request)
			return err == nil
		})
		if got := reply.Refusal; got == nil || got.Reason != wire.Unavailable || !strings.Contains(got.Message, want) {
			t.Errorf("%s is answered with %+v", request.Verb, got)
		}
	}
	if got := n.status(wire.Request{Verb: wire.List}); got.Order != "a" || !strings.Contains(got.LastError, want) {
		t.Errorf("the list starts with %+v", got)
	}
	if err := n.Ready(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("readiness is %v", err)
	}

	s.silent.Store(false)
	testutil.Eventually(t, "readiness", func() bool { return n.Ready() == nil })
	n.startWorker(kindtest.Kind{})
	n.wantEnd("a", orders.Complete)
}
