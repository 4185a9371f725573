package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// maxReportBytes is several times the size of a true report.
const maxReportBytes = 1 << 10

// ReportWorker tells the collector of a worker, if it happens to be listening. An error
// means that the user may not report, so that trying again would only fill the logs.
func (c *Conn) ReportWorker(report wire.WorkerReport) error {
	if err := c.nats.LastError(); errors.Is(err, nats.ErrPermissionViolation) && strings.Contains(err.Error(), workersSubject) {
		return fmt.Errorf("%w; let the worker's user publish to %s", err, workersSubject)
	}
	data, err := json.Marshal(report)
	if err == nil {
		_ = c.nats.Publish(workersSubject, data) // Another follows soon.
	}
	return err
}

// WorkerReports passes on the reports of workers until ctx ends.
func (c *Conn) WorkerReports(ctx context.Context, receive func(wire.WorkerReport)) error {
	sub, err := c.nats.Subscribe(workersSubject, func(msg *nats.Msg) {
		var report wire.WorkerReport
		if len(msg.Data) <= maxReportBytes && json.Unmarshal(msg.Data, &report) == nil {
			receive(report)
		}
	})
	if err != nil {
		return fmt.Errorf("listen for workers: %w", err)
	}
	defer sub.Unsubscribe() //nolint:errcheck // It fails only if the connection is gone.
	<-ctx.Done()
	return nil
}
