package collector

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/queue"
)

const monitorPeriod = time.Second

var (
	errNoWorkers = errors.New("jobs are waiting and no worker takes them; start a worker")
	errNoResults = errors.New("no job has ended for over a minute; unless they take that long, check that the workers run")
)

// A queueMonitor keeps the gauges current, and notices when no worker is at work.
type queueMonitor struct {
	conn     *queue.Conn
	metrics  *metrics
	embedded bool
	runners  *runnerSet

	// sawResult is set by every result, and cleared once a period.
	sawResult atomic.Bool
	// blocker is set while NATS delivers nothing, or jobs wait and no worker does them.
	blocker sharedError
	// backlog is as of the last period.
	backlog atomic.Pointer[queue.Backlog]
}

// run returns when ctx ends, or when the streams have to be made again.
func (m *queueMonitor) run(ctx context.Context) error {
	for since := time.Now(); backoff.Sleep(ctx, monitorPeriod); {
		if err := m.conn.CheckStreams(ctx); err != nil {
			return err
		}
		backlog, err := m.conn.Backlog(ctx)
		if m.sawResult.Swap(false) || err != nil || backlog.Waiting+backlog.Taken == 0 {
			since = time.Now()
		}
		m.blocker.set(cmp.Or(m.conn.Healthy(), m.diagnose(backlog, time.Since(since))))
		m.backlog.Store(&backlog)
		m.metrics.jobsWaiting.Set(float64(backlog.Waiting))
		m.countOrders()
	}
	return ctx.Err()
}

func (m *queueMonitor) countOrders() {
	started, queued := m.runners.allStarted()
	heldUp, longestStall := 0, time.Duration(0)
	for _, r := range started {
		if r.blocker() != nil {
			heldUp++
		}
		if advanced := r.lastAdvance(); !advanced.IsZero() {
			longestStall = max(longestStall, time.Since(advanced))
		}
	}
	m.metrics.ordersRunning.Set(float64(len(started) + queued))
	m.metrics.ordersQueued.Set(float64(queued))
	m.metrics.ordersHeldUp.Set(float64(heldUp))
	m.metrics.longestStall.Set(longestStall.Seconds())
}

// diagnose says what it means that jobs have brought no result for some time.
func (m *queueMonitor) diagnose(backlog queue.Backlog, silence time.Duration) error {
	switch {
	case backlog.Taken == 0 && silence > 2*monitorPeriod:
		return errNoWorkers
	case silence > time.Minute && !m.embedded:
		// NATS counts the jobs of a dead worker as taken until another asks.
		return errNoResults
	default:
		return nil
	}
}
