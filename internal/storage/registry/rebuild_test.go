package registry

import (
	"errors"
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestARebuildMayBeKilledAtAnyWrite(t *testing.T) {
	for round := range 4 {
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			eachRelease(t, func(t *testing.T, s *shop) {
				random := engine.Seed("losses").Rand("round", round)
				for _, i := range random.Perm(6)[:2+round] {
					s.remove(entryPath(i + 1))
				}
				for writes := int64(0); ; writes++ {
					s.wantRefusal()
					s.store.createsLeft.Store(writes)
					report, err := Rebuild(t.Context(), s.store, "hall", plan, testKinds{}, KeepRefusing)
					if s.restart(); !errors.Is(err, errKilled) {
						if must(t, err); report.Entries != 6 {
							t.Errorf("the rebuild reports %+v", report)
						}
						s.wantSound(report)
						return
					}
				}
			})
		})
	}
}

func TestRacingRebuildsRestoreEachBatchOnce(t *testing.T) {
	eachRelease(t, func(t *testing.T, s *shop) {
		s.remove("_registries")
		var racing errgroup.Group
		for range 4 {
			racing.Go(func() error {
				_, err := Rebuild(t.Context(), s.store, "hall", plan, testKinds{}, KeepRefusing)
				return err
			})
		}
		must(t, racing.Wait())
		report := s.check()
		if report.Entries != 6 {
			t.Errorf("the check reports %+v", report)
		}
		s.wantSound(report)
	})
}

func TestADamagedFileMustBeMovedAwayFirst(t *testing.T) {
	for _, file := range []string{entryPath(2), "_registries/hall/registry.json"} {
		eachRelease(t, func(t *testing.T, s *shop) {
			s.overwrite(store.Key(file), "{")
			wantWords(t, s.rebuild(AcceptLoss).Faults, s.store.Locate(store.Key(file)), "move it away")
			s.remove(file)
			s.wantSound(s.rebuild(KeepRefusing))
		})
	}
}

func TestAChangedDataFileIsNotRestored(t *testing.T) {
	eachRelease(t, func(t *testing.T, s *shop) {
		s.remove(entryPath(5), entryPath(6))
		s.overwrite("c/batch-000002.csv", "[x y]")
		report := s.rebuild(KeepRefusing)
		if wantWords(t, report.Faults, "batch 2 of order c", "batch-000002.csv", "is not a number"); report.Restored != 1 {
			t.Errorf("the rebuild reports %+v", report)
		}
		s.wantRefusal()
	})
}

func TestARestoredEntryDoesNotHideAnEarlierGap(t *testing.T) {
	eachRelease(t, func(t *testing.T, s *shop) {
		s.remove("b", entryPath(3), entryPath(6))
		if report := s.rebuild(KeepRefusing); report.Restored != 1 || len(report.Faults) != 1 {
			t.Errorf("the rebuild reports %+v", report)
		}
		s.wantRefusal(s.store.Locate(store.Key(entryPath(3))))
	})
}

func TestALossMayBeAcceptedAndStillBeRestoredLater(t *testing.T) {
	eachRelease(t, func(t *testing.T, s *shop) {
		putBack := s.moveAway("b")
		s.remove(entryPath(3))
		report := s.rebuild(AcceptLoss)
		if wantWords(t, report.Warnings, "given up"); report.GivenUp != 1 || len(report.Faults) > 0 {
			t.Errorf("the rebuild reports %+v", report)
		}
		_, err := s.join(hallOrder("d", 1))
		must(t, err)

		putBack()
		wantWords(t, s.check().Faults, "batch 1 of order b is missing")
		s.wantSound(s.rebuild(KeepRefusing))
	})
}

func TestABatchThatWasAdmittedAgainWithOtherItemsIsRestored(t *testing.T) {
	s := newShop(t)
	must(t, s.place(hallOrder("a", 1)))
	s.overwrite("a/batch-000001.csv", "[2 3]")
	s.issued["2 in hall"], s.issued["3 in hall"] = "a", "a"
	wantWords(t, s.check().Faults, "batch 1 of order a is missing")
	s.wantSound(s.rebuild(KeepRefusing))
}

func TestAnIndexInMemoryDoesNotTakeAGivenUpEntryForItsBatch(t *testing.T) {
	for index := 1; index <= 2; index++ { // The last entry is also read at each opening.
		s, order := newShop(t), hallOrder("a", 2)
		must(t, s.place(order))
		s.remove(entryPath(index), "a/"+jobs.BatchFile(index, "csv"))
		s.rebuild(AcceptLoss)

		owner, _ := OwnerOf(order)
		for try := range 2 {
			r, release, err := s.pool.Open(t.Context(), "hall", owner)
			must(t, err)
			if _, admitted := r.Summary(owner, index); admitted {
				if batch, err := readBatch(t, r, owner, index); try > 0 || !errors.Is(err, orders.ErrDamaged) {
					t.Errorf("try %d: batch %d has the items %q and the error %v", try, index, batch.Items, err)
				}
			}
			release(true)
		}
	}
}

// regroup writes the log again with a given number of batches in each entry.
func (s *shop) regroup(sizes ...int) {
	l, ctx := namedLog(s.store, "hall"), s.t.Context()
	var all []admission
	numbers, err := l.numbers(ctx)
	must(s.t, errors.Join(err, l.entries().readEach(ctx, numbers, l.decoding(func(_ int, e entry) error {
		all = append(all, e.admissions...)
		return nil
	}))))
	s.remove("_registries/hall/*.entry")
	total := 0
	for i, size := range sizes {
		must(s.t, l.create(ctx, i+1, entry{all[total : total+size], total + size}))
		total += size
	}
	s.restart()
}

func TestAnyLostEntriesOfAMixedLogAreNoticedAndRebuilt(t *testing.T) {
	t.Parallel()
	for lost := 1; lost < 1<<3; lost++ {
		s := newShop(t)
		must(t, errors.Join(s.place(hallOrder("a", 2)), s.place(hallOrder("b", 1)), s.place(hallOrder("c", 3))))
		s.regroup(1, 3, 2)
		if report := s.check(); len(report.Faults) > 0 || report.Entries != 3 || report.Compared != 6 {
			t.Fatalf("got %+v", report)
		}
		for number := 1; number <= 3; number++ {
			if lost>>(number-1)&1 == 1 {
				s.remove(entryPath(number))
			}
		}
		s.wantRefusal()
		s.wantSound(s.rebuild(KeepRefusing))
	}
}
