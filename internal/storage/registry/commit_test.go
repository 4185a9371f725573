package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// A memoryStore makes thousands of histories quick, and lets a test break a call.
type memoryStore struct {
	store.Store
	mu    sync.Mutex
	files map[store.Key][]byte
	// fault, if set, is asked before and after each call, whose error it becomes.
	fault func() error
}

func newMemoryStore() *memoryStore {
	return &memoryStore{files: map[store.Key][]byte{}, fault: func() error { return nil }}
}

func (s *memoryStore) Locate(key store.Key) string { return string(key) }

func (s *memoryStore) Create(_ context.Context, key store.Key, data []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.fault(); err != nil {
		return err
	}
	if _, exists := s.files[key]; exists {
		return fs.ErrExist
	}
	s.files[key] = data
	return s.fault()
}

func (s *memoryStore) Read(_ context.Context, key store.Key) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.fault(); err != nil {
		return nil, err
	}
	if data, exists := s.files[key]; exists {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func (s *memoryStore) List(_ context.Context, folder store.Key) (entries []store.Entry, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(s.files)) {
		if path.Dir(string(key)) == string(folder) {
			entries = append(entries, store.Entry{Key: key})
		}
	}
	return entries, nil
}

// A workload is some orders whose candidates, of two keys each, often clash.
type workload struct {
	seed            engine.Seed
	orders, batches int
}

const workloadBatch = 3

func (w workload) ids() (ids []batchID) {
	for order := range w.orders {
		for index := range w.batches {
			ids = append(ids, batchID{Owner{Order: jobs.Name(rune('a' + order))}, index + 1})
		}
	}
	return ids
}

func (w workload) candidates(id batchID, topUp int) [][]jobs.Key {
	random, keys := w.seed.Rand(string(id.Order), id.index, topUp), make([][]jobs.Key, workloadBatch+1)
	spread := 6 * workloadBatch * w.orders * w.batches
	for i := range keys {
		first := random.IntN(spread)
		keys[i] = []jobs.Key{jobs.Key(first), jobs.Key((first + 1 + random.IntN(spread-1)) % spread)}
	}
	return keys
}

func describe(batch jobs.Batch) string { return fmt.Sprintf("%s+%d", batch.Items, batch.Duplicates) }

// oneAtATime is the plain method, and shares no code with a registry.
func (w workload) oneAtATime(sequence []batchID) map[batchID]string {
	taken, batches := map[jobs.Key]bool{}, map[batchID]string{}
	for _, id := range sequence {
		var batch jobs.Batch
		for topUp := 0; len(batch.Items) < workloadBatch; topUp++ {
			for _, keys := range w.candidates(id, topUp) {
				switch {
				case len(batch.Items) == workloadBatch:
				case taken[keys[0]] || taken[keys[1]]:
					batch.Duplicates++
				default:
					taken[keys[0]], taken[keys[1]] = true, true
					batch.Items = append(batch.Items, fmt.Append(nil, keys))
				}
			}
		}
		batches[id] = describe(batch)
	}
	return batches
}

// An outcome is a batch as some collector was told it.
type outcome struct {
	id    batchID
	batch string
}

// verify compares the log and what collectors were told with committing the same
// batches, in the log's order, one at a time. It counts the entries of several batches.
func (w workload) verify(s store.Store, told []outcome) (groups int, _ error) {
	var sequence []batchID
	l, last := open(s).log, lastBatches{}
	numbers, err := l.numbers(context.Background())
	err = errors.Join(err, l.entries().readEach(context.Background(), numbers, l.decoding(func(number int, e entry) error {
		groups += min(len(e.admissions)-1, 1)
		for _, a := range e.admissions {
			if last[a.Owner]++; a.Batch.Index != last[a.Owner] {
				return fmt.Errorf("%s is out of turn", a.id())
			}
			sequence, told = append(sequence, a.id()), append(told, outcome{a.id(), describe(a.Batch)})
		}
		if total := max(e.total, number); total != len(sequence) {
			return fmt.Errorf("entry %d counts %d batches and not %d", number, total, len(sequence))
		}
		return nil
	})))
	if err != nil || len(sequence) != len(w.ids()) {
		return 0, fmt.Errorf("the log has %d of %d batches: %w", len(sequence), len(w.ids()), err)
	}
	want := w.oneAtATime(sequence)
	for _, got := range told {
		if got.batch != want[got.id] {
			return 0, fmt.Errorf("%s is %s, and one at a time %s", got.id, got.batch, want[got.id])
		}
	}
	return groups, nil
}

