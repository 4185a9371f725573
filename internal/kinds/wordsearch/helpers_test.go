package wordsearch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/jobs"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(problem.Flags.Describe(err), part) {
		t.Errorf("got %v, want an error with %s", err, part)
	}
}

// inFolder moves the test to a new folder that holds the files.
func inFolder(t testing.TB, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		must(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

// A trial is an order that is carried out without the pipeline.
type trial struct {
	*plan
	order    jobs.Order
	inputs   jobs.Inputs
	warnings string
}

func tryOrder(t testing.TB, args string) (trial, error) {
	t.Helper()
	drafted, err := drafttest.Draft(t, "test", new(Options), strings.Fields(args)...)
	if err != nil {
		return trial{}, err
	}
	var warnings strings.Builder
	for _, warning := range drafted.Warnings {
		fmt.Fprintln(&warnings, problem.Flags.Warning(warning))
	}
	plan, err := newPlan(drafted.Order, drafted.Inputs)
	return trial{plan, drafted.Order, drafted.Inputs, warnings.String()}, err
}

func orderOf(t testing.TB, args string) trial {
	t.Helper()
	trial, err := tryOrder(t, args)
	must(t, err)
	return trial
}

// run returns the order's files.
func (o trial) run(t testing.TB) map[string][]byte {
	t.Helper()
	files, first := map[string][]byte{}, 1
	var batches []jobs.Batch
	for i, size := range o.Shape().Sizes {
		place := jobs.Place{Batch: i + 1}
		items, err := o.Make(t.Context(), place)
		must(t, err)
		_, err = o.Check(place, items)
		must(t, err)
		batch := jobs.Batch{Index: place.Batch, First: first, Count: size, Items: items}
		files[jobs.BatchFile(batch.Index, dataExtension)], err = o.Encode(batch)
		must(t, err)
		batches, first = append(batches, batch), first+size
	}
	outcome, err := o.Finish(t.Context(), batches)
	must(t, err)
	for _, name := range o.Shape().FinalFiles {
		files[name] = outcome.Files[name]
	}
	return files
}

// stored returns the order as an audit finds it.
func (o trial) stored(t testing.TB, files map[string][]byte) *orders.Order {
	t.Helper()
	folder, err := store.Open(store.Config{Location: t.TempDir()})
	must(t, err)
	must(t, orders.CreateJSON(t.Context(), folder, "test/"+jobs.OrderFile, o.order))
	for name, data := range files {
		must(t, folder.Create(t.Context(), store.Key("test/"+name), data))
	}
	for name, data := range o.inputs {
		must(t, folder.Create(t.Context(), orders.InputKey(o.order.Inputs[name]), data))
	}
	order, err := orders.Open(t.Context(), folder, "test")
	must(t, err)
	return order
}

const firstBatch = "batch-000001.jsonl"

func recordsOf(t testing.TB, file []byte) []storedPuzzle {
	t.Helper()
	var puzzles []storedPuzzle
	for line := range bytes.Lines(file) {
		var puzzle storedPuzzle
		must(t, json.Unmarshal(line, &puzzle))
		puzzles = append(puzzles, puzzle)
	}
	return puzzles
}
