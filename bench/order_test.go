//go:build unix

package main

import (
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/standalone"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

// BenchmarkOrder does what "producer bingo --series 100000" does, inside the test
// binary, where it can be profiled:
//
//	go test ./bench -bench Order -benchtime 3x -cpuprofile cpu.out
func BenchmarkOrder(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	ctx, kind := b.Context(), bingo.Adapter()
	_, err := kong.Must(kind.Order).Parse([]string{"--series", "100000"})
	must(err)
	draft, err := kind.Order.Draft(ctx)
	must(err)
	out, err := store.Open(store.Config{Location: b.TempDir()})
	must(err)
	conn, stop, err := standalone.Start(ctx, standalone.Config{Kinds: kinds.Catalogue(), Store: out, Workers: 2})
	must(err)
	defer stop()

	client := producer.Producer{Conn: conn, Patience: time.Minute}
	b.ReportAllocs()
	for b.Loop() {
		submission, err := producer.Compose(kind.Kind, draft, producer.Choices{Name: producer.FreshName("bench"), Window: 8})
		must(err)
		status, err := client.Submit(ctx, submission)
		must(err)
		status, err = client.Follow(ctx, status, func(wire.Status) {})
		if must(err); status.State != orders.Complete {
			b.Fatalf("the order ended as %+v", status)
		}
	}
}
