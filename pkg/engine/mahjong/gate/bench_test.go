package gate_test

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// BenchmarkSweep is the engine's work for one level of the default sweep.
func BenchmarkSweep(b *testing.B) {
	generator := mahjong.NewGenerator("tirada")
	for i := 0; b.Loop(); i++ {
		level := generator.Level(1 + i*619%1500)
		if _, err := gate.Judge(b.Context(), level, 0); err != nil {
			b.Fatal(err)
		}
		if _, err := gate.MeanEffort(level); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMeanEffort(b *testing.B) {
	var levels []mahjong.Level
	for number := 50; number <= 1500; number += 50 {
		levels = append(levels, mahjong.NewGenerator("tirada").Level(number))
	}
	for i := 0; b.Loop(); i++ {
		if _, err := gate.MeanEffort(levels[i%len(levels)]); err != nil {
			b.Fatal(err)
		}
	}
}
