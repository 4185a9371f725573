package collector

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// How many files may be on their way at once, however small. One order gets only
// a part, so that a huge one delays no other.
const (
	collectorTransfers = 256
	orderTransfers     = 128
)

// A transferLimit bounds the connections and open files of one order.
type transferLimit struct{ order, collector *semaphore.Weighted }

func newTransferLimit(collector *semaphore.Weighted) transferLimit {
	return transferLimit{semaphore.NewWeighted(orderTransfers), collector}
}

// do runs a step that moves one file at a time. It must not wait for memory.
func (t transferLimit) do(ctx context.Context, step func() error) error {
	if err := t.order.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.order.Release(1)
	if err := t.collector.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.collector.Release(1)
	return step()
}
