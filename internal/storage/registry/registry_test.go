package registry

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestKeySetAgreesWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set keySet
		want := map[jobs.Key]bool{}
		for _, n := range rapid.SliceOf(rapid.Uint64()).Draw(t, "keys") {
			if key := jobs.Key(n); set.has(key) != want[key] {
				t.Fatalf("has(%d) is %t", key, !want[key])
			}
			set.add(jobs.Key(n))
			want[jobs.Key(n)] = true
		}
	})
}

func TestKeySetKeepsItsKeysAsItGrows(t *testing.T) {
	var set keySet
	const count = 200_000
	for key := range jobs.Key(count) {
		set.add(2 * key)
	}
	for key := range jobs.Key(2 * count) {
		if set.has(key) != (key%2 == 0) {
			t.Fatalf("has(%d) is %t", key, set.has(key))
		}
	}
}

func newStore(t testing.TB) store.Store {
	s, err := store.Open(store.Config{Location: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func open(s store.Store) *Registry { return newRegistry(log{store: s, folder: "log"}) }

// propose offers a candidate for each list of keys.
func propose(order jobs.Name, index, count int, keys ...[]jobs.Key) *Proposal {
	p := Propose(Owner{Order: order}, jobs.Batch{Index: index, Count: count})
	offer(p, keys...)
	return p
}

func offer(p *Proposal, keys ...[]jobs.Key) {
	items := make([]jobs.Item, len(keys))
	for i := range keys {
		items[i] = fmt.Append(nil, keys[i])
	}
	p.Add(items, keys)
}

func checkAdmits(t *testing.T, r *Registry, p *Proposal, want string) {
	t.Helper()
	batch, full, err := r.Admit(t.Context(), p)
	got := fmt.Sprintf("%s with %d duplicates", batch.Items, batch.Duplicates)
	if !full {
		got = fmt.Sprintf("%d short", p.Missing())
	}
	if err != nil || got != want {
		t.Errorf("got %s and the error %v, want %s", got, err, want)
	}
}

func TestOneRepeatedKeyDropsACandidate(t *testing.T) {
	r := open(newStore(t))
	checkAdmits(t, r, propose("a", 1, 2, []jobs.Key{1, 2}, []jobs.Key{3, 2}, []jobs.Key{3, 4}, []jobs.Key{1, 9}), "[[1 2] [3 4]] with 1 duplicates")

	// The spare candidate above took nothing, so 9 is free.
	second := propose("a", 2, 2, []jobs.Key{5, 4}, []jobs.Key{5, 9})
	checkAdmits(t, r, second, "1 short")
	offer(second, []jobs.Key{9}, []jobs.Key{0})
	checkAdmits(t, r, second, "[[5 9] [0]] with 2 duplicates")
}

func TestTheLoserOfARaceReadsTheWinnersEntry(t *testing.T) {
	s := newStore(t)
	winner, rival, twin := open(s), open(s), open(s)
	checkAdmits(t, winner, propose("a", 1, 1, []jobs.Key{1}), "[[1]] with 0 duplicates")
	checkAdmits(t, rival, propose("b", 1, 1, []jobs.Key{1}, []jobs.Key{2}), "[[2]] with 1 duplicates")
	checkAdmits(t, twin, propose("a", 1, 1, []jobs.Key{7}), "[[1]] with 0 duplicates")
}

func TestALostRaceLeavesNoTraceInTheBatch(t *testing.T) {
	s := newStore(t)
	checkAdmits(t, open(s), propose("a", 1, 1, []jobs.Key{1}), "[[1]] with 0 duplicates")
	// Before it learns that 1 is taken, it drops the second for repeating the first.
	checkAdmits(t, open(s), propose("b", 1, 2, []jobs.Key{1, 2}, []jobs.Key{2}, []jobs.Key{3}, []jobs.Key{4}), "[[2] [3]] with 1 duplicates")
}

func TestRacingWritersAdmitEachKeyOnce(t *testing.T) {
	const writers, batches = 4, 15
	s, candidates := newStore(t), make([][]jobs.Key, writers*batches)
	for i := range candidates {
		candidates[i] = []jobs.Key{jobs.Key(i)}
	}
	admitted := make([]string, writers*batches)
	var racing errgroup.Group
	for writer := range writers {
		racing.Go(func() error {
			r := open(s)
			for index := range batches {
				batch, _, err := r.Admit(t.Context(), propose(jobs.Name(fmt.Sprint(writer)), index+1, 1, candidates...))
				if err != nil {
					return err
				}
				admitted[writer*batches+index] = fmt.Sprintf("%s", batch.Items)
			}
			return nil
		})
	}
	err := racing.Wait()
	if slices.Sort(admitted); err != nil || len(slices.Compact(admitted)) != writers*batches {
		t.Errorf("got %v and the error %v", admitted, err)
	}
}

func TestAGapInTheLogIsRefused(t *testing.T) {
	s := newStore(t)
	r := open(s)
	for key := range jobs.Key(3) {
		checkAdmits(t, r, propose("a", int(key)+1, 1, []jobs.Key{key}), fmt.Sprintf("[[%d]] with 0 duplicates", key))
	}
	if err := os.Remove(filepath.FromSlash(s.Locate(r.entryKey(2)))); err != nil {
		t.Fatal(err)
	}
	if err := open(s).refresh(t.Context(), s); !errors.Is(err, orders.ErrDamaged) {
		t.Errorf("got the error %v", err)
	}
}

// A planOf has a uniqueness of its own.
type planOf struct {
	ApplicantPlan
	uniqueness string
}

func (p planOf) Shape() jobs.Shape { return jobs.Shape{Uniqueness: p.uniqueness} }

func TestTheFirstOrderFixesWhatIsUnique(t *testing.T) {
	s := newStore(t)
	for _, c := range []struct{ unique, refusal string }{
		{"red/cards", ""},
		{"red/lines", "keeps numbers red/cards unique"},
		{"blue/cards", "registry hall holds red, and this order is for blue; a registry holds one game"},
		{"red/cards", ""},
	} {
		a := applicant(t, hallOrder("a", 1))
		a.Plan = planOf{a.Plan, c.unique}
		_, err := NewPool(s, s).Join(t.Context(), s, a)
		if c.refusal == "" {
			must(t, err)
		} else if wantWords(t, err, c.refusal); !errors.Is(err, ErrMismatch) {
			t.Errorf("%s: got the error %v, want a mismatch", c.unique, err)
		}
	}
}

func BenchmarkKeySet(b *testing.B) {
	const count = 6_000_000 // The cards of a million series.
	b.Run("keySet", func(b *testing.B) {
		for b.Loop() {
			var set keySet
			for random, i := engine.Seed("keys").Rand(""), 0; i < count; i++ {
				set.add(jobs.Key(random.Uint64()))
			}
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			set := map[jobs.Key]struct{}{}
			for random, i := engine.Seed("keys").Rand(""), 0; i < count; i++ {
				set[jobs.Key(random.Uint64())] = struct{}{}
			}
		}
	})
}
