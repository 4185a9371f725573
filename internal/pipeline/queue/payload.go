package queue

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

const (
	versionHeader = "Tirada-Version"
	blobHeader    = "Tirada-Blob"
)

// Errors for messages that cannot be opened.
var (
	ErrMalformed = errors.New("the message is not one of Tirada's")
	ErrNewer     = errors.New("the message comes from a later release; upgrade this process")
)

// A payload is a message's body of any size. A large one travels in the object
// store, under a name that no other attempt shares.
type payload struct {
	conn    *Conn
	version string
	inline  []byte
	blob    blobName
}

// maxInline is half of what a server takes by default.
const maxInline = 512 << 10

// inlineLimit is the most bytes that go in one message.
func (c *Conn) inlineLimit() int {
	return min(maxInline, max(int(c.nats.MaxPayload())/2, 1<<10))
}

func (c *Conn) newPayload(ctx context.Context, owner jobs.Name, body []byte) (payload, error) {
	p := payload{conn: c, version: strconv.Itoa(wire.Version)}
	if name, kept := c.local.keep(owner, localBody{data: body}); kept {
		p.blob = name
		return p, nil
	}
	if len(body) <= c.inlineLimit() {
		p.inline = body
		return p, nil
	}
	p.blob = freshBlobName(owner)
	return p, c.putBlob(ctx, p.blob, body)
}

// newResultPayload leaves the parts out of a result that stays in this process.
func (c *Conn) newResultPayload(ctx context.Context, owner jobs.Name, result wire.Result) (payload, error) {
	heading := result
	heading.Parts = nil
	data, err := heading.Encode()
	if err != nil {
		return payload{}, err
	}
	if name, kept := c.local.keep(owner, localBody{data, result.Parts}); kept {
		return payload{conn: c, version: strconv.Itoa(wire.Version), blob: name}, nil
	}
	if data, err = result.Encode(); err != nil {
		return payload{}, err
	}
	return c.newPayload(ctx, owner, data)
}

func (p payload) message(subject string) *nats.Msg {
	msg := &nats.Msg{Subject: subject, Header: nats.Header{versionHeader: {p.version}}, Data: p.inline}
	if p.blob != "" {
		msg.Header.Set(blobHeader, string(p.blob))
	}
	return msg
}

func (c *Conn) payloadOf(header nats.Header, data []byte) payload {
	return payload{conn: c, version: header.Get(versionHeader), inline: data, blob: blobName(header.Get(blobHeader))}
}

// bodyAtHand reports false for a body that must be fetched from the object store.
func (p payload) bodyAtHand() (localBody, bool) {
	if p.blob == "" {
		return localBody{data: p.inline}, true
	}
	return p.conn.local.find(p.blob)
}

// size returns how many bytes open would read.
func (p payload) size(ctx context.Context) (int, error) {
	if body, atHand := p.bodyAtHand(); atHand {
		return body.size(), nil
	}
	info, err := p.conn.sentBlobInfo(ctx, p.blob)
	return int(min(info.Size, maxBlob)), err
}

// open fetches and decodes a payload's body.
func open[T any](ctx context.Context, p payload, decode func([]byte) (T, error)) (value T, err error) {
	version, err := strconv.Atoi(p.version)
	if err != nil {
		return value, ErrMalformed
	}
	if version > wire.Version {
		return value, ErrNewer
	}
	body, atHand := p.bodyAtHand()
	if !atHand {
		if body.data, err = p.conn.getBlob(ctx, p.blob); err != nil {
			return value, err
		}
	}
	if value, err = decode(body.data); err != nil {
		return value, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return value, nil
}

// discard frees the space that a payload takes in the object store.
func (p payload) discard(ctx context.Context) {
	if p.blob != "" && !p.conn.local.remove(p.blob) {
		p.conn.removeBlob(ctx, p.blob)
	}
}

// publish stores a payload in a stream.
func (c *Conn) publish(ctx context.Context, subject string, p payload) error {
	err := c.store(ctx, p.message(subject))
	// After a timeout the message may be stored, and then it needs its blob.
	if errors.As(err, new(*jetstream.APIError)) {
		p.discard(ctx)
	}
	return explainFull(err)
}

// store publishes one message to its stream, when the link has room for it.
func (c *Conn) store(ctx context.Context, msg *nats.Msg) error {
	return c.up.do(ctx, len(msg.Data), func(ctx context.Context) error { return errorOf(c.js.PublishMsg(ctx, msg)) })
}

// JetStream's codes for a message that it has no room for.
const (
	codeStoreFailed      = 10077
	codeAccountResources = 10002
	codeServerResources  = 10023
)

// isQueuedAlready tells the refusal of a second copy from a full stream, which
// has the same code.
func isQueuedAlready(err error) bool {
	var refusal *jetstream.APIError
	return errors.As(err, &refusal) && refusal.ErrorCode == codeStoreFailed && strings.Contains(refusal.Description, "per subject")
}

func explainFull(err error) error {
	var refusal *jetstream.APIError
	if !errors.As(err, &refusal) || isQueuedAlready(err) {
		return err
	}
	if code := refusal.ErrorCode; code == codeStoreFailed || code == codeAccountResources || code == codeServerResources {
		return fmt.Errorf("NATS is full (%w); give JetStream more room and the order goes on", err)
	}
	return err
}
