package collector

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// parallelTransfers is how many files of one order are in memory on their way to
// or from storage. The limit is per order, so a huge one delays no other.
const parallelTransfers = 8

// A transferLimit bounds the results and files that one order holds in memory.
type transferLimit struct{ slots *semaphore.Weighted }

func newTransferLimit() transferLimit { return transferLimit{semaphore.NewWeighted(parallelTransfers)} }

// do runs a step that holds a whole file in memory.
func (t transferLimit) do(ctx context.Context, step func() error) error {
	if err := t.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.slots.Release(1)
	return step()
}
