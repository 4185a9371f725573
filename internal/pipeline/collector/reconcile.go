package collector

import (
	"context"
	"time"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

const reconcilePeriod = time.Second

// reconcile compares what the order waits for with what NATS holds, until ctx
// ends, and has the difference put back. It does not matter how that was lost.
func (f *fulfilment) reconcile(ctx context.Context) {
	var suspects map[wire.JobID]bool
	for backoff.Sleep(ctx, reconcilePeriod) {
		if f.offerInputs(ctx) != nil {
			continue
		}
		awaited := f.term.mail.awaited(f.order.Name)
		outstanding, err := f.term.conn.Outstanding(ctx, f.order.Name)
		if err != nil {
			continue // The lease is what notices an outage.
		}
		// A job that is missing once may just be on its way in or out.
		missing := map[wire.JobID]bool{}
		for id, box := range awaited {
			if outstanding[id] {
				continue
			}
			if missing[id] = true; suspects[id] {
				select {
				case box.lost <- struct{}{}:
					delete(missing, id)
				default:
				}
			}
		}
		suspects = missing
	}
}

func (f *fulfilment) offerInputs(ctx context.Context) error {
	return f.insist(ctx, wire.JobID{}, func() error { return f.term.conn.OfferInputs(ctx, f.order, f.inputs) })
}
