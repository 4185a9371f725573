package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// pollTime bounds how long a request for messages outlives a server's restart.
	pollTime = 2 * time.Second
	// pollSlack is how long after that the server's last word is awaited.
	pollSlack = time.Second
)

// The statuses that a server sends in place of a message.
const (
	statusBadRequest   = "400"
	statusExpired      = "408"
	statusNoResponders = "503"
)

// errPullRefused means that a limit of the consumer forbids a request for messages.
var errPullRefused = errors.New("NATS refuses to deliver")

// errPullTooSmall means that the next message alone is over a request's bytes.
var errPullTooSmall = errors.New("the next message is larger than was asked for")

// A pullRequest asks a consumer for messages. Zero MaxBytes means no limit.
type pullRequest struct {
	Batch    int           `json:"batch"`
	MaxBytes int           `json:"max_bytes,omitempty"`
	Expires  time.Duration `json:"expires"`
}

// pull passes on the messages that come within pollTime, which may be none, and
// keeps to the consumer's limits. It stands in for nats.go's Fetch, which hangs up
// by the clock and so loses a message that is still crossing a slow link.
func (c *Conn) pull(ctx context.Context, consumer *jetstream.ConsumerInfo, request pullRequest, receive func(*nats.Msg)) error {
	request.Expires = pollTime
	if most := consumer.Config.MaxRequestBatch; most > 0 {
		request.Batch = min(request.Batch, most)
	}
	if most := consumer.Config.MaxRequestMaxBytes; most > 0 {
		request.MaxBytes = min(request.MaxBytes, most)
	}
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	inbox := make(chan *nats.Msg, request.Batch+1)
	sub, err := c.nats.ChanSubscribe(c.nats.NewInbox(), inbox)
	if err != nil {
		return err
	}
	defer sub.Unsubscribe() //nolint:errcheck // It fails only if the connection is gone.
	if err := c.nats.PublishRequest(c.apiPrefix+"CONSUMER.MSG.NEXT."+consumer.Stream+"."+consumer.Name, sub.Subject, body); err != nil {
		return err
	}

	for count, size := 0, 0; count < request.Batch && (request.MaxBytes == 0 || size < request.MaxBytes); count++ {
		msg, err := c.nextPulled(ctx, inbox)
		if err != nil {
			return err
		}
		if msg.Reply == "" {
			err := endOfPull(consumer, msg.Header)
			c.refusals.note(consumer.Name, err)
			if count > 0 && errors.Is(err, errPullTooSmall) {
				return nil
			}
			return err
		}
		c.refusals.note(consumer.Name, nil)
		size += msg.Size()
		receive(msg)
	}
	return nil
}

func (c *Conn) nextPulled(ctx context.Context, inbox <-chan *nats.Msg) (*nats.Msg, error) {
	for _, wait := range []time.Duration{pollTime + pollSlack, pollSlack} {
		select {
		case msg := <-inbox:
			return msg, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(wait):
		}
		// The pong comes after whatever the server has sent so far.
		flushCtx, cancel := context.WithTimeout(ctx, messageTime(2*maxInline))
		err := c.nats.FlushWithContext(flushCtx)
		cancel()
		if len(inbox) > 0 {
			return <-inbox, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errNoProgress
}

// endOfPull reads the status with which the server ends a request.
func endOfPull(consumer *jetstream.ConsumerInfo, status nats.Header) error {
	switch code, text := status.Get("Status"), status.Get("Description"); {
	case code == statusExpired:
		return nil
	case code == statusNoResponders:
		return nats.ErrNoResponders
	case strings.Contains(text, "Exceeds MaxBytes"):
		return errPullTooSmall
	case code == statusBadRequest, strings.HasPrefix(text, "Exceeded"):
		return fmt.Errorf("%w from the consumer %s of %s (%s); lift that limit of the consumer", errPullRefused, consumer.Name, consumer.Stream, text)
	default:
		return fmt.Errorf("NATS ended the request (%s %s)", code, text)
	}
}

// pullRefusals holds, for each consumer, the refusal of its last request.
type pullRefusals struct {
	mu         sync.Mutex
	byConsumer map[string]error
}

// note takes the outcome of a request.
func (r *pullRefusals) note(consumer string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !errors.Is(err, errPullRefused) {
		delete(r.byConsumer, consumer)
		return
	}
	if r.byConsumer == nil {
		r.byConsumer = map[string]error{}
	}
	r.byConsumer[consumer] = err
}

// any returns one of the refusals, or nil.
func (r *pullRefusals) any() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, err := range r.byConsumer {
		return err
	}
	return nil
}
