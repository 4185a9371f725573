package bingo

import (
	"strconv"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// BenchmarkSteps times each step of a default batch.
func BenchmarkSteps(b *testing.B) {
	p := mustPlan(b, "--series=1000")
	batch, place := makeBatch(b, p, 1), jobs.Place{Batch: 1}
	step := func(name string, run func(b *testing.B) (file []byte)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var file []byte
			for b.Loop() {
				file = run(b)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*batch.Count), "µs/series")
			b.ReportMetric(float64(len(file))/float64(batch.Count), "bytes/series")
		})
	}
	step("make", func(b *testing.B) []byte { must(p.Make(b.Context(), place))(b); return nil })
	step("check", func(b *testing.B) []byte { must(p.Check(place, batch.Items))(b); return nil })
	step("encode", func(b *testing.B) []byte { return must(p.Encode(batch))(b) })
	step("render", func(b *testing.B) []byte { return must(p.Render(b.Context(), batch))(b) })
	pdf := must(p.Render(b.Context(), batch))(b)
	step("read some pages", func(b *testing.B) []byte {
		must(0, p.CheckPDF(b.Context(), batch, pdf, orders.SomePages))(b)
		return nil
	})
	barcodes := mustPlan(b, "--series=1000", "--barcode")
	step("render barcodes", func(b *testing.B) []byte { return must(barcodes.Render(b.Context(), batch))(b) })
}

// BenchmarkSmallOrder times all that the roles ask of the kind for an order of ten series.
func BenchmarkSmallOrder(b *testing.B) {
	order, inputs, err := draftOrder(b, "--series=10")
	must(order, err)(b)
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		// Each order prints other characters, and so needs other subsets of the fonts.
		order.Seed = engine.Seed(strconv.Itoa(n))
		order.Name = jobs.Name("bingo-" + jobs.DigestOf([]byte(order.Seed))[:8])
		worker, collector := must(newPlan(order, inputs))(b), must(newPlan(order, inputs))(b)
		batch := makeBatch(b, worker, 1)
		must(collector.Check(jobs.Place{Batch: 1}, batch.Items))(b)
		must(collector.Encode(batch))(b)
		must(0, collector.CheckPDF(b.Context(), batch, must(worker.Render(b.Context(), batch))(b), orders.SomePages))(b)
		packing := must(worker.Finish(b.Context(), nil))(b).Files[PackingFile]
		must(0, collector.CheckFinal(b.Context(), nil, PackingFile, packing, orders.SomePages))(b)
	}
}
