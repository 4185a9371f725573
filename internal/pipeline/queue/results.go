package queue

import (
	"context"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// Report sends a job's result to the collector.
func (c *Conn) Report(ctx context.Context, id wire.JobID, result wire.Result) error {
	body, err := result.Encode()
	if err == nil {
		err = c.publish(ctx, resultPrefix+id.String(), id.Order, body)
	}
	if err != nil {
		return fmt.Errorf("report on the job to %s: %w", id.Describe(), err)
	}
	return nil
}

// Results calls receive with each result, one at a time, until ctx ends or the
// stream does. A result counts as delivered at once: if the collector dies with
// it, the job is simply run again.
func (c *Conn) Results(ctx context.Context, receive func(IncomingResult)) error {
	consumer, err := c.js.Consumer(ctx, resultStream, resultConsumer)
	if err != nil {
		return fmt.Errorf("read results: %w", err)
	}
	log := zerolog.Ctx(ctx)
	consuming, err := consumer.Consume(func(msg jetstream.Msg) {
		if id, err := jobOf(msg.Subject(), resultPrefix); err != nil {
			log.Warn().Err(err).Msg("dropped a result")
		} else {
			receive(IncomingResult{id, c.payloadOf(msg.Headers(), msg.Data())})
		}
		_ = msg.Ack() // If it is lost, the result comes twice and is known by its job.
	}, jetstream.PullMaxMessages(64), jetstream.PullExpiry(pollTime))
	if err != nil {
		return fmt.Errorf("read results: %w", err)
	}
	closed := consuming.Closed()
	select {
	case <-ctx.Done():
		consuming.Stop()
		<-closed
		return ctx.Err()
	case <-closed:
		return fmt.Errorf("read results: %w", jetstream.ErrConsumerDeleted)
	}
}
