package pack

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// BenchmarkTurtle times each thing that a sweep does with a level of 144 tiles.
func BenchmarkTurtle(b *testing.B) {
	board, solution := mahjong.Turtle().Deal(mahjong.Symbols, engine.Seed("bench").Rand("deal"))
	lines := []Line{{Result: gate.Result{Level: mahjong.Level{Number: 1, Board: board, Solution: solution}, Verdict: mahjong.Solved}}}
	asArrays, asObjects := must(lines[0].Marshal())(b), must(Objects(lines, Pack{}, Halves))(b)
	entry := read(b, Halves, string(asObjects)).Entries[0]
	for name, step := range map[string]func(){
		"read arrays":   func() { read(b, Halves, string(asArrays)) },
		"read objects":  func() { read(b, Halves, string(asObjects)) },
		"decode":        func() { must(entry.Level())(b) },
		"write a line":  func() { must(lines[0].Marshal())(b) },
		"parse a line":  func() { must(ParseLine(asArrays))(b) },
		"write objects": func() { must(Objects(lines, Pack{}, Halves))(b) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
		})
	}
}
