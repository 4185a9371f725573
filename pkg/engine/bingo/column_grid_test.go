package bingo

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tirada/tirada/pkg/engine"
)

var columnGrids = []Variant{Balls75, Balls80, Balls30}

func TestColumnGridsCountTheirSets(t *testing.T) {
	for v, want := range map[Variant]uint64{Balls75: 111_007_923_832_370_565, Balls80: 551_029_849_700_625, Balls30: 1_728_000} {
		if got := NewColumnGrid(v).Sets(); got != want {
			t.Errorf("%d balls have %d sets, want %d", v, got, want)
		}
	}
}

// Key reverses Deal however the columns are shuffled, so keys and sets of numbers
// match one to one.
func TestAKeyStandsForOneSetOfNumbers(t *testing.T) {
	random := engine.Seed("keys").Rand("test")
	for _, v := range columnGrids {
		grid := NewColumnGrid(v)
		keys := []Key{0, Key(grid.Sets() - 1)}
		for range 5000 {
			keys = append(keys, Key(random.Uint64N(grid.Sets())))
		}
		for _, key := range keys {
			first, second := grid.Deal(key, random), grid.Deal(key, random)
			if got := grid.Key(&first); got != key {
				t.Fatalf("%d balls: key %d deals %d, whose key is %d", v, key, first, got)
			}
			if !slices.Equal(slices.Sorted(slices.Values(first[:])), slices.Sorted(slices.Values(second[:]))) {
				t.Fatalf("%d balls: key %d deals both %d and %d", v, key, first, second)
			}
		}
	}
}

// worstPairDeviation tests each square together with the one below it and with the
// one to its right: every two balls that the rules allow must be equally likely.
func worstPairDeviation(v Variant, draw func(*rand.Rand) Squares) (worst float64) {
	random, cards := engine.Seed("columns").Rand("test", int(v)), make([]Squares, samples/2)
	for i := range cards {
		cards[i] = draw(random)
	}
	side := v.Columns()
	span := int(v) / side
	for first := range side * side {
		for _, second := range []int{(first + side) % (side * side), first/side*side + (first+1)%side} {
			if cards[0][first] == Blank || cards[0][second] == Blank {
				continue
			}
			seen, chances := map[[2]Ball]int{}, map[[2]Ball]float64{}
			for i := range cards {
				seen[[2]Ball{cards[i][first], cards[i][second]}]++
			}
			for i := range span * span {
				if a, b := Ball(first%side*span+i/span+1), Ball(second%side*span+i%span+1); a != b {
					chances[[2]Ball{a, b}] = 0
				}
			}
			for pair := range chances {
				chances[pair] = 1 / float64(len(chances))
			}
			worst = max(worst, deviation(seen, chances))
		}
	}
	return worst
}

func TestColumnGridsAreUnbiased(t *testing.T) {
	t.Parallel()
	for _, v := range columnGrids {
		grid, side := NewColumnGrid(v), v.Columns()
		fair := func(random *rand.Rand) Squares { return grid.Deal(Key(random.Uint64N(grid.Sets())), random) }
		if z := worstPairDeviation(v, fair); z > biased {
			t.Errorf("%d balls deviate by %.1f sigma", v, z)
		}
		for bias, draw := range map[string]func(*rand.Rand) Squares{
			"a tenth of the keys is never drawn": func(random *rand.Rand) Squares {
				return grid.Deal(Key(random.Uint64N(grid.Sets()/10*9)), random)
			},
			"one card in five has two squares sorted": func(random *rand.Rand) Squares {
				s := fair(random)
				if random.IntN(5) == 0 {
					s[0], s[side] = min(s[0], s[side]), max(s[0], s[side])
				}
				return s
			},
			"one card in ten repeats a column in the next": func(random *rand.Rand) Squares {
				s := fair(random)
				for row, repeats := 0, random.IntN(10) == 0; repeats && row < side; row++ {
					s[row*side+1] = s[row*side] + Ball(int(v)/side)
				}
				return s
			},
		} {
			if z := worstPairDeviation(v, draw); z <= biased {
				t.Errorf("%d balls: the test misses that %s, which deviates by only %.1f sigma", v, bias, z)
			}
		}
	}
}
