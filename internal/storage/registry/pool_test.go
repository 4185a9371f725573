package registry

import (
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestIdleIndexesGiveWayWhenThereIsNoRoom(t *testing.T) {
	s := newShop(t)
	var releases []func(bool)
	for _, name := range []jobs.Name{"old", "new", "busy"} {
		order := hallOrder(name, 1)
		order.Registry = name
		must(t, s.place(order))
		_, release, err := s.pool.Open(t.Context(), name, Owner{})
		must(t, err)
		releases = append(releases, release)
	}
	releases[0](true)
	time.Sleep(time.Millisecond)
	releases[1](true)
	one, both := s.pool.Trim(1 << 30)
	if inUse, idle := s.pool.Trim(both - 1); one == 0 || both != 2*one || inUse != one || idle != one || s.pool.loaded["_registries/old"] != nil {
		t.Errorf("of %d bytes in use and %d idle, %d and %d are left", one, both, inUse, idle)
	}
	s.pool.loaded["_registries/new"].expires = time.Now()
	if _, idle := s.pool.Trim(1 << 30); idle != 0 {
		t.Errorf("an index that has expired still holds %d bytes", idle)
	}
}

func TestOrdersThatOpenARegistryTogetherShareOneLookAtIt(t *testing.T) {
	s := newShop(t)
	must(t, s.place(hallOrder("a", 2)))
	r, before := s.reopen(), s.store.calls.Load()
	must(t, r.refresh(t.Context(), s.store))
	alone, asked := s.store.calls.Load()-before, r.refreshCalls.Load()

	must(t, r.writer.Acquire(t.Context(), 1))
	var opening errgroup.Group
	for range 10 {
		opening.Go(func() error { return r.refresh(t.Context(), s.store) })
	}
	testutil.Eventually(t, "all to wait", func() bool { return r.refreshCalls.Load() == asked+10 })
	r.writer.Release(1)
	must(t, opening.Wait())
	if together := s.store.calls.Load() - before - alone; alone == 0 || together != alone {
		t.Errorf("ten took %d calls, and one %d", together, alone)
	}
}