// A steppedCollector does one step at a time, so that a seed fixes a whole history.
type steppedCollector struct {
	registry *Registry
	// idle has the batches whose next candidates are still with a worker.
	idle      []batchID
	proposals map[batchID]*Proposal
	topUps    map[batchID]int
	waiters   []*waiter
}

func (w workload) start(s store.Store) *steppedCollector {
	return &steppedCollector{registry: open(s), idle: w.ids(), proposals: map[batchID]*Proposal{}, topUps: map[batchID]int{}}
}

func (c *steppedCollector) receive(w workload, i int) {
	id := c.idle[i]
	c.idle = slices.Delete(c.idle, i, i+1)
	if c.proposals[id] == nil {
		c.proposals[id] = Propose(id.Owner, jobs.Batch{Index: id.index, Count: workloadBatch})
	}
	offer(c.proposals[id], w.candidates(id, c.topUps[id])...)
	c.topUps[id]++
	c.waiters = append(c.waiters, c.registry.waiting.add(c.proposals[id]))
}

// commit does nothing unless the waiting list offers a turn.
func (c *steppedCollector) commit(ctx context.Context) (told []outcome, err error) {
	select {
	case <-c.registry.waiting.turn:
		err = c.registry.commit(ctx)
		c.registry.waiting.endTurn(err != nil)
	default:
	}
	c.waiters = slices.DeleteFunc(c.waiters, func(w *waiter) bool {
		if len(w.settled) == 0 {
			return false
		}
		if batch := <-w.settled; batch.Count > 0 {
			told = append(told, outcome{w.id(), describe(batch)})
		} else {
			c.idle = append(c.idle, w.id())
		}
		return true
	})
	return told, err
}

func TestGroupCommitGivesTheBatchesOfCommittingOneAtATime(t *testing.T) {
	var groups, crashes int
	rapid.Check(t, func(rt *rapid.T) {
		w := workload{engine.Seed(fmt.Sprint(rapid.Uint64().Draw(rt, "seed"))), rapid.IntRange(1, 3).Draw(rt, "orders"), rapid.IntRange(1, 8).Draw(rt, "batches")}
		random, s := w.seed.Rand("history"), newMemoryStore()
		collectors := make([]*steppedCollector, rapid.IntRange(1, 4).Draw(rt, "collectors"))
		for i := range collectors {
			collectors[i] = w.start(s)
		}
		// Any call may be the last of its process, before or after it takes effect. If the
		// process lives on, it meets its own write, as a retry does whose reply was lost.
		faultsLeft := rapid.IntRange(0, 12).Draw(rt, "faults")
		s.fault = func() error {
			if faultsLeft == 0 || random.IntN(6) > 0 {
				return nil
			}
			faultsLeft--
			return errKilled
		}
		var told []outcome
		for step := 0; slices.ContainsFunc(collectors, func(c *steppedCollector) bool { return len(c.idle)+len(c.waiters) > 0 }); step++ {
			if step > 1e5 {
				rt.Fatal("the collectors are stuck")
			}
			i := random.IntN(len(collectors))
			if c := collectors[i]; len(c.idle) > 0 && random.IntN(4) > 0 {
				c.receive(w, random.IntN(len(c.idle)))
				continue
			}
			collectors[i].registry.writeTime = time.Duration(random.IntN(4)) * maxSingleBacklog / 2
			settled, err := collectors[i].commit(t.Context())
			told = append(told, settled...)
			switch {
			case err != nil && !errors.Is(err, errKilled):
				rt.Fatal(err)
			case err != nil && random.IntN(2) == 0:
				crashes++
				collectors[i] = w.start(s)
				_ = collectors[i].registry.loadNew(t.Context()) // If it is cut short, commits catch up.
			}
		}
		faultsLeft = 0
		found, err := w.verify(s, told)
		if groups += found; err != nil {
			rt.Fatal(err)
		}
	})
	if groups == 0 || crashes == 0 {
		t.Errorf("the histories had %d groups and %d crashes", groups, crashes)
	}
}

