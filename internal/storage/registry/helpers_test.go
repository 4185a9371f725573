package registry

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A shop stores orders of the registry "hall" as a collector does, without workers.
type shop struct {
	t     *testing.T
	store *watchedStore
	pool  *Pool
	// issued has every item that was written to a data file, and its order.
	issued map[string]jobs.Name
}

// A watchedStore counts its calls, and can stop as a killed process does.
type watchedStore struct {
	store.Store
	calls atomic.Int64
	// createsLeft is unlimited while it is negative.
	createsLeft atomic.Int64
}

var errKilled = errors.New("killed")

func (s *watchedStore) Create(ctx context.Context, key store.Key, data []byte) error {
	if s.calls.Add(1); s.createsLeft.Add(-1) == -1 {
		s.createsLeft.Store(0)
		return errKilled
	}
	return s.Store.Create(ctx, key, data)
}

func (s *watchedStore) Read(ctx context.Context, key store.Key) ([]byte, error) {
	s.calls.Add(1)
	return s.Store.Read(ctx, key)
}

func (s *watchedStore) List(ctx context.Context, folder store.Key) ([]store.Entry, error) {
	s.calls.Add(1)
	return s.Store.List(ctx, folder)
}

func newShop(t *testing.T) *shop {
	s := &shop{t: t, store: &watchedStore{Store: newStore(t)}, issued: map[string]jobs.Name{}}
	s.restart()
	return s
}

// restart forgets what is in memory.
func (s *shop) restart() {
	s.store.createsLeft.Store(-1)
	s.pool = NewPool(s.store, s.store)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hallOrder(name jobs.Name, batches int) jobs.Order {
	order := kindtest.Order(name, kindtest.Parameters{Count: batches * kindtest.BatchSize})
	order.Registry = "hall"
	return order
}

func plan(order jobs.Order, inputs jobs.Inputs) (Plan, error) {
	p, err := kindtest.Kind{}.Plan(order, inputs)
	return p.(Plan), err
}

// testKinds stands in for a catalogue.
type testKinds struct{ kindtest.Kind }

func (testKinds) Holds(_ jobs.KindName, uniqueness string) string {
	game, _, _ := strings.Cut(uniqueness, "/")
	return game
}

func applicant(t *testing.T, order jobs.Order) Applicant {
	p, err := kindtest.Kind{}.Plan(order, nil)
	must(t, err)
	return Applicant{order, p.(ApplicantPlan), testKinds{}}
}

func (s *shop) join(order jobs.Order) (jobs.Order, error) {
	return s.pool.Join(s.t.Context(), s.store, applicant(s.t, order))
}

// place carries a new order out, and fails the test if it repeats an item.
func (s *shop) place(order jobs.Order) error {
	ctx := s.t.Context()
	order, err := s.join(order)
	if err != nil {
		return err
	}
	owner, err := OwnerOf(order)
	must(s.t, err)
	r, release, err := s.pool.Open(ctx, order.Registry, owner)
	if err != nil {
		return err
	}
	defer release(true)
	s.fill(r, order, func(index int) { must(s.t, r.WriteReceipt(ctx, owner, index)) })
	return nil
}

// placeAsReleased writes no receipts, and notices no loss but a gap.
func (s *shop) placeAsReleased(order jobs.Order) {
	r := newRegistry(namedLog(s.store, order.Registry))
	_, err := r.createMetadata(s.t.Context(), order.Kind, "numbers", Owner{})
	must(s.t, errors.Join(err, r.loadNew(s.t.Context())))
	s.fill(r, order, func(int) {})
}

func (s *shop) fill(r *Registry, order jobs.Order, admitted func(index int)) {
	t, ctx := s.t, s.t.Context()
	owner, _ := OwnerOf(order)
	p, err := plan(order, nil)
	must(t, errors.Join(err, orders.CreateJSON(ctx, s.store, orders.FileKey(order.Name, jobs.OrderFile), order)))
	must(t, orders.AppendState(ctx, s.store, order.Name, 0, orders.StateEntry{}))
	for i, size := range p.Shape().Sizes {
		proposal, batch := Propose(owner, jobs.Batch{Index: i + 1, First: 1 + i*size, Count: size}), jobs.Batch{}
		for place, full := (jobs.Place{Batch: i + 1}), false; !full; place.TopUp++ {
			items, _ := p.Make(ctx, place)
			keys, _ := p.Check(place, items)
			proposal.Add(items, keys)
			batch, full, err = r.Admit(ctx, proposal)
			must(t, err)
		}
		admitted(batch.Index)
		data, _ := p.Encode(batch)
		must(t, s.store.Create(ctx, orders.FileKey(order.Name, jobs.BatchFile(batch.Index, "csv")), data))
		for _, item := range batch.Items {
			key := fmt.Sprintf("%s in %s", item, order.Registry)
			if earlier, repeats := s.issued[key]; repeats {
				t.Errorf("order %s repeats item %s of order %s", order.Name, item, earlier)
			}
			s.issued[key] = order.Name
		}
	}
	end := orders.Progress{State: orders.Complete, Done: p.Shape().Count()}
	must(t, orders.AppendState(ctx, s.store, order.Name, 1, orders.StateEntry{Progress: end}))
}

// eachRelease runs a test on a registry with the orders a, b and c, of 2, 1 and 3
// batches, as this release writes it and as the last one did.
func eachRelease(t *testing.T, test func(*testing.T, *shop)) {
	for _, release := range []string{"current", "released"} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			s := newShop(t)
			for _, order := range []jobs.Order{hallOrder("a", 2), hallOrder("b", 1), hallOrder("c", 3)} {
				if release == "released" {
					s.placeAsReleased(order)
				} else {
					must(t, s.place(order))
				}
			}
			test(t, s)
		})
	}
}

