package mahjong_test

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A few deals take a hundred times the median, so use -benchtime 10000x.
func BenchmarkRandomTurtle(b *testing.B) {
	for _, rule := range []struct {
		name   string
		solver mahjong.Solver
	}{{"classic", classic}, {"two-slots", twoSlots}} {
		b.Run(rule.name, func(b *testing.B) {
			random, verdicts := seed.Rand("deals"), map[mahjong.Verdict]float64{}
			for b.Loop() {
				verdict, _, _ := rule.solver.Solve(b.Context(), mahjong.Turtle().Scatter(random))
				verdicts[verdict]++
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "deals/s")
			b.ReportMetric(100*verdicts[mahjong.Unsolvable]/float64(b.N), "%unsolvable")
			b.ReportMetric(verdicts[mahjong.Undecided], "undecided")
		})
	}
}

func BenchmarkLevel(b *testing.B) {
	generator := mahjong.NewGenerator(seed)
	for i := 0; b.Loop(); i++ {
		generator.Level(1 + i*619%1500)
	}
}

func BenchmarkHint(b *testing.B) {
	game, err := mahjong.NewGame(mahjong.NewGenerator(seed).Level(1500).Board)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		game.Hint()
	}
}

// Compare these with BenchmarkLevel, in the same run.
func BenchmarkAim(b *testing.B) {
	for name, goal := range map[string]mahjong.Goal{"pairs": {}, "careful": {Player: mahjong.Careful}, "triples": {Rules: tripleMatch}} {
		b.Run(name, func(b *testing.B) {
			generator, missed := mahjong.NewGenerator(seed), 0
			for i := 0; b.Loop(); i++ {
				goal.Number, goal.Target = 1+i*619%1500, 0.9-0.65*float64(i%10)/9
				if _, reached, err := generator.Aim(goal); err != nil {
					b.Fatal(err)
				} else if !reached {
					missed++
				}
			}
			b.ReportMetric(100*float64(missed)/float64(b.N), "%missed")
		})
	}
}
