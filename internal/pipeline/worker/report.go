package worker

import (
	"context"
	"crypto/rand"
	"os"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

// report tells the collector of this worker until ctx ends.
func (w *worker) report(ctx context.Context) {
	host, _ := os.Hostname() // The ID names a worker without it.
	report := wire.WorkerReport{ID: rand.Text()[:8], Host: host, Version: w.Version, Slots: w.Concurrency}
	for again := true; again; again = backoff.Sleep(ctx, wire.ReportPeriod) {
		report.Busy = int(w.busy.Load())
		if err := w.conn.ReportWorker(report); err != nil {
			zerolog.Ctx(ctx).Warn().Err(err).Msg("this worker takes jobs, but the console will not list it")
			return
		}
	}
}