func entryPath(number int) string { return fmt.Sprintf("_registries/hall/%09d.entry", number) }

func (s *shop) remove(patterns ...string) {
	s.t.Helper()
	for _, pattern := range patterns {
		paths, err := filepath.Glob(s.store.Locate(store.Key(pattern)))
		if must(s.t, err); len(paths) == 0 {
			s.t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			must(s.t, os.RemoveAll(path))
		}
	}
}

// moveAway takes an order's folder out of the store, and returns how to put it back.
func (s *shop) moveAway(order store.Key) (putBack func()) {
	elsewhere := filepath.Join(s.t.TempDir(), "order")
	must(s.t, os.Rename(s.store.Locate(order), elsewhere))
	return func() { must(s.t, os.Rename(elsewhere, s.store.Locate(order+" (returned)"))) }
}

func (s *shop) overwrite(key store.Key, text string) {
	must(s.t, os.WriteFile(s.store.Locate(key), []byte(text), 0o600))
}

func (s *shop) wantRefusal(words ...string) {
	s.t.Helper()
	err := s.place(hallOrder("refused", 1))
	if !errors.Is(err, orders.ErrDamaged) {
		s.t.Fatalf("got the error %v, want a refusal", err)
	}
	wantWords(s.t, err, append(words, "puzzle registry rebuild "+s.store.Locate(".")+" hall")...)
}

func wantWords(t *testing.T, got any, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(fmt.Sprint(got), word) {
			t.Errorf("got %v, want %q in it", got, word)
		}
	}
}

func (s *shop) check() Report {
	report, err := Check(s.t.Context(), s.store, "hall", plan, testKinds{})
	must(s.t, err)
	return report
}

// rebuild also checks that the report is the one that a check then gives.
func (s *shop) rebuild(policy LossPolicy) Report {
	s.t.Helper()
	report, err := Rebuild(s.t.Context(), s.store, "hall", plan, testKinds{}, policy)
	must(s.t, err)
	if checked := s.check(); fmt.Sprint(checked.Summary, checked.Faults) != fmt.Sprint(report.Summary, report.Faults) {
		s.t.Errorf("the rebuild reports %+v, and a check %+v", report, checked)
	}
	return report
}

// wantSound places an order that would draw every earlier item.
func (s *shop) wantSound(report Report) {
	s.t.Helper()
	if len(report.Faults) > 0 {
		s.t.Fatalf("got the faults %v", report.Faults)
	}
	must(s.t, s.place(hallOrder("next", 3)))
}

func readBatch(t *testing.T, r *Registry, owner Owner, index int) (batch jobs.Batch, err error) {
	err = r.ReadBatches(t.Context(), owner, []jobs.Batch{{Index: index}}, func(read jobs.Batch) error {
		batch = read
		return nil
	})
	return batch, err
}
