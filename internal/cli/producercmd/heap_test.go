package producercmd

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestHeadroomFollowsTheLiveHeap(t *testing.T) {
	await := func(what string, holds func(percent uint64) bool) {
		percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 1000 {
			runtime.GC()
			if metrics.Read(percent); holds(percent[0].Value.Uint64()) {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("%s may grow by %d%%", what, percent[0].Value.Uint64())
	}
	t.Setenv("GOGC", "")
	large := make([]byte, 2*leastHeadroom)
	collectLessOften()
	await("a large heap", func(percent uint64) bool { return percent == 100 })
	runtime.KeepAlive(large)
	await("a small heap", func(percent uint64) bool { return percent > 100 })
}
