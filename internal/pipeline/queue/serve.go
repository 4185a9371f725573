package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// The bytes of the requests that are being answered. A large request waits in the
// object store for its turn, and one over the whole budget is answered alone.
const (
	largeRequestBudget  = 64 << 20
	inlineRequestBudget = 32 << 20
)

var errBusy = errors.New("the collector is busy with other requests")

// A requestServer answers producers for as long as a collector holds the lease.
type requestServer struct {
	// control carries the requests and replies, and bulk those that are blobs.
	control, bulk *Conn
	answer        func(context.Context, wire.Request) wire.Reply
	large, inline *semaphore.Weighted
}

// Serve answers requests, each in a goroutine of its own, until ctx ends. It
// calls listening once requests reach it.
func (c *Conn) Serve(ctx context.Context, listening func(), answer func(context.Context, wire.Request) wire.Reply) error {
	control, err := c.controlConn(ctx)
	if err == nil {
		server := requestServer{control, c, answer, semaphore.NewWeighted(largeRequestBudget), semaphore.NewWeighted(inlineRequestBudget)}
		err = server.run(ctx, listening)
	}
	return fmt.Errorf("listen for requests: %w", err)
}

func (s requestServer) run(ctx context.Context, listening func()) error {
	// In a queue group, a half-open connection would go on taking its share of the
	// requests for minutes. The lease already chooses who answers.
	sub, err := s.control.nats.SubscribeSync(controlSubject)
	if err != nil {
		return err
	}
	var answering sync.WaitGroup
	defer answering.Wait()
	defer sub.Unsubscribe() //nolint:errcheck // It fails only if the connection is gone.
	flushCtx, cancel := context.WithTimeout(ctx, messageTime(0))
	defer cancel()
	if err := s.control.nats.FlushWithContext(flushCtx); err != nil {
		return err
	}
	listening()
	for {
		msg, err := sub.NextMsgWithContext(ctx)
		switch {
		case errors.Is(err, nats.ErrSlowConsumer):
		case err != nil:
			return err
		case s.control.leaseLapsed():
			// This collector was paused or cut off, and another may have answered long ago.
		default:
			// A reply that fails is as good as lost, and the producer asks again.
			answering.Go(func() { _ = s.respond(ctx, msg) })
		}
	}
}

func (s requestServer) respond(ctx context.Context, msg *nats.Msg) error {
	if len(msg.Data) == 0 && len(msg.Header) == 0 {
		return msg.Respond(nil)
	}
	var reply wire.Reply
	stopNotes := s.noteProgress(msg)
	request, release, err := s.read(ctx, s.bulk.payloadOf(msg.Header, msg.Data))
	stopNotes()
	switch {
	case err == nil:
		reply = s.answer(ctx, request)
		release()
	case errors.Is(err, ErrMalformed), errors.Is(err, ErrNewer):
		reply.Refusal = &wire.Refusal{Reason: wire.Broken, Message: "the collector says: " + err.Error()}
	default:
		reply.Refusal = &wire.Refusal{Reason: wire.Unavailable, Message: err.Error()}
	}
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	defer s.noteProgress(msg)()
	p, err := s.bulk.newPayload(ctx, controlOwner, body)
	if err != nil {
		return err
	}
	return s.control.nats.PublishMsg(p.message(msg.Reply))
}

// read opens a request once there is room for it, which release frees.
func (s requestServer) read(ctx context.Context, p payload) (request wire.Request, release func(), err error) {
	size, err := p.size(ctx)
	if err != nil {
		return request, nil, err
	}
	budget, charge := s.inline, int64(size)
	if p.blob != "" {
		budget, charge = s.large, min(charge, largeRequestBudget)
		err = budget.Acquire(ctx, charge)
	} else if !budget.TryAcquire(charge) {
		err = errBusy // It is in memory already, so waiting would bound nothing.
	}
	if err != nil {
		return request, nil, err
	}
	if request, err = open(ctx, p, wire.DecodeRequest); err != nil {
		budget.Release(charge)
		return request, nil, err
	}
	return request, func() { budget.Release(charge) }, nil
}

// noteProgress tells a producer, until stop is called, that its request or the reply
// is on its way. A producer of an earlier release would take a note for the reply.
func (s requestServer) noteProgress(request *nats.Msg) (stop func()) {
	if request.Header.Get(progressHeader) == "" {
		return func() {}
	}
	return repeat(pingTime, func() {
		_ = s.control.nats.PublishMsg(&nats.Msg{Subject: request.Reply, Header: nats.Header{progressHeader: {"1"}}}) // The next may arrive.
	})
}
