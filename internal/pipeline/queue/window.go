package queue

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// minWindow keeps a slow link busy, and maxWindow a fast and distant one.
	minWindow = 2 * maxChunk
	maxWindow = 4 << 20
	// queueTime is how long a message may wait behind the others in flight.
	queueTime = 300 * time.Millisecond
	// leastCharge is what a small message counts for, which bounds their number.
	leastCharge = 4 << 10
)

// ErrInterrupted means that a transfer broke off through no fault of its data.
var ErrInterrupted = errors.New("the transfer was interrupted")

var errNoProgress = errors.New("NATS has stopped answering; check the server and the link to it")

// sendTime is how long so many bytes take on the slowest link that is provided for.
func sendTime(size int) time.Duration {
	const slowestBytesPerSecond = 32 << 10
	return time.Duration(size) * time.Second / slowestBytesPerSecond
}

// messageTime is how long one message may take once those before it have passed.
func messageTime(size int) time.Duration { return 5*time.Second + sendTime(size) }

// A window bounds the bytes in flight in one direction of a connection, which is
// one queue: every heartbeat, ack and reply waits behind them. Its limit follows
// what the link carries in queueTime. The zero value is ready for use.
type window struct {
	mu sync.Mutex
	// growth is how far the limit is above minWindow.
	growth int64
	// started and ended are running totals of bytes, and differ by those in flight.
	started, ended int64
	// fastest is the shortest round trip so far, which is no sign of a queue.
	fastest time.Duration
	waiting []*flight
}

// A flight is one message's time in a window.
type flight struct {
	size     int64
	admitted chan struct{}
	began    time.Time
	// started and ended are the window's totals when it began.
	started, ended int64
}

func (w *window) limit() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return int(minWindow + w.growth)
}

// do runs a round trip that moves size bytes, when there is room for them.
func (w *window) do(ctx context.Context, size int, roundTrip func(context.Context) error) error {
	f, err := w.enter(ctx, size)
	if err != nil {
		return err
	}
	return w.await(ctx, f, roundTrip)
}

// enter waits for room, first come, first served. The caller must go on to await
// or leave.
func (w *window) enter(ctx context.Context, size int) (*flight, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f := &flight{size: int64(max(size, leastCharge)), admitted: make(chan struct{})}
	w.mu.Lock()
	w.waiting = append(w.waiting, f)
	w.admit()
	w.mu.Unlock()
	select {
	case <-f.admitted:
		return f, nil
	case <-ctx.Done():
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if i := slices.Index(w.waiting, f); i >= 0 {
		w.waiting = slices.Delete(w.waiting, i, i+1)
	} else {
		w.ended += f.size
		w.admit()
	}
	return nil, ctx.Err()
}

// admit lets the last message overshoot the limit, so that none is too large.
func (w *window) admit() {
	for len(w.waiting) > 0 && w.started-w.ended < minWindow+w.growth {
		f := w.waiting[0]
		w.waiting = w.waiting[1:]
		f.began, f.started, f.ended = time.Now(), w.started, w.ended
		w.started += f.size
		close(f.admitted)
	}
}

// await runs a flight's round trip and frees its room. The deadline follows
// progress: it is put off for as long as the messages ahead keep arriving.
func (w *window) await(ctx context.Context, f *flight, roundTrip func(context.Context) error) error {
	seen := f.ended
	ctx, stop := whileProgressing(ctx, messageTime(int(f.size)), func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		advanced := seen < f.started && w.ended > seen
		seen = w.ended
		return advanced
	})
	defer stop()
	err := roundTrip(ctx)
	if err != nil && errors.Is(context.Cause(ctx), errNoProgress) {
		err = errNoProgress
	}
	w.leave(f, err)
	return err
}

// leave frees a flight's room, and fits the limit to how long it took.
func (w *window) leave(f *flight, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	inUse := w.started-w.ended > (minWindow+w.growth)/2
	w.ended += f.size
	took := time.Since(f.began)
	if err == nil && (w.fastest == 0 || took < w.fastest) {
		w.fastest = took
	}
	switch allowed := w.fastest + queueTime; {
	case errors.Is(err, errNoProgress):
		w.growth = 0
	case err != nil:
	case took > allowed:
		carried := int64(float64(w.ended-f.ended) * allowed.Seconds() / took.Seconds())
		w.growth = max(min(w.growth, carried-minWindow), 0)
	case inUse:
		w.growth = min(w.growth+f.size, maxWindow-minWindow)
	}
	w.admit()
}

// whileProgressing returns a context that ends, with the cause errNoProgress, after
// a period in which nothing has advanced. It has a distant deadline too, because
// nats.go gives a context without one five seconds.
func whileProgressing(ctx context.Context, period time.Duration, advanced func() bool) (context.Context, func()) {
	ctx, release := context.WithTimeout(ctx, leftoverTTL)
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for ticks := time.Tick(period); ; {
			select {
			case <-ticks:
				if !advanced() {
					cancel(errNoProgress)
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, release
}
