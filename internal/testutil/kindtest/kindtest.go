// Package kindtest is a tiny kind for the tests of the pipeline's roles.
package kindtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// BatchSize is the number of items in a full batch.
const BatchSize = 2

// Parameters are those of an order.
type Parameters struct {
	Count int `json:"count"`
	// Colour is known only to a [Kind] with Later set.
	Colour string `json:"colour,omitempty"`
	// FirstSerial is 0 for an order that prints no serials.
	FirstSerial int  `json:"first_serial,omitempty"`
	Continues   bool `json:"continues,omitempty"`
	// Supplied forbids top-ups.
	Supplied bool `json:"supplied,omitempty"`
}

// Order returns an order of the kind.
func Order(name jobs.Name, p Parameters) jobs.Order {
	parameters, _ := json.Marshal(p) // Plain values always encode.
	return jobs.Order{
		Format: jobs.Format, Name: name, Kind: Kind{}.Name(), Engine: 1, Seed: "seed",
		Date: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Parameters: parameters,
	}
}

// A Kind makes the numbers from 0 upwards, whatever the seed. Each top-up adds
// 1000, so a second order in a registry needs one top-up for each batch.
type Kind struct {
	// Later makes it the kind of a later release, with a second engine and the
	// parameter Colour.
	Later bool
	// BeforeMake and BeforeFinish may be nil. Their errors are the job's.
	BeforeMake, BeforeFinish func(context.Context) error
	// Misprint makes Render give whole PDFs that show no numbers.
	Misprint bool
}

// Name implements [jobs.Kind].
func (Kind) Name() jobs.KindName { return "numbers" }

// Engine implements [jobs.Kind].
func (k Kind) Engine() int {
	if k.Later {
		return 2
	}
	return 1
}

// Plan implements [jobs.Kind].
func (k Kind) Plan(order jobs.Order, _ jobs.Inputs) (jobs.Plan, error) {
	p, err := jobs.Parameters[Parameters](order)
	if err == nil && !k.Later && p.Colour != "" {
		_, err = jobs.Parameters[struct{ Count int }](order)
	}
	if err == nil && p.Count < 1 {
		err = problem.Invalid("count", "use 1 or more")
	}
	return plan{k, p.Count, p.Supplied}, err
}

type plan struct {
	kind     Kind
	count    int
	supplied bool
}

func (p plan) Shape() jobs.Shape {
	return jobs.Shape{
		Sizes: jobs.Split(p.count, BatchSize), Unit: "numbers", DataExtension: "csv", Uniqueness: "numbers",
		PrintsBatches: true, FinalFiles: []string{"total.txt"},
	}
}

func (p plan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	items := make([]jobs.Item, BatchSize)
	for i := range items {
		items[i] = jobs.Item(strconv.Itoa(1000*place.TopUp + (place.Batch-1)*BatchSize + i))
	}
	return items, call(ctx, p.kind.BeforeMake)
}

func (plan) Check(_ jobs.Place, items []jobs.Item) ([][]jobs.Key, error) {
	keys := make([][]jobs.Key, len(items))
	for i, item := range items {
		number, err := strconv.ParseUint(string(item), 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number", item)
		}
		keys[i] = []jobs.Key{jobs.Key(number)}
	}
	return keys, nil
}

func (plan) Encode(batch jobs.Batch) ([]byte, error) { return fmt.Appendf(nil, "%s", batch.Items), nil }

func (plan) Decode(_ jobs.Batch, file []byte) (items []jobs.Item, _ error) {
	for number := range bytes.FieldsSeq(bytes.Trim(file, "[]")) {
		items = append(items, number)
	}
	return items, nil
}

func (p plan) Render(_ context.Context, batch jobs.Batch) ([]byte, error) {
	if p.kind.Misprint {
		batch.Items = nil
	}
	return fmt.Appendf(nil, "%%PDF-1.3\n%s\n%%%%EOF\n", batch.Items), nil
}

func (p plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	total := fmt.Sprintf("%d batches", len(batches))
	return jobs.Outcome{Files: map[string][]byte{"total.txt": []byte(total)}, Summary: total}, call(ctx, p.kind.BeforeFinish)
}

func (plan) CheckPDF(_ context.Context, batch jobs.Batch, pdf []byte, _ orders.Coverage) error {
	if !bytes.Contains(pdf, fmt.Appendf(nil, "%s", batch.Items)) {
		return errors.New("it shows other numbers")
	}
	return nil
}

func (plan) CheckFinal(_ context.Context, batches []jobs.Batch, _ string, total []byte, _ orders.Coverage) error {
	if !bytes.HasPrefix(total, fmt.Appendf(nil, "%d ", len(batches))) {
		return errors.New("it has another total")
	}
	return nil
}

func call(ctx context.Context, hook func(context.Context) error) error {
	if hook == nil {
		return nil
	}
	return hook(ctx)
}
