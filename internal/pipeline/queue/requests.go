package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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

// progressHeader on a request asks for notes of progress, and marks each of them.
const progressHeader = "Tirada-Progress"

// replyTime is how long a collector may be silent over a request. It grows with the
// size, since the collector has to store it, and an earlier release sends no notes.
func replyTime(size int) time.Duration {
	const bytesPerSecond = 2 << 20
	return 10*time.Second + time.Duration(size/bytesPerSecond)*time.Second
}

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
	msg := sent.message(controlSubject)
	msg.Header.Set(progressHeader, "1")
	msg, err = c.request(ctx, msg, replyTime(len(body)))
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
	return errorOf(c.request(ctx, &nats.Msg{Subject: controlSubject}, pingTime))
}

// request waits for the reply until the collector has sent nothing for that long.
func (c *Conn) request(ctx context.Context, msg *nats.Msg, silence time.Duration) (*nats.Msg, error) {
	if err := c.connected(); err != nil {
		return nil, err
	}
	inbox := make(chan *nats.Msg, 16)
	msg.Reply = c.nats.NewInbox()
	sub, err := c.nats.ChanSubscribe(msg.Reply, inbox)
	if err != nil {
		return nil, err
	}
	defer sub.Unsubscribe() //nolint:errcheck // It fails only if the connection is gone.
	if err := c.nats.PublishMsg(msg); err != nil {
		return nil, err
	}
	// The request has to cross this link first.
	for wait := silence + sendTime(len(msg.Data)); ; wait = silence {
		select {
		case reply := <-inbox:
			if reply.Header.Get("Status") == statusNoResponders {
				return nil, ErrNoCollector
			}
			if reply.Header.Get(progressHeader) == "" {
				return reply, nil
			}
		case <-time.After(wait):
			return nil, cmp.Or(c.connected(), ErrNoCollector)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
