package collector

import (
	"hash/maphash"
	"sync"

	"github.com/tirada/tirada/pkg/jobs"
)

// orderLocks keeps requests about one order from overlapping within a collector.
// Orders share a fixed number of locks, so there is nothing to clean up.
type orderLocks [64]sync.Mutex

var lockSeed = maphash.MakeSeed()

func (l *orderLocks) lock(name jobs.Name) (unlock func()) {
	mu := &l[maphash.String(lockSeed, string(name))%uint64(len(l))]
	mu.Lock()
	return mu.Unlock
}
