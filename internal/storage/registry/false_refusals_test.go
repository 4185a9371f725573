package registry

import (
	"context"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/tirada/tirada/internal/storage/store"
)

// An overlookingStore leaves a file out of one listing, as a file system may if that
// file is created while its folder is read.
type overlookingStore struct {
	store.Store
	overlooks store.Key
	done      atomic.Bool
}

func (s *overlookingStore) List(ctx context.Context, folder store.Key) ([]store.Entry, error) {
	entries, err := s.Store.List(ctx, folder)
	return slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Key == s.overlooks && !s.done.Swap(true) }), err
}

func TestAnEntryThatOneListingOverlooksIsNotLost(t *testing.T) {
	s := newShop(t)
	must(t, s.place(hallOrder("a", 3)))
	overlooking := &overlookingStore{Store: s.store.Store, overlooks: store.Key(entryPath(2))}
	s.store.Store = overlooking
	if faults := s.check().Faults; len(faults) > 0 {
		t.Errorf("the check finds %v", faults)
	}

	overlooking.done.Store(false)
	s.restart()
	_, release, err := s.pool.Open(t.Context(), "hall", Owner{"b", "0123456789abcdef"})
	must(t, err)
	release(false)
}

func TestTheStateOfALaterOrderOfTheSameNameProvesNoLoss(t *testing.T) {
	s := newShop(t)
	s.placeAsReleased(hallOrder("weekly", 1))
	s.remove("weekly", "_states/weekly")
	s.placeAsReleased(hallOrder("weekly", 2))
	s.moveAway("weekly")
	s.wantSound(s.check())
}

func TestACopyOfAReceiptProvesNoLoss(t *testing.T) {
	s := newShop(t)
	order := hallOrder("a", 1)
	must(t, s.place(order))
	owner, _ := OwnerOf(order)
	for _, name := range []string{"a." + string(owner.Fingerprint) + " - Copy.000001", "Copy of a." + string(owner.Fingerprint) + ".000001"} {
		must(t, os.WriteFile(s.store.Locate(store.Key("_receipts/hall/"+name)), nil, 0o600))
	}
	s.wantSound(s.check())
}
