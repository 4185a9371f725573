package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

// ErrNoCollector means that no collector answered.
var ErrNoCollector = errors.New("no collector answers")

// controlOwner owns the blobs of requests and replies. It is no order's name, so
// purging an order leaves them alone.
const controlOwner jobs.Name = "_control"

// pingTime is how long an active collector may take over an empty request.
const pingTime = 2 * time.Second

// Ask sends a request to the active collector and waits for its reply.
func (c *Conn) Ask(ctx context.Context, request wire.Request) (wire.Reply, error) {
	body, err := request.Encode()
	if err != nil {
		return wire.Reply{}, err
	}
	if len(body) > c.inlineLimit() {
		if err := c.ping(ctx); err != nil {
			return wire.Reply{}, err
		}
	}
	sent, err := c.newPayload(ctx, controlOwner, body)
	if err != nil {
		return wire.Reply{}, err
	}
	defer sent.discard(ctx)

	// A collector that dies now never replies. One that is merely slow carries
	// on, and has the answer ready when the producer asks again.
	ctx, cancel := context.WithTimeout(ctx, transferTime(len(body)))
	defer cancel()
	msg, err := c.request(ctx, sent.message(controlSubject))
	if err != nil {
		return wire.Reply{}, err
	}
	answer := c.payloadOf(msg.Header, msg.Data)
	defer answer.discard(ctx)
	return open(ctx, answer, func(data []byte) (reply wire.Reply, err error) {
		err = json.Unmarshal(data, &reply)
		return reply, err
	})
}

// ping spares uploading an order's inputs when nobody would read them.
func (c *Conn) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingTime)
	defer cancel()
	return errorOf(c.request(ctx, &nats.Msg{Subject: controlSubject}))
}

func (c *Conn) request(ctx context.Context, msg *nats.Msg) (*nats.Msg, error) {
	if err := c.Healthy(); err != nil {
		return nil, err
	}
	reply, err := c.nats.RequestMsgWithContext(ctx, msg)
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrNoCollector
	}
	return reply, err
}

// Serve answers requests, each in a goroutine of its own, until ctx ends. It
// calls listening once requests reach it.
func (c *Conn) Serve(ctx context.Context, listening func(), answer func(context.Context, wire.Request) wire.Reply) error {
	sub, err := c.nats.QueueSubscribeSync(controlSubject, "collectors")
	if err != nil {
		return fmt.Errorf("listen for requests: %w", err)
	}
	var answering sync.WaitGroup
	defer answering.Wait()
	defer sub.Unsubscribe() //nolint:errcheck // It fails only if the connection is gone.
	if err := c.nats.Flush(); err != nil {
		return fmt.Errorf("listen for requests: %w", err)
	}
	listening()
	for {
		msg, err := sub.NextMsgWithContext(ctx)
		if errors.Is(err, nats.ErrSlowConsumer) {
			continue
		}
		if err != nil {
			return fmt.Errorf("listen for requests: %w", err)
		}
		// A reply that fails is as good as lost, and the producer asks again.
		answering.Go(func() { _ = c.respond(ctx, msg, answer) })
	}
}

func (c *Conn) respond(ctx context.Context, msg *nats.Msg, answer func(context.Context, wire.Request) wire.Reply) error {
	if len(msg.Data) == 0 && len(msg.Header) == 0 {
		return msg.Respond(nil)
	}
	var reply wire.Reply
	switch request, err := open(ctx, c.payloadOf(msg.Header, msg.Data), wire.DecodeRequest); {
	case err == nil:
		reply = answer(ctx, request)
	case errors.Is(err, ErrMalformed), errors.Is(err, ErrNewer):
		reply.Refusal = &wire.Refusal{Reason: wire.Broken, Message: "the collector says: " + err.Error()}
	default:
		reply.Refusal = &wire.Refusal{Reason: wire.Unavailable, Message: err.Error()}
	}
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	p, err := c.newPayload(ctx, controlOwner, body)
	if err != nil {
		return err
	}
	return c.nats.PublishMsg(p.message(msg.Reply))
}
