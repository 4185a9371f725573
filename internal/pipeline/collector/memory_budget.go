package collector

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

const (
	// defaultMemory is the budget of a collector that is given none, in bytes.
	defaultMemory = 512 << 20
	// LeastMemory catches a size that lacks its unit. Any budget works, but slowly.
	LeastMemory = 16 << 20
)

// How many bytes of memory a byte of each sort takes while it is worked on.
const (
	// Each candidate gains its keys and some slices, and a copy goes into the log.
	candidateCost = 4
	// A file is read back as it is checked.
	fileCost = 2
	// A data file spells its items out.
	dataFileCost = 8
)

// A memoryBudget bounds the bytes that a collector holds for its orders. Each use has
// a quarter, and waits only for those that follow it here, so a full budget slows
// orders down and cannot stop them. Idle registries get whatever is not in use.
type memoryBudget struct {
	total int64
	// plans are held for as long as their orders are active.
	plans share
	// early has the items that may wait long, for an earlier batch or a finishing job, and
	// due those of batches that wait for no other.
	early, due share
	// files are on their way to or from storage.
	files share
}

func newMemoryBudget(total int64) *memoryBudget {
	b := &memoryBudget{total: total}
	for _, s := range []*share{&b.plans, &b.early, &b.due, &b.files} {
		s.size = total / 4
		s.free = semaphore.NewWeighted(s.size)
	}
	return b
}

// A release gives memory back. It may be called more than once.
type release func()

// A room is where a result finds the memory in which to be opened.
type room interface {
	// tryTake returns nil if it would have to wait.
	tryTake(resultBytes int) release
	take(ctx context.Context, resultBytes int) (release, error)
	// mayWait reports whether a result may wait in NATS for its memory.
	mayWait() bool
}

// A share is a part of the budget, first come, first served. What is larger than
// all of it is held alone.
type share struct {
	size int64
	free *semaphore.Weighted
	used atomic.Int64
}

func (s *share) tryTake(bytes int) release {
	if !s.free.TryAcquire(s.weight(bytes)) {
		return nil
	}
	return s.count(bytes)
}

func (s *share) take(ctx context.Context, bytes int) (release, error) {
	if err := s.free.Acquire(ctx, s.weight(bytes)); err != nil {
		return nil, err
	}
	return s.count(bytes), nil
}

func (s *share) weight(bytes int) int64 { return min(int64(bytes), s.size) }

func (s *share) count(bytes int) release {
	s.used.Add(int64(bytes))
	return sync.OnceFunc(func() {
		s.used.Add(-int64(bytes))
		s.free.Release(s.weight(bytes))
	})
}

// A fileRoom is for results that are let go as soon as they are stored.
type fileRoom struct{ *memoryBudget }

func (r fileRoom) tryTake(bytes int) release { return r.files.tryTake(fileCost * bytes) }

func (r fileRoom) take(ctx context.Context, bytes int) (release, error) {
	return r.files.take(ctx, fileCost*bytes)
}

func (fileRoom) mayWait() bool { return true }

// A batchRoom is for the items of one batch, which are held until it is stored.
type batchRoom struct {
	*memoryBudget
	// turn is closed once the batch before it is admitted.
	turn <-chan struct{}
}

func (r batchRoom) tryTake(bytes int) release {
	if taken := r.early.tryTake(candidateCost * bytes); taken != nil {
		return taken
	}
	select {
	case <-r.turn:
		return r.due.tryTake(candidateCost * bytes)
	default:
		return nil
	}
}

func (r batchRoom) take(ctx context.Context, bytes int) (release, error) {
	if taken := r.tryTake(bytes); taken != nil {
		return taken, nil
	}
	beforeTurn, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-r.turn:
			stop()
		case <-beforeTurn.Done():
		}
	}()
	if taken, err := r.early.take(beforeTurn, candidateCost*bytes); err == nil {
		return taken, nil
	}
	return r.due.take(ctx, candidateCost*bytes)
}

// admittedRoom is the room of batches that wait for no other.
func (b *memoryBudget) admittedRoom() batchRoom {
	turn := make(chan struct{})
	close(turn)
	return batchRoom{b, turn}
}
