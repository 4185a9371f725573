package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// Enqueue adds a job to a lane, unless it is waiting or running there already.
func (c *Conn) Enqueue(ctx context.Context, lane Lane, id wire.JobID, job wire.Job) error {
	body, err := job.Encode()
	var p payload
	if err == nil {
		p, err = c.newPayload(ctx, id.Order, body)
	}
	if err == nil {
		err = c.publish(ctx, jobPrefix+string(lane)+"."+id.String(), p)
	}
	if err != nil && !isQueuedAlready(err) {
		return fmt.Errorf("enqueue the job to %s: %w", id.Describe(), err)
	}
	return nil
}

// Outstanding returns the jobs of all orders that NATS holds, or holds results of.
func (c *Conn) Outstanding(ctx context.Context) (map[wire.JobID]bool, error) {
	found := map[wire.JobID]bool{}
	// Jobs come first, since a result is published before its job is removed.
	for _, source := range []struct{ stream, prefix string }{{JobStream, jobPrefix + "*."}, {resultStream, resultPrefix}} {
		subjects, err := c.subjects(ctx, source.stream, source.prefix+">")
		if err != nil {
			return nil, fmt.Errorf("look at the queue: %w", err)
		}
		for _, subject := range subjects {
			if id, err := jobOf(subject, source.prefix); err == nil {
				found[id] = true
			}
		}
	}
	return found, nil
}

// A Backlog counts the jobs of all orders.
type Backlog struct {
	// Waiting jobs have reached no worker yet, and Taken ones are not yet done.
	Waiting, Taken int
}

// Backlog looks at both lanes.
func (c *Conn) Backlog(ctx context.Context) (Backlog, error) {
	var backlog Backlog
	for _, lane := range Lanes {
		consumer, err := c.js.Consumer(ctx, JobStream, string(lane))
		if err != nil {
			return Backlog{}, fmt.Errorf("look at the queue: %w", err)
		}
		info := consumer.CachedInfo()
		backlog.Waiting += int(info.NumPending)
		backlog.Taken += info.NumAckPending
	}
	return backlog, nil
}

// jobOf reads the ID that follows as many tokens of a subject as prefix has.
func jobOf(subject, prefix string) (wire.JobID, error) {
	tokens := strings.SplitN(subject, ".", strings.Count(prefix, ".")+1)
	id, err := wire.ParseJobID(tokens[len(tokens)-1])
	if err != nil {
		return id, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return id, nil
}

// ErrEmpty means that no job came in time.
var ErrEmpty = errors.New("no job is waiting")

// Take waits a moment for one job of a lane. It fetches nothing ahead, since a
// job that sits here is kept from idle workers. The caller must end the
// delivery with [Delivery.Done] or [Delivery.Return].
func (c *Conn) Take(ctx context.Context, lane Lane) (*Delivery, error) {
	consumer, err := c.lanes[lane].get(ctx, string(lane), func(ctx context.Context, name string) (jetstream.Consumer, error) {
		return c.js.Consumer(ctx, JobStream, name)
	})
	if isGone(err) {
		return nil, errors.New("no collector has created the streams yet")
	}
	if err != nil {
		return nil, err
	}
	var delivery *Delivery
	info := consumer.CachedInfo()
	err = c.pull(ctx, info, pullRequest{Batch: 1}, func(msg *nats.Msg) { delivery = c.deliver(msg, info.Config.AckWait) })
	if delivery != nil {
		return delivery, nil
	}
	// Looking the consumer up again notices a wiped server or a new AckWait.
	c.lanes[lane].set(nil)
	return nil, cmp.Or(err, ErrEmpty)
}
