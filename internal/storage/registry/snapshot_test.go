package registry

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// snapshotShop has an order whose entries fill two snapshots and leave a few over.
func snapshotShop(t *testing.T) (_ *shop, snapshots []string) {
	s, order := newShop(t), hallOrder("a", 2*snapshotFiles+3)
	must(t, s.place(order))
	must(t, s.reopen().WriteSnapshots(t.Context()))
	snapshots, err := filepath.Glob(s.store.Locate("_registries/hall/snapshots/*"))
	if err != nil || len(snapshots) != 2 {
		t.Fatalf("got the snapshots %q and the error %v", snapshots, err)
	}
	return s, snapshots
}

// reopen loads the registry as a new collector does.
func (s *shop) reopen() *Registry {
	s.t.Helper()
	s.restart()
	r, release, err := s.pool.refreshed(s.t.Context(), namedLog(s.store, "hall"))
	must(s.t, err)
	release(true)
	return r
}

func (s *shop) wantOpensIn(fewest, most int64) *Registry {
	s.t.Helper()
	before := s.store.calls.Load()
	r := s.reopen()
	if calls := s.store.calls.Load() - before; calls < fewest || calls > most || r.taken.len() != len(s.issued) {
		s.t.Errorf("it took %d calls to load %d keys, want %d to %d for %d", calls, r.taken.len(), fewest, most, len(s.issued))
	}
	return r
}

func TestARegistryOpensFromItsSnapshotsOrWithoutThem(t *testing.T) {
	t.Parallel()
	s, snapshots := snapshotShop(t)
	owner, _ := OwnerOf(hallOrder("a", 2*snapshotFiles+3))
	if batch, err := readBatch(t, s.wantOpensIn(5, 10), owner, 2); err != nil || describe(batch) != "[2 3]+0" {
		t.Errorf("got the batch %s and the error %v", describe(batch), err)
	}
	if faults := s.check().Faults; len(faults) > 0 {
		t.Errorf("got the faults %v", faults)
	}

	must(t, os.WriteFile(snapshots[0], []byte("damaged"), 0o600))
	s.wantOpensIn(snapshotFiles, 2*snapshotFiles)
	wantWords(t, s.check().Faults, snapshots[0], "delete it")

	must(t, os.Remove(snapshots[0]))
	must(t, s.reopen().WriteSnapshots(t.Context()))
	s.wantOpensIn(5, 10)
}

func TestASnapshotHidesNeitherALossNorARebuild(t *testing.T) {
	t.Parallel()
	s, _ := snapshotShop(t)
	s.remove(entryPath(7))
	s.restart()
	s.wantRefusal("000000007.entry")

	// The new entry has the size of the old one, and other items.
	owner, _ := OwnerOf(hallOrder("a", 2*snapshotFiles+3))
	lost := Propose(owner, jobs.Batch{Index: 7, First: 13, Count: 2})
	lost.Add([]jobs.Item{jobs.Item("98"), jobs.Item("99")}, [][]jobs.Key{{9998}, {9999}})
	lost.choose(new(keySet), new(keyTable))
	must(t, namedLog(s.store, "hall").create(t.Context(), 7, entryOf(newAdmission(lost.owner, lost.batch, lost.chosen))))
	if r := s.reopen(); !r.taken.has(9999) || r.taken.has(13) {
		t.Error("the registry was opened from a snapshot of the old entry")
	}
}

func TestTheRecordsOfNumbersHaveSnapshotsToo(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	l := namedLog(s.store, "hall")
	written := &numbersLog{log: l}
	for i := range snapshotFiles + 1 {
		_, err := written.add(t.Context(), []reservation{{Numbering: orders.Numbering{Serials: orders.Span{First: i, Count: 1}}}})
		must(t, err)
	}
	must(t, l.eachSnapshot(t.Context(), false, func(key store.Key, data []byte) error { return s.store.Create(t.Context(), key, data) }))
	before := s.store.calls.Load()
	read, err := l.readNumbersLog(t.Context())
	if calls := s.store.calls.Load() - before; err != nil || calls != 3 || !slices.Equal(read.reservations, written.reservations) {
		t.Errorf("got %d records in %d calls, and the error %v", len(read.reservations), calls, err)
	}
}
