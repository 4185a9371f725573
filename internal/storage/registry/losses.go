package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

// scannedKey exists once every order that was stored before receipts has one.
const scannedKey store.Key = receiptsFolder + "/_scanned"

func isScanned(ctx context.Context, s store.Store) (bool, error) {
	_, err := s.Read(ctx, scannedKey)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// refresh reads what is new in the log, and refuses a log that lacks a batch
// which was issued. If it has to scan the orders, it reads them from scanStore.
func (r *Registry) refresh(ctx context.Context, scanStore store.Store) error {
	call := r.refreshCalls.Add(1)
	if err := r.writer.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.writer.Release(1)
	// One look does for all who were waiting when it began.
	if call <= r.refreshedFor {
		return nil
	}
	waiting := r.refreshCalls.Load()
	err := r.compareWithStorage(ctx, scanStore)
	if err == nil {
		r.refreshedFor = waiting
	}
	return err
}

func (r *Registry) compareWithStorage(ctx context.Context, scanStore store.Store) error {
	if r.name == "" {
		return r.loadNew(ctx)
	}
	scanned, err := isScanned(ctx, r.store)
	if err != nil {
		return err
	}
	issued, err := r.readReceiptsAndLog(ctx)
	if err == nil && (!scanned || r.hasOrderWithoutReceipt(issued)) {
		if err = r.writeOldReceipts(ctx, scanStore, issued, scanned); err == nil {
			issued, err = r.readReceiptsAndLog(ctx)
		}
	}
	if err != nil {
		return err
	}
	if lost := r.lost(issued); len(lost) > 0 {
		what := lost[0].String()
		if len(lost) > 1 {
			what += fmt.Sprintf(", with %d more,", len(lost)-1)
		}
		return r.lacks(fmt.Sprintf("the entry for %s in %s", what, r.store.Locate(r.folder)))
	}
	return r.writeReceipts(ctx, r.logged, issued)
}

// readReceiptsAndLog reads the log second, or a batch that another collector admits
// in between would seem lost.
func (r *Registry) readReceiptsAndLog(ctx context.Context) (lastBatches, error) {
	issued, err := r.readReceipts(ctx)
	if err != nil {
		return nil, err
	}
	return issued, r.loadNew(ctx)
}

// hasOrderWithoutReceipt reports whether a release that writes no receipts has used
// the registry. Later ones write a receipt for batch 0 before they admit anything.
func (r *Registry) hasOrderWithoutReceipt(issued lastBatches) bool {
	for owner := range r.logged {
		if _, known := issued[owner]; !known {
			return true
		}
	}
	return false
}

// writeOldReceipts writes the receipts that an earlier release left out. The first
// scan of a store writes those of all its registries, so that no other needs a scan.
func (r *Registry) writeOldReceipts(ctx context.Context, scanStore store.Store, issued lastBatches, scanned bool) error {
	found, err := scanOrders(ctx, scanStore)
	if err != nil {
		return err
	}
	evidence, err := r.evidence(ctx, found, issued)
	if err != nil {
		return err
	}
	if err := r.writeReceipts(ctx, evidence, issued); err != nil || scanned {
		return err
	}
	for name := range found.members {
		if err := namedLog(r.store, name).writeReceipts(ctx, found.stored(name), nil); err != nil {
			return err
		}
	}
	return store.CreateIfAbsent(ctx, r.store, scannedKey, nil)
}

// evidence returns the batches that orders' folders and states show to have been issued.
func (r *Registry) evidence(ctx context.Context, found scan, issued lastBatches) (lastBatches, error) {
	evidence := found.stored(r.name)
	owner := r.lastHeading.Owner
	last, logged := r.logged[owner]
	if _, known := issued[owner]; known || !logged || found.names[owner.Order] {
		return evidence, nil
	}
	// The log ends with an order whose folder is gone, but its last state still counts
	// its items. States go by name, so more than two may be those of several orders.
	state, err := orders.LastState(ctx, r.store, owner.Order)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !isUnreadable(err) {
		return nil, err
	}
	if batch, _ := r.Summary(owner, last); state.Number == 2 && state.Done >= batch.First+batch.Count {
		evidence.raise(batchID{owner, last + 1})
	}
	return evidence, nil
}

// lost returns, sorted, the issued batches that have no entry.
func (r *Registry) lost(issued lastBatches) (lost []batchID) {
	for owner, last := range issued {
		for index := 1; index <= last; index++ {
			if id := (batchID{owner, index}); !r.hasEntry(id) {
				lost = append(lost, id)
			}
		}
	}
	slices.SortFunc(lost, batchID.compare)
	return lost
}

func (r *Registry) hasEntry(id batchID) bool {
	_, admitted := r.find(id)
	return admitted || r.givenUp[id]
}
