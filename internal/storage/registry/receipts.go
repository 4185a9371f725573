package registry

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

const receiptsFolder = "_receipts"

// lastBatches has the index of each order's highest batch. An order's batches are
// admitted in order, so it stands for all the lower ones too.
type lastBatches map[Owner]int

func (b lastBatches) raise(id batchID) { b[id.Owner] = max(b[id.Owner], id.index) }

func (b lastBatches) total() (batches int) {
	for _, last := range b {
		batches += last
	}
	return batches
}

// A receipt is an empty file whose name says that a batch was admitted. It lies
// outside the registry's folder, to outlast that folder's loss or its return to an
// older backup.
func (l log) receiptKey(id batchID) store.Key {
	return store.Key(fmt.Sprintf("%s/%s/%s.%s.%06d", receiptsFolder, l.name, id.Order, id.Fingerprint, id.index))
}

// receiptName is strict, since the copy that a desktop makes of a receipt would
// pass for another order, all of whose batches are lost.
var receiptName = regexp.MustCompile(`^([\w-]+)\.([0-9a-f]{16})\.(\d{6})$`)

func (l log) readReceipts(ctx context.Context) (lastBatches, error) {
	files, err := l.store.List(ctx, store.Key(receiptsFolder+"/"+l.name))
	issued := lastBatches{}
	for _, file := range files {
		match := receiptName.FindStringSubmatch(path.Base(string(file.Key)))
		if match == nil {
			continue
		}
		if index, err := strconv.Atoi(match[3]); err == nil && index <= jobs.MaxBatches {
			issued.raise(batchID{Owner{jobs.Name(match[1]), orders.Fingerprint(match[2])}, index})
		}
	}
	return issued, err
}

// WriteReceipt records that a batch was admitted. It must come before the batch's
// files, so that no item is issued without it.
func (r *Registry) WriteReceipt(ctx context.Context, owner Owner, index int) error {
	if r.name == "" {
		return nil
	}
	return store.CreateIfAbsent(ctx, r.store, r.receiptKey(batchID{owner, index}), nil)
}

// writeReceipts writes one for each of the batches that have does not cover.
func (l log) writeReceipts(ctx context.Context, batches, have lastBatches) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	for owner, last := range batches {
		if last > have[owner] {
			group.Go(func() error { return store.CreateIfAbsent(ctx, l.store, l.receiptKey(batchID{owner, last}), nil) })
		}
	}
	return group.Wait()
}
