package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// A Delivery is a job that a worker has taken. Heartbeats keep it from other
// workers until Done or Return is called. If that call is lost, NATS delivers
// the job again.
type Delivery struct {
	// ID is zero if the subject names no job, and then Open fails.
	ID wire.JobID

	conn           *Conn
	msg            *nats.Msg
	payload        payload
	idErr          error
	stopHeartbeats func()
}

func (c *Conn) deliver(msg *nats.Msg, ackWait time.Duration) *Delivery {
	d := &Delivery{conn: c, msg: msg, payload: c.payloadOf(msg.Header, msg.Data)}
	d.ID, d.idErr = jobOf(msg.Subject, jobPrefix+"*.")
	// If they are lost, the job runs twice, which is safe.
	d.stopHeartbeats = repeat(ackWait/4, func() { _ = msg.InProgress() })
	return d
}

// repeat calls do once a period, in the background, until stop returns.
func repeat(period time.Duration, do func()) (stop func()) {
	stopped := make(chan struct{})
	var repeating sync.WaitGroup
	repeating.Go(func() {
		for ticks := time.Tick(period); ; {
			select {
			case <-ticks:
				do()
			case <-stopped:
				return
			}
		}
	})
	return func() {
		close(stopped)
		repeating.Wait()
	}
}

// Size returns how many bytes Open would read.
func (d *Delivery) Size(ctx context.Context) (int, error) {
	return d.payload.size(ctx)
}

// Open returns the job. Its errors may match [ErrMalformed], [ErrNewer] or
// [ErrInterrupted].
func (d *Delivery) Open(ctx context.Context) (wire.Job, error) {
	// A later release may name its jobs differently, so the version comes first.
	job, err := open(ctx, d.payload, wire.DecodeJob)
	if err == nil {
		err = d.idErr
	}
	return job, err
}

// Done removes the job from the queue.
func (d *Delivery) Done(ctx context.Context) {
	d.stopHeartbeats()
	if d.msg.Ack() == nil {
		d.payload.discard(ctx)
	}
}

// Return leaves the job for any worker to take after a delay.
func (d *Delivery) Return(delay time.Duration) {
	d.stopHeartbeats()
	_ = d.msg.NakWithDelay(delay) // If it is lost, AckWait does the same.
}

// Count returns how many times NATS has delivered the job, this time included.
func (d *Delivery) Count() int {
	meta, err := d.msg.Metadata()
	if err != nil {
		return 1
	}
	return int(meta.NumDelivered)
}

// A History is what workers know of a job that did not succeed at first. NATS's
// own count of deliveries will not do, as it includes workers that declined.
type History struct {
	// Retries counts the times that a worker has started it again.
	Retries int `json:"retries"`
	// Cause is the last error, and empty if the worker did not live to give one.
	Cause string `json:"cause,omitempty"`
}

// History returns the job's history. A first delivery has none, and neither
// has a message that names no job.
func (d *Delivery) History(ctx context.Context) (History, error) {
	var history History
	if d.Count() == 1 || d.ID == (wire.JobID{}) {
		return history, nil
	}
	bucket, key, err := d.historyKey(ctx)
	if err != nil {
		return history, err
	}
	entry, err := bucket.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return history, nil
	}
	if err != nil {
		return history, err
	}
	err = json.Unmarshal(entry.Value(), &history)
	return history, err
}

// Record replaces the job's history.
func (d *Delivery) Record(ctx context.Context, history History) error {
	bucket, key, err := d.historyKey(ctx)
	if err != nil {
		return err
	}
	value, err := json.Marshal(history)
	if err != nil {
		return err
	}
	return explainFull(errorOf(bucket.Put(ctx, key, value)))
}

// historyKey names the message and not the job, so a retried order starts afresh.
func (d *Delivery) historyKey(ctx context.Context) (jetstream.KeyValue, string, error) {
	meta, err := d.msg.Metadata()
	if err != nil {
		return nil, "", err
	}
	bucket, err := d.conn.attempts.get(ctx, attemptBucket, d.conn.js.KeyValue)
	return bucket, fmt.Sprintf("%s.%d-%d", d.ID.Order, meta.Sequence.Stream, meta.Timestamp.UnixNano()), err
}
