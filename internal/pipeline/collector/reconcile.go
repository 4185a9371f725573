package collector

import (
	"context"
	"time"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

// A look at the queue costs more the longer that is. So the pause between two is a
// multiple of the time that the last one took, within these limits.
const (
	reconcilePauseFactor   = 30
	shortestReconcilePause = time.Second
	longestReconcilePause  = 15 * time.Second
)

// outstandingTimeout lets the list of a long queue cross a slow link.
const outstandingTimeout = 30 * time.Second

// reconcile compares what the orders wait for with what NATS holds, until ctx ends,
// and has the difference put back. It does not matter how that was lost.
func (l *leader) reconcile(ctx context.Context) error {
	var missing map[wire.JobID]bool
	for pause := shortestReconcilePause; backoff.Sleep(ctx, pause); {
		began, awaited := time.Now(), l.results.awaited()
		if pause = shortestReconcilePause; len(awaited) == 0 {
			continue
		}
		looking, cancel := context.WithTimeout(ctx, outstandingTimeout)
		// After an error there is nothing to do, since the lease is what notices an outage.
		if outstanding, err := l.conn.Outstanding(looking); err == nil {
			missing = reportLost(awaited, outstanding, missing)
		}
		cancel()
		pause = min(max(reconcilePauseFactor*time.Since(began), shortestReconcilePause), longestReconcilePause)
	}
	return nil
}

// reportLost tells the inboxes of the jobs that are missing for the second time, and
// returns the rest of the missing. One that is missing once may be on its way in or out.
func reportLost(awaited map[wire.JobID]*inbox, outstanding, missingBefore map[wire.JobID]bool) (missing map[wire.JobID]bool) {
	missing = map[wire.JobID]bool{}
	for id, box := range awaited {
		if outstanding[id] {
			continue
		}
		if missing[id] = true; missingBefore[id] {
			select {
			case box.lost <- struct{}{}:
				delete(missing, id)
			default:
			}
		}
	}
	return missing
}
