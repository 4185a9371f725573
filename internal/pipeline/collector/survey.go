package collector

import (
	"context"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/backoff"
)

const surveyPeriod = time.Second

// survey keeps the gauges current and notices when there are no workers. It ends
// the term if the streams have to be made again.
func (t *term) survey(ctx context.Context) error {
	for since := time.Now(); backoff.Sleep(ctx, surveyPeriod); {
		if err := t.conn.Dismantled(ctx); err != nil {
			return err
		}
		backlog, err := t.conn.Backlog(ctx)
		if t.heard.Swap(false) || err != nil || backlog.Waiting+backlog.Taken == 0 {
			since = time.Now()
		}
		switch silence := time.Since(since); {
		case backlog.Taken == 0 && silence > 2*surveyPeriod:
			t.unattended.note(struct{}{}, "jobs are waiting and no worker takes them; start a worker")
		case silence > time.Minute && !t.cfg.Embedded:
			// NATS counts the jobs of a dead worker as taken until another asks.
			t.unattended.note(struct{}{}, "no job has ended for over a minute; unless they take that long, check that the workers run")
		default:
			t.unattended.clear(struct{}{})
		}

		runs := t.running()
		t.metrics.jobsWaiting.Set(float64(backlog.Waiting))
		t.metrics.ordersRunning.Set(float64(len(runs)))
		t.metrics.ordersHeldUp.Set(float64(len(slices.DeleteFunc(runs, func(r *run) bool { return r.hitch() == "" }))))
	}
	return ctx.Err()
}
