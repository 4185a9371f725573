//go:build unix

package main

import (
	"testing"
	"time"

	"github.com/tirada/tirada/examples"
	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
)

// BenchmarkOrder does what "producer bingo --series 100000" does, inside the test
// binary, where it can be profiled:
//
//	go test ./bench -bench Order -benchtime 3x -cpuprofile cpu.out
func BenchmarkOrder(b *testing.B) {
	placeOrders(b, options.WithDefaults(&bingo.Options{Series: new(100_000)}))
}

// BenchmarkSweep does the same for "producer levels".
func BenchmarkSweep(b *testing.B) { placeOrders(b, options.WithDefaults(&levels.Options{})) }

// BenchmarkWordSearches does the same for a book of 2,000.
func BenchmarkWordSearches(b *testing.B) {
	order := options.WithDefaults(&wordsearch.Options{Lists: []string{"chess-champions.txt"}})
	order.Count = 2000
	placeOrders(b, order)
}

func placeOrders(b *testing.B, order options.Set) {
	b.Helper()
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	ctx, tirada := b.Context(), app.App{Kinds: kinds.All()}
	pipeline, err := tirada.Start(ctx, b.TempDir(), 2, time.Minute)
	must(err)
	defer pipeline.Close()

	b.ReportAllocs()
	for b.Loop() {
		draft, err := app.NewDraft(ctx, order, app.CommonOptions{}, examples.Files)
		must(err)
		status, err := pipeline.Place(ctx, draft)
		must(err)
		status, err = pipeline.Follow(ctx, status, func(wire.Status) {})
		if must(err); status.State != orders.Complete {
			b.Fatalf("the order ended as %+v", status)
		}
	}
}
