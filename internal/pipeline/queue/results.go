package queue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

// Report sends a job's result to the collector.
func (c *Conn) Report(ctx context.Context, id wire.JobID, result wire.Result) error {
	p, err := c.newResultPayload(ctx, id.Order, result)
	if err == nil {
		err = c.publish(ctx, resultPrefix+id.String(), p)
	}
	if err != nil {
		return fmt.Errorf("report on the job to %s: %w", id.Describe(), err)
	}
	return nil
}

// maxResultsAhead is how many results one request asks for.
const maxResultsAhead = 64

// Results calls receive with each result, one at a time, until ctx ends or the
// stream does. A result counts as delivered at once: if the collector dies with
// it, the job is simply run again. While NATS refuses to deliver, [Conn.Healthy] says so.
func (c *Conn) Results(ctx context.Context, receive func(IncomingResult)) error {
	defer c.refusals.note(resultConsumer, nil)
	log := zerolog.Ctx(ctx)
	sampled := log.Sample(&zerolog.BurstSampler{Burst: 1, Period: 10 * time.Second})
	for {
		err := c.pullResults(ctx, func(msg *nats.Msg) {
			if id, err := jobOf(msg.Subject, resultPrefix); err != nil {
				log.Warn().Err(err).Msg("dropped a result")
			} else {
				receive(IncomingResult{id, c.payloadOf(msg.Header, msg.Data)})
			}
			_ = msg.Ack() // If it is lost, the result comes twice and is known by its job.
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if isGone(err) {
			return fmt.Errorf("read results: %w", err)
		}
		sampled.Warn().Err(err).Msg("cannot read results; trying again")
		backoff.Sleep(ctx, backoff.Delay(3))
	}
}

// pullResults returns at the first fault, after which the consumer's limits are
// worth reading again.
func (c *Conn) pullResults(ctx context.Context, receive func(*nats.Msg)) error {
	consumer, err := c.js.Consumer(ctx, resultStream, resultConsumer)
	for err == nil {
		// There is room for the largest inline result, with its subject and headers.
		request := pullRequest{Batch: maxResultsAhead, MaxBytes: max(c.down.limit(), maxInline+maxChunk)}
		if err = c.pull(ctx, consumer.CachedInfo(), request, receive); errors.Is(err, errPullTooSmall) {
			err = c.pull(ctx, consumer.CachedInfo(), pullRequest{Batch: 1}, receive)
		}
	}
	return err
}
