// Package producer hands orders to the collector, follows them and asks for their
// status. It holds nothing that an order needs, so it may die at any
// time once the order is accepted.
package producer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Producer talks to the active collector.
type Producer struct {
	Conn *queue.Conn
	// Timeout is how long a request waits for a collector that can answer it.
	// Following an order waits for ever.
	Timeout time.Duration
}

// Submit returns once the collector has stored the order.
func (p Producer) Submit(ctx context.Context, sub wire.Submission) (wire.Status, error) {
	return p.askOne(ctx, wire.Request{Verb: wire.Submit, Order: sub.Order.Name, Submission: &sub})
}

// Show returns an order's status.
func (p Producer) Show(ctx context.Context, order jobs.Name) (wire.Status, error) {
	return p.askOne(ctx, wire.Request{Verb: wire.Show, Order: order})
}

// Describe returns a complete order, without its seed.
func (p Producer) Describe(ctx context.Context, order jobs.Name) (jobs.Order, error) {
	status, err := p.askOne(ctx, wire.Request{Verb: wire.Describe, Order: order})
	if err != nil {
		return jobs.Order{}, err
	}
	if status.Ordered == nil {
		return jobs.Order{}, fmt.Errorf("the collector did not describe order %s", order)
	}
	return *status.Ordered, nil
}

// Cancel stops an order, and keeps what it has stored.
func (p Producer) Cancel(ctx context.Context, order jobs.Name) (wire.Status, error) {
	return p.askOne(ctx, wire.Request{Verb: wire.Cancel, Order: order})
}

// Retry continues an order that failed or was cancelled.
func (p Producer) Retry(ctx context.Context, order jobs.Name) (wire.Status, error) {
	return p.askOne(ctx, wire.Request{Verb: wire.Retry, Order: order})
}

// List returns a page of the orders.
func (p Producer) List(ctx context.Context, page wire.Page) (wire.Listing, error) {
	reply, err := p.ask(ctx, wire.Request{Verb: wire.List, Page: page})
	if err == nil && page > 1 && reply.Page != page {
		return wire.Listing{}, problem.Errorf("this collector lists only the first page; upgrade it, or give {out} in place of {nats}")
	}
	return reply.Listing, err
}

// Overview returns how the whole pipeline stands.
func (p Producer) Overview(ctx context.Context) (wire.Overview, error) {
	switch reply, err := p.ask(ctx, wire.Request{Verb: wire.ShowAll}); {
	case reply.Overview != nil:
		return *reply.Overview, nil
	case err == nil || problem.IsBadInput(err):
		return wire.Overview{}, problem.Errorf("the collector is of an earlier release, and gives no overview; upgrade it")
	default:
		return wire.Overview{}, err
	}
}

// Follow passes each new status of a running order to show, and returns the one
// with which it ends.
func (p Producer) Follow(ctx context.Context, status wire.Status, show func(wire.Status)) (wire.Status, error) {
	p.Timeout = 0
	for status.State == orders.Running {
		show(status)
		next, err := p.askOne(ctx, wire.Request{Verb: wire.Watch, Order: status.Order})
		if err != nil {
			// Whatever the cause, work was enqueued, so this is not bad input.
			return status, problem.Failure(err)
		}
		status = next
	}
	return status, nil
}

func (p Producer) askOne(ctx context.Context, request wire.Request) (wire.Status, error) {
	reply, err := p.ask(ctx, request)
	if err != nil {
		return wire.Status{}, err
	}
	orders := reply.Orders
	if len(orders) != 1 {
		return wire.Status{}, fmt.Errorf("the collector answered for %d orders and not for %s alone", len(orders), request.Order)
	}
	return orders[0], nil
}

// quietTime is how long a wait goes unmentioned, as when one collector takes
// over from another.
const quietTime = time.Second

func (p Producer) ask(ctx context.Context, request wire.Request) (reply wire.Reply, err error) {
	ctx, cancel := p.Conn.While(ctx)
	defer cancel()
	began := time.Now()
	log := zerolog.Ctx(ctx).Sample(&zerolog.BurstSampler{Burst: 1, Period: 30 * time.Second})
	err = backoff.Retry(ctx, func() (err error) {
		if reply, err = p.Conn.Ask(ctx, request); err == nil && reply.Refusal != nil {
			return reply.Refusal
		}
		return err
	}, func(err error) bool {
		waited := time.Since(began)
		if !isTemporary(err) || p.Timeout > 0 && waited >= p.Timeout {
			return false
		}
		if waited > quietTime {
			log.Warn().Err(err).Msg("waiting for the collector")
		}
		return true
	})
	refusal, refused := errors.AsType[*wire.Refusal](err)
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return wire.Reply{}, context.Cause(ctx)
	case refused && refusal.Reason == wire.BadRequest:
		if refusal.Option != "" {
			err = problem.About(refusal.Option, err)
		}
		return wire.Reply{}, problem.BadInput(err)
	case errors.Is(err, queue.ErrNoCollector):
		return wire.Reply{}, problem.Errorf("%w after %v; start one on the same {nats}, or raise {timeout}", err, p.Timeout)
	default:
		return wire.Reply{}, err
	}
}

func isTemporary(err error) bool {
	if refusal, ok := errors.AsType[*wire.Refusal](err); ok {
		return refusal.Reason == wire.Unavailable
	}
	return !jobs.IsFinal(err) && !errors.Is(err, queue.ErrNewer)
}
