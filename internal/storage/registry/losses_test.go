package registry

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestALossIsRefusedUntilItIsRebuilt(t *testing.T) {
	for name, c := range map[string]struct {
		lost     []string
		restored int
	}{
		"the last entry":   {[]string{entryPath(6)}, 1},
		"the last orders":  {[]string{"_registries/hall/*[3-6].entry"}, 4},
		"an entry between": {[]string{entryPath(3)}, 1},
		"gaps and the end": {[]string{entryPath(1), entryPath(4), entryPath(6)}, 3},
		"every entry":      {[]string{"_registries/hall/*.entry"}, 6},
		"registry.json":    {[]string{"_registries/hall/registry.json"}, 0},
		"all but orders":   {[]string{"_*"}, 6},
	} {
		t.Run(name, func(t *testing.T) {
			eachRelease(t, func(t *testing.T, s *shop) {
				s.remove(c.lost...)
				s.wantRefusal() // With the index in memory, if this release made it.
				s.restart()
				s.wantRefusal()
				if len(s.check().Faults) == 0 {
					t.Error("the check finds no fault")
				}
				if report := s.rebuild(KeepRefusing); report.Restored != c.restored || report.Entries != 6 || report.Orders != 3 {
					t.Errorf("the rebuild reports %+v", report)
				}
				again := s.rebuild(KeepRefusing)
				if again.Restored != 0 {
					t.Errorf("the second rebuild reports %+v", again)
				}
				s.wantSound(again)
			})
		})
	}
}

func TestALossShowsWithoutTheOrdersFolder(t *testing.T) {
	eachRelease(t, func(t *testing.T, s *shop) {
		putBack := s.moveAway("c")
		s.remove(entryPath(6))
		s.restart()
		s.wantRefusal("batch 3 of order c")
		wantWords(t, s.rebuild(KeepRefusing).Faults, "batch 3 of order c is missing and cannot be restored", "accept-loss")
		s.wantRefusal()
		putBack()
		s.wantSound(s.rebuild(KeepRefusing))
	})
}

func TestALossShowsAfterAnEarlierReleaseWroteOverIt(t *testing.T) {
	s := newShop(t)
	must(t, s.place(hallOrder("a", 2)))
	s.remove(entryPath(2))
	clear(s.issued) // That release repeats the lost items.
	s.placeAsReleased(hallOrder("b", 2))
	s.wantRefusal("batch 2 of order a")
}

func TestARepeatThatALossCausedIsReported(t *testing.T) {
	s := newShop(t)
	s.placeAsReleased(hallOrder("a", 1))
	s.remove(entryPath(1))
	clear(s.issued)
	s.placeAsReleased(hallOrder("b", 1))
	wantWords(t, s.rebuild(KeepRefusing).Faults, "batch 1 of order a repeats items")
	must(t, s.place(hallOrder("c", 1)))
}

func TestAnEarlierReleaseIsNoticedBetweenTwoOrders(t *testing.T) {
	s := newShop(t)
	must(t, s.place(hallOrder("a", 1)))
	s.placeAsReleased(hallOrder("b", 1))
	s.placeAsReleased(hallOrder("c", 1))
	s.remove(entryPath(3))
	s.wantRefusal("batch 1 of order c")
}

func TestAnIndexInMemoryGivesWayToARebuiltLog(t *testing.T) {
	s := newShop(t)
	must(t, errors.Join(s.place(hallOrder("z", 1)), s.place(hallOrder("y", 1))))
	s.remove("_registries/hall/*.entry")
	report := s.rebuild(KeepRefusing) // Now y comes first.

	owner, _ := OwnerOf(hallOrder("z", 1))
	r, release, err := s.pool.Open(t.Context(), "hall", owner)
	must(t, err)
	defer release(false)
	if batch, err := readBatch(t, r, owner, 1); err != nil || fmt.Sprintf("%s", batch.Items) != "[0 1]" {
		t.Errorf("order z has the items %s and the error %v", batch.Items, err)
	}
	s.wantSound(report)
}

func TestTheCallsOfAnOrderDoNotGrowWithHistory(t *testing.T) {
	s := newShop(t)
	calls := func(name, registry jobs.Name) int64 {
		order, before := hallOrder(name, 1), s.store.calls.Load()
		order.Registry = registry
		must(t, s.place(order))
		return s.store.calls.Load() - before
	}
	calls("first", "hall")
	joining, founding := calls("a", "hall"), calls("b", "north")
	for i := range 10 {
		calls(jobs.Name(fmt.Sprint("old", i)), "hall")
	}
	s.placeAsReleased(hallOrder("released", 1))
	calls("scans", "hall")
	if got := calls("c", "hall"); got != joining {
		t.Errorf("joining took %d calls, and now takes %d", joining, got)
	}
	if got := calls("d", "south"); got != founding {
		t.Errorf("founding took %d calls, and now takes %d", founding, got)
	}
}

func TestAnOrderCannotBeIssuedAgainUnderItsName(t *testing.T) {
	eachRelease(t, func(t *testing.T, s *shop) {
		s.moveAway("b")
		s.remove("_states/b")
		if err := s.place(hallOrder("b", 1)); !errors.Is(err, ErrIssued) {
			t.Errorf("got the error %v", err)
		}
		nextDay := hallOrder("b", 1)
		nextDay.Date = nextDay.Date.AddDate(0, 0, 1)
		must(t, s.place(nextDay))
	})
}

func TestANameInAnotherCaseFoundsNoRegistry(t *testing.T) {
	s := newShop(t)
	must(t, s.place(hallOrder("a", 1)))
	order := hallOrder("b", 1)
	order.Registry = "Hall"
	if err := s.place(order); !errors.Is(err, ErrOtherCase) {
		t.Errorf("got the error %v", err)
	}
	s.placeAsReleased(order)
	order.Name = "c"
	must(t, s.place(order))
}

func TestOnlyTheFounderIsWarned(t *testing.T) {
	s := newShop(t)
	for _, c := range []struct {
		order, registry jobs.Name
		want            string
	}{
		{"a", "north", "[order a founds the new registry north, the first in OUT]"},
		{"b", "north", "[]"},
		{"c", "nroth", "[order c founds the new registry nroth, and may repeat what the others in OUT hold: north]"},
	} {
		order := hallOrder(c.order, 1)
		order.Registry = c.registry
		must(t, s.place(order))
		var warnings problem.Warnings
		must(t, WarnIfFounder(t.Context(), s.store, order, &warnings))
		if got := strings.Replace(fmt.Sprint(warnings), s.store.Locate("."), "OUT", 1); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
