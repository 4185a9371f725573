package wordsearch_test

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// shareAtTheEdges returns the percentage of the champions' straight words that lie in
// the outer two rows or columns of 16 × 16. Chance would put 25% there.
func shareAtTheEdges(t *testing.T, placement wordsearch.Placement) float64 {
	t.Helper()
	spec := specOf(t, wordsearch.English, 16, champions)
	spec.Placement = placement
	generator, straight, outer := generatorOf(t, spec), 0, 0
	for i := range 1000 {
		puzzle, err := generator.Generate(t.Context(), engine.Seed("edges").Rand("wordsearch", i))
		if err != nil {
			t.Fatal(err)
		}
		for _, answer := range puzzle.Words {
			line, step := answer.Row, steps[answer.Direction.String()]
			if step.row != 0 && step.column != 0 {
				continue
			}
			if straight++; step.column == 0 {
				line = answer.Column
			}
			if line <= 2 || line >= 15 {
				outer++
			}
		}
	}
	return 100 * float64(outer) / float64(straight)
}

func TestEvenPlacementKeepsWordsOffTheEdges(t *testing.T) {
	t.Parallel()
	even, dense := shareAtTheEdges(t, wordsearch.Even), shareAtTheEdges(t, wordsearch.Dense)
	t.Logf("in the outer two lines: %.1f%% when even, and %.1f%% when dense", even, dense)
	if even < 20 || even > 30 || dense < 35 {
		t.Error("even placement should be near chance, and dense placement far above it")
	}
}

func TestEvenPlacementFillsATightGrid(t *testing.T) {
	t.Parallel()
	spec := specOf(t, wordsearch.English, 12, champions)
	spec.Placement = wordsearch.Even
	generate(t, spec, runs(100, 1000))
}
