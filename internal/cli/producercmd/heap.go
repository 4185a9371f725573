package producercmd

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastHeadroom is how much the heap may always grow between two collections. An order
// keeps little and discards much, so by default a tenth of its time would go to them.
const leastHeadroom = 64 << 20

// collectLessOften gives the heap its leastHeadroom, unless the user has set GOGC. A
// larger heap doubles, as usual.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		setHeadroom(struct{}{})
	}
}

// setHeadroom runs again after each collection, which frees the object made here.
func setHeadroom(struct{}) {
	const leastHeap = 4 << 20 // The runtime scales its first goal from this.
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*leastHeadroom/max(live[0].Value.Uint64(), leastHeap))))
	runtime.AddCleanup(new(*byte), setHeadroom, struct{}{})
}
