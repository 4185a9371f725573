package collector

import (
	"context"
	"errors"
	"sync/atomic"
)

// errNoRoom means that a result was dropped for want of memory.
var errNoRoom = errors.New("the collector had no memory for the result")

// A reservation is the room of a batch's candidates, with memory that was taken before
// their job was enqueued. Candidates never wait for memory in NATS: they could fill it,
// and leave no room for the PDFs whose storing frees that memory.
type reservation struct {
	rest  batchRoom
	bytes int
	// largest is the most that a result of the order has needed, with some to spare.
	largest *atomic.Int64
}

func (r reservation) tryTake(bytes int) release {
	if bytes <= r.bytes {
		return func() {}
	}
	if needed := int64(bytes); needed > r.largest.Load() {
		r.largest.Store(needed + needed/16)
	}
	return r.rest.tryTake(bytes - r.bytes)
}

func (r reservation) take(_ context.Context, bytes int) (release, error) {
	if taken := r.tryTake(bytes); taken != nil {
		return taken, nil
	}
	return nil, errNoRoom
}

func (reservation) mayWait() bool { return false }

// dispatchReserved is dispatch for candidates. Only an order's first results come before
// their size is known, so only those may have to be made again.
func (d *dispatcher) dispatchReserved(ctx context.Context, t task, room batchRoom) (release, error) {
	for {
		r, reserved := reservation{room, int(d.largestResult.Load()), &d.largestResult}, release(func() {})
		if r.bytes > 0 {
			var err error
			if reserved, err = room.take(ctx, r.bytes); err != nil {
				return nil, err
			}
		}
		t.room = r
		rest, err := d.dispatch(ctx, t)
		if err == nil {
			return func() { reserved(); rest() }, nil
		}
		if reserved(); !errors.Is(err, errNoRoom) {
			return nil, err
		}
	}
}
