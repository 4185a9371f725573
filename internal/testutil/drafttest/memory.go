package drafttest

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// CheckMemoryBytes plans an order, calls use unless that is nil, and returns how much
// of the heap the plan keeps alive. It fails the test unless the plan's own estimate
// is from four fifths to twice that. No other test may run meanwhile.
func CheckMemoryBytes(t *testing.T, kind jobs.Kind, drafted Drafted, use func(jobs.Plan)) (held int) {
	t.Helper()
	// A role's plan has the only copy of its inputs.
	inputs := jobs.Inputs{}
	for name, data := range drafted.Inputs {
		inputs[name] = bytes.Clone(data)
	}
	plan, err := kind.Plan(drafted.Order, inputs)
	if err != nil {
		t.Fatal(err)
	}
	if use != nil {
		use(plan)
	}
	// Measuring what is freed leaves out whatever the process caches on first use.
	with := liveHeap()
	estimate := plan.(orders.Sizer).MemoryBytes()
	held = with - liveHeap()
	runtime.KeepAlive(drafted)
	runtime.KeepAlive(use)
	t.Logf("the plan holds %d KiB, and estimates %d KiB", held>>10, estimate>>10)
	const noise = 64 << 10
	if estimate < held*4/5-noise || estimate > 2*held+noise {
		t.Error("the estimate is too far out")
	}
	return held
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
