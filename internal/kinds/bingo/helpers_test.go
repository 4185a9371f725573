package bingo

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/jobs"
)

// draftOrder takes a user's flags as far as the producer does before it enqueues.
func draftOrder(t testing.TB, args ...string) (jobs.Order, jobs.Inputs, error) {
	t.Helper()
	drafted, err := drafttest.Draft(t, "friday", new(Options), args...)
	return drafted.Order, drafted.Inputs, err
}

func tryPlan(t testing.TB, args ...string) (*plan, error) {
	t.Helper()
	order, inputs, err := draftOrder(t, args...)
	if err != nil {
		return nil, err
	}
	return newPlan(order, inputs)
}

func mustPlan(t testing.TB, args ...string) *plan {
	t.Helper()
	return must(tryPlan(t, args...))(t)
}

// must ends a test on an error: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func makeBatch(t testing.TB, p *plan, index int) jobs.Batch {
	t.Helper()
	items := must(p.Make(t.Context(), jobs.Place{Batch: index}))(t)
	return jobs.Batch{Index: index, First: p.seriesIn(index).First, Count: len(items), Items: items}
}

// A folder holds an order as the collector stores it, but with an empty manifest.
type folder string

// storeOrder makes an order with no check for duplicates.
func storeOrder(t testing.TB, args ...string) folder {
	t.Helper()
	return storeAs(t, func(*jobs.Order) {}, args...)
}

func storeAs(t testing.TB, change func(*jobs.Order), args ...string) folder {
	t.Helper()
	order, inputs, err := draftOrder(t, args...)
	must(order, err)(t)
	change(&order)
	out := t.TempDir()
	f := folder(filepath.Join(out, string(order.Name)))
	if logo, ok := inputs[logoInput]; ok {
		order.Inputs = map[jobs.InputName]jobs.Digest{logoInput: jobs.DigestOf(logo)}
		folder(out).write(t, string(orders.InputKey(jobs.DigestOf(logo))), logo)
	}
	f.write(t, jobs.OrderFile, must(json.Marshal(order))(t))
	f.write(t, jobs.ManifestFile, must(json.Marshal(jobs.Manifest{Format: jobs.Format}))(t))
	p := must(newPlan(order, inputs))(t)
	for index := 1; index <= p.batches(); index++ {
		batch := makeBatch(t, p, index)
		f.write(t, jobs.BatchFile(index, "csv"), must(p.Encode(batch))(t))
		f.write(t, jobs.BatchFile(index, "pdf"), must(p.Render(t.Context(), batch))(t))
	}
	for name, file := range must(p.Finish(t.Context(), nil))(t).Files {
		f.write(t, name, file)
	}
	return f
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) write(t testing.TB, name string, data []byte) {
	t.Helper()
	must(name, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))(t)
	must(name, os.WriteFile(f.path(name), data, 0o644))(t)
}

func (f folder) pdf(t testing.TB, batch int) *pdftest.PDF {
	t.Helper()
	return pdftest.OpenFile(t, f.path(jobs.BatchFile(batch, "pdf")))
}

// rows returns a batch's cards as the standard library reads them.
func (f folder) rows(t testing.TB, batch int) [][]string {
	t.Helper()
	file := must(os.ReadFile(f.path(jobs.BatchFile(batch, "csv"))))(t)
	return must(csv.NewReader(bytes.NewReader(file)).ReadAll())(t)[1:]
}

func (f folder) open(t testing.TB) *orders.Order {
	t.Helper()
	s := must(store.Open(store.Config{Location: filepath.Dir(string(f))}))(t)
	return must(orders.Open(t.Context(), s, store.Key(filepath.Base(string(f)))))(t)
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(problem.Flags.Describe(err), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// redLogo returns the path of a small PNG.
func redLogo(t testing.TB) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 60, 30))
	for i := range 60 * 30 {
		picture.Set(i%60, i/60, color.NRGBA{R: 220, G: uint8(i % 60), A: 255})
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))(t)
	f := folder(t.TempDir())
	f.write(t, "logo.png", file.Bytes())
	return f.path("logo.png")
}
