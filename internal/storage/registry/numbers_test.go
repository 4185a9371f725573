package registry

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func withParameters(name jobs.Name, p kindtest.Parameters) jobs.Order {
	order := kindtest.Order(name, p)
	order.Registry = "hall"
	return order
}

func fixed(name jobs.Name, first, count int) jobs.Order {
	return withParameters(name, kindtest.Parameters{Count: count, FirstSerial: first})
}

func next(name jobs.Name, count int) jobs.Order {
	return withParameters(name, kindtest.Parameters{Count: count, FirstSerial: 1, Continues: true})
}

func serialsOf(t *testing.T, order jobs.Order) orders.Span {
	numbering, err := kindtest.Kind{}.Numbering(order)
	must(t, err)
	return numbering.Serials
}

func (s *shop) wantSerials(order jobs.Order, want string) {
	s.t.Helper()
	must(s.t, s.place(order))
	stored, err := orders.Open(s.t.Context(), s.store, store.Key(order.Name))
	if must(s.t, err); serialsOf(s.t, stored.Order).String() != want {
		s.t.Errorf("order %s has the serials %v, want %s", order.Name, serialsOf(s.t, stored.Order), want)
	}
}

func recordPath(number int) string {
	return fmt.Sprintf("_registries/hall/numbers/%09d.record", number)
}

func TestSerialsContinueAfterTheHighestOfAnyOrder(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.wantSerials(next("a", 4), "1 to 4")
	s.wantSerials(fixed("b", 101, 2), "101 to 102")
	s.wantSerials(fixed("c", 11, 2), "11 to 12")
	s.wantSerials(next("d", 2), "103 to 104")
	s.placeAsReleased(fixed("e", 201, 2))
	// This one has been accepted by a released collector, and has no batch yet.
	must(t, orders.CreateJSON(t.Context(), s.store, "f/order.json", fixed("f", 301, 2)))
	s.wantSerials(next("g", 2), "303 to 304")

	s.remove("a", "b", "c", "d", "e", "f", "g", "_states")
	s.wantSerials(next("a", 4), "305 to 308")
	must(t, s.place(fixed("high", kindtest.MaxSerial, 2)))
	if err := s.place(next("over", 2)); !problem.IsBadInput(err) {
		t.Errorf("past the highest serial, got the error %v", err)
	}
}

func TestRacingOrdersGetSerialsWithNoOverlapAndNoGap(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	spans := make([]orders.Span, 12)
	var racing sync.WaitGroup
	for i := range spans {
		racing.Go(func() {
			order, err := NewPool(s, s).Join(t.Context(), s, applicant(t, next(jobs.Name(fmt.Sprint("o", i)), i+1)))
			if err != nil {
				t.Error(err)
				return
			}
			spans[i] = serialsOf(t, order)
		})
	}
	racing.Wait()
	slices.SortFunc(spans, func(a, b orders.Span) int { return a.First - b.First })
	end := 1
	for _, span := range spans {
		if span.First != end {
			t.Fatalf("got the serials %v", spans)
		}
		end = span.End()
	}
}

func TestAnOrderKilledBeforeItIsStoredKeepsItsSerials(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	must(t, s.place(next("a", 2)))
	for attempt := range 3 {
		order := next("b", 4)
		order.Date = order.Date.Add(time.Duration(attempt+1) * time.Hour)
		_, err := s.join(order)
		must(t, err)
	}
	s.wantSerials(next("c", 2), "7 to 8")
	s.wantSerials(next("b", 4), "3 to 6")

	// With another count it would run into the serials of the next order.
	_, err := s.join(next("d", 2))
	must(t, err)
	s.wantSerials(next("e", 2), "11 to 12")
	s.wantSerials(next("d", 4), "13 to 16")
}

func TestLostRecordsNeverGiveSerialsAgain(t *testing.T) {
	for _, lost := range [][]string{{recordPath(1)}, {recordPath(2)}, {"_registries/hall/numbers"}, {"_registries/hall/numbers", "_receipts"}} {
		t.Run(fmt.Sprint(lost), func(t *testing.T) {
			t.Parallel()
			s := newShop(t)
			must(t, errors.Join(s.place(next("a", 2)), s.place(next("b", 2))))
			s.remove(lost...)
			wantWords(t, s.check().Faults, "the record of the numbers of order", "puzzle registry rebuild")

			putBackA, putBackB := s.moveAway("a"), s.moveAway("b")
			s.restart()
			wantWords(t, s.place(next("c", 2)), "are not recorded", "accept-loss")
			putBackA()
			putBackB()
			s.wantSerials(next("c", 2), "5 to 6")
			s.wantSound(s.check())
		})
	}
}

func TestARebuildRestoresNumbersOrGivesThemUp(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	must(t, errors.Join(s.place(next("a", 2)), s.place(next("b", 2)), s.place(next("c", 2))))
	s.overwrite(store.Key(recordPath(3)), "{}")
	wantWords(t, s.place(next("d", 2)), "000000003.record", "move it away")
	wantWords(t, s.rebuild(AcceptLoss).Faults, "000000003.record")

	s.remove(recordPath(1), recordPath(3))
	putBack := s.moveAway("a")
	report := s.rebuild(KeepRefusing)
	if wantWords(t, report.Faults, "numbers of order a"); report.NumbersRestored != 1 {
		t.Errorf("the numbers of %d orders were restored, want those of c", report.NumbersRestored)
	}
	wantWords(t, s.rebuild(AcceptLoss).Warnings, "numbers of order a were given up")
	s.remove("c")
	s.wantSerials(next("d", 2), "7 to 8")

	putBack()
	if report := s.rebuild(KeepRefusing); len(report.Faults)+len(report.Warnings) > 0 {
		t.Errorf("with the folder back, the report is %+v", report)
	}
}

func TestAFixedSerialThatIsTakenGivesAWarning(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	warnings := func(order jobs.Order) string {
		var warnings problem.Warnings
		must(t, errors.Join(s.place(order), WarnIfNumbersTaken(t.Context(), s.store, order, &warnings)))
		return fmt.Sprint(warnings)
	}
	s.placeAsReleased(fixed("old", 1, 4))
	wantWords(t, warnings(fixed("a", 3, 4)), "order old of registry hall already has the serials 3 to 4;", "first-serial next")
	wantWords(t, warnings(fixed("b", 1, 6)), "order a of", "3 to 6, and 1 earlier order")

	killed := fixed("c", 7, 2)
	killed.Seed = "of an attempt that was killed"
	_, err := s.join(killed)
	must(t, err)
	if got := warnings(fixed("c", 7, 2)); got != "[]" {
		t.Errorf("free serials give the warnings %s", got)
	}
}

func TestSuppliedItemsThatClashAreRefusedBeforeAnythingIsReserved(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	must(t, s.place(next("a", 4)))
	err := s.place(withParameters("b", kindtest.Parameters{Count: 6, FirstSerial: 1, Continues: true, Supplied: true}))
	if wantWords(t, err, "item 1 is in order a (the first of 4 clashes)"); !errors.As(err, new(ClashError)) {
		t.Errorf("got the error %v, want a clash", err)
	}
	s.wantSerials(next("c", 2), "5 to 6")
}

func TestAnOrderThatCannotFitIsRefused(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	must(t, s.place(hallOrder("a", 2)))
	_, err := s.join(next("b", kindtest.MaxItems-3))
	wantWords(t, err, "only 9996 are left")
	_, err = s.join(next("b", kindtest.MaxItems-4))
	must(t, err)
}
