package faults

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// solvedSweep returns a sweep of a pack, and the batch that holds all its lines. Every
// level has the same board, so that only one need be solved: all would take half an hour.
func solvedSweep(t *testing.T, count, tiles int, format string) (drafttest.Drafted, jobs.Batch) {
	first := densePack(1, tiles)
	drafted, err := drafttest.Draft(t, "sweep", new(levels.Options), "--pack", writeInput(t, "pack.jsonl", first), "--pack-format", format)
	must(t, err)
	plan, err := levels.Kind{}.Plan(drafted.Order, drafted.Inputs)
	must(t, err)
	solved, err := plan.Make(t.Context(), jobs.Place{Batch: 1})
	must(t, err)

	renumbered := func(line []byte, level int) []byte {
		return bytes.Replace(line, []byte(`"level":1,`), fmt.Appendf(nil, `"level":%d,`, level), 1)
	}
	var pack []byte
	batch := jobs.Batch{Index: 1, First: 1, Count: count}
	for level := 1; level <= count; level++ {
		pack, batch.Items = append(pack, renumbered(first, level)...), append(batch.Items, renumbered(solved[0], level))
	}
	drafted.Inputs["pack"], drafted.Order.Inputs["pack"] = pack, jobs.DigestOf(pack)
	return drafted, batch
}

// TestFinishingTheLargestSweepsLeavesAThirdOfAWorkersMemory plays the collector, and has
// a finishing job waiting for each of a worker's slots.
func TestFinishingTheLargestSweepsLeavesAThirdOfAWorkersMemory(t *testing.T) {
	t.Parallel()
	count := testutil.Sized(20, 50_000)
	// So many tiles fill the 128 MiB, or the 50 MiB, that a pack may have.
	for format, tiles := range map[string]int{"arrays": 264, "objects": 102} {
		t.Run(format, func(t *testing.T) {
			url := rig.StartNATS(t, "").URL
			conn, err := queue.Connect(t.Context(), queue.Config{URL: url, Client: "test"})
			must(t, err)
			defer conn.Close()
			must(t, conn.Prepare(t.Context(), queue.Topology{}))
			sweep, batch := solvedSweep(t, count, tiles, format)
			slots := workerSlots(t)
			for i := range slots {
				order := sweep.Order
				order.Name = jobs.Name(fmt.Sprint("sweep", i))
				fingerprint, err := orders.FingerprintOf(order)
				must(t, err)
				must(t, conn.PublishInputs(t.Context(), order, sweep.Inputs))
				id := wire.JobID{Order: order.Name, Fingerprint: fingerprint, Step: wire.Finish}
				must(t, conn.Enqueue(t.Context(), queue.Express, id, wire.Job{Order: order, Batches: []jobs.Batch{batch}}))
			}
			worker := startWorkerPod(t, url)
			awaitFinalFiles(t, conn, slots)
			worker.checkPeak(t, 2.0/3)
		})
	}
}

// awaitFinalFiles returns once some finishing jobs have succeeded.
func awaitFinalFiles(t *testing.T, conn *queue.Conn, count int) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	var receiving sync.WaitGroup
	defer receiving.Wait()
	defer cancel()
	results := make(chan queue.IncomingResult, 100)
	receiving.Go(func() {
		defer close(results)
		_ = conn.Results(ctx, func(incoming queue.IncomingResult) { results <- incoming })
	})
	for range count {
		incoming, ok := <-results
		if !ok {
			t.Fatal("the results ended")
		}
		result, err := incoming.Open(ctx)
		must(t, err)
		if len(result.Parts) == 0 || slices.ContainsFunc(result.Parts, func(file []byte) bool { return len(file) == 0 }) {
			t.Fatalf("a job gave no files: %s%s", result.Setback, result.Failure)
		}
	}
}