// admitAll has a goroutine for each batch, as a collector does.
func (w workload) admitAll(ctx context.Context, r *Registry) ([]outcome, error) {
	ids := w.ids()
	told := make([]outcome, len(ids))
	var admitting errgroup.Group
	for i, id := range ids {
		admitting.Go(func() error {
			p := Propose(id.Owner, jobs.Batch{Index: id.index, Count: workloadBatch})
			for topUp := 0; ; topUp++ {
				offer(p, w.candidates(id, topUp)...)
				if batch, full, err := r.Admit(ctx, p); full || err != nil {
					told[i] = outcome{id, describe(batch)}
					return err
				}
			}
		})
	}
	return told, admitting.Wait()
}

func TestCollectorsThatCommitGroupsAtOnceAgree(t *testing.T) {
	w, s := workload{"racing", 3, 40}, newStore(t)
	told := make([][]outcome, 3)
	var racing errgroup.Group
	for i := range told {
		racing.Go(func() (err error) {
			told[i], err = w.admitAll(t.Context(), open(s))
			return err
		})
	}
	must(t, racing.Wait())
	_, err := w.verify(s, slices.Concat(told...))
	must(t, err)
}

func TestTheComparisonRejectsABatchThatIgnoresItsGroup(t *testing.T) {
	w, s := workload{"planted", 1, 8}, newMemoryStore()
	var e entry
	for _, id := range w.ids() {
		p := Propose(id.Owner, jobs.Batch{Index: id.index, Count: workloadBatch})
		offer(p, slices.Concat(w.candidates(id, 0), w.candidates(id, 1))...)
		p.choose(new(keySet), new(keyTable))
		e.admissions, e.total = append(e.admissions, newAdmission(id.Owner, p.batch, p.chosen)), e.total+1
	}
	must(t, open(s).create(t.Context(), 1, e))
	if _, err := w.verify(s, nil); err == nil || !strings.Contains(err.Error(), "one at a time") {
		t.Errorf("got the error %v", err)
	}
}

func TestAnEntryTakesOrdersInTurnUpToItsSize(t *testing.T) {
	r := open(newMemoryStore())
	for _, id := range (workload{orders: 2, batches: 5}).ids() {
		p := Propose(id.Owner, jobs.Batch{Index: id.index, Count: 1})
		p.Add([]jobs.Item{make(jobs.Item, maxGroupBytes/4)}, make([][]jobs.Key, 1))
		r.waiting.add(p)
	}
	var got []string
	for _, a := range r.chooseGroup(r.waiting.beginTurn(), maxGroupBytes).admissions {
		got = append(got, fmt.Sprint(a.Order, a.Batch.Index))
	}
	if want := []string{"a1", "b1", "a2", "b2"}; !slices.Equal(got, want) {
		t.Errorf("the entry holds %s, want %s", got, want)
	}
}

func TestAWaiterThatGivesUpLeavesItsTurnToTheOthers(t *testing.T) {
	r := open(newStore(t))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for range 20 {
		if _, _, err := r.Admit(ctx, propose("gone", 1, 1, []jobs.Key{1})); !errors.Is(err, context.Canceled) {
			t.Fatalf("got the error %v", err)
		}
	}
	checkAdmits(t, r, propose("a", 1, 1, []jobs.Key{1}), "[[1]] with 0 duplicates")
}
