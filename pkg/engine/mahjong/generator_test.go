package mahjong_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

func winRate(t *testing.T, board mahjong.Board, plays int) float64 {
	t.Helper()
	return winRateOf(t, mahjong.Casual, mahjong.Level{Board: board}, plays)
}

// A change of this hash changes every studio's levels, and needs a new engine version.
func TestGoldenLevels(t *testing.T) {
	generator, hash := mahjong.NewGenerator("tirada"), sha256.New()
	for number := 1; number <= 1500; number += 50 {
		level := generator.Level(number)
		fmt.Fprintln(hash, level.Skeleton, level.Solution, level.Board.Hash())
	}
	if got, want := fmt.Sprintf("%x", hash.Sum(nil)), "35d137f60bc4bae4bb1a61cb8518b6a91f975a5d4eb1b5d063825f8406d2d468"; got != want {
		t.Errorf("the levels hash to %s, want %s", got, want)
	}
}

func TestLevelDependsOnSeedSkeletonsAndNumberAlone(t *testing.T) {
	want := mahjong.NewGenerator(seed).Level(700)
	backwards := mahjong.Skeletons()
	slices.Reverse(backwards)
	used := mahjong.NewGenerator(seed, backwards...)
	used.Level(699)
	if got := used.Level(700); !slices.Equal(got.Board, want.Board) {
		t.Error("the level depends on the one before, or on the order of the skeletons")
	}
	if slices.Equal(mahjong.NewGenerator("another").Level(700).Board, want.Board) {
		t.Error("the level does not depend on the seed")
	}
}

func TestWinRateFalls(t *testing.T) {
	generator, stride := mahjong.NewGenerator(seed), scaled(10, 1)
	var rates []float64
	for number := 1; number <= 1500; number += stride {
		level := generator.Level(number)
		if err := replay.Tray(level.Board, level.Solution, 2); err != nil {
			t.Fatalf("level %d: %v", number, err)
		}
		rates = append(rates, winRate(t, level.Board, 200))
	}
	hundred := 100 / stride
	first, last, rho := mean(rates[:hundred]), mean(rates[len(rates)-hundred:]), spearman(rates)
	if first < 0.9 || last > 0.4 || rho > -0.8 {
		t.Errorf("the win rate goes from %.2f to %.2f, with a rank correlation of %.2f", first, last, rho)
	}
}

func mean(values []float64) (mean float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

// spearman correlates values with their places. Ties keep their order, which can
// only raise the result.
func spearman(values []float64) float64 {
	places := make([]int, len(values))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	sum, n := 0.0, float64(len(values))
	for rank, place := range places {
		sum += float64((rank - place) * (rank - place))
	}
	return 1 - 6*sum/(n*(n*n-1))
}

func TestCasualPlayer(t *testing.T) {
	for symbols, want := range map[int]float64{36: 0.70, 12: 0.96} {
		var rates []float64
		for i := range 400 {
			board, _ := mahjong.Turtle().Deal(symbols, seed.Rand("deal", i))
			rates = append(rates, winRate(t, board, 10))
		}
		if got := mean(rates); got < want-0.04 || got > want+0.04 {
			t.Errorf("it wins %.2f of Turtles with %d symbols, want about %.2f", got, symbols, want)
		}
	}
	if won, lost := winRate(t, boardtest.Stack("ABCABC"), 5), winRate(t, boardtest.Stack("ABCDABCD"), 5); won != 1 || lost != 0 {
		t.Errorf("it wins %v of stack ABCABC and %v of stack ABCDABCD", won, lost)
	}
}

func TestAnySkeletonGivesSolvedLevels(t *testing.T) {
	random := seed.Rand("skeletons")
	for range 100 {
		var positions []mahjong.Position
		for _, tile := range randomBoard(random, 1+random.IntN(30), 2) {
			positions = append(positions, tile.Position)
		}
		skeleton, err := mahjong.NewSkeleton("random", positions)
		if err != nil {
			t.Fatal(err)
		}
		level := mahjong.NewGenerator(seed, skeleton).Level(1 + random.IntN(2000))
		if err := replay.Tray(level.Board, level.Solution, 2); err != nil {
			t.Fatalf("%v on %v", err, positions)
		}
	}
}

func TestBuiltInSkeletons(t *testing.T) {
	skeletons := mahjong.Skeletons()
	if len(skeletons) < 13 || !slices.IsSortedFunc(skeletons, func(a, b *mahjong.Skeleton) int { return a.Len() - b.Len() }) {
		t.Errorf("there are %d skeletons, or they do not go from small to large", len(skeletons))
	}
	for _, s := range skeletons {
		if again, err := mahjong.NewSkeleton("", s.Positions()); err != nil || !slices.Equal(again.Positions(), s.Positions()) {
			t.Errorf("%s is not as NewSkeleton would make it: %v", s.Name(), err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	skeleton := func(positions ...mahjong.Position) error {
		_, err := mahjong.NewSkeleton("", positions)
		return err
	}
	for want, err := range map[string]error{
		"no tiles":                    skeleton(),
		"odd (1)":                     skeleton(mahjong.Position{}),
		"(0,0,0) and (1,1,0) overlap": skeleton(mahjong.Position{}, mahjong.Position{X: 1, Y: 1}),
		"too far out":                 skeleton(mahjong.Position{}, mahjong.Position{X: 1000}),
		"too far from the others":     skeleton(mahjong.Position{X: -600}, mahjong.Position{X: 600}),
		"limit is 1000":               make(mahjong.Board, 1002).Validate(),
		"symbol 1 is left over":       boardtest.Row("ABABBC").Validate(),
		"has symbol -1":               boardtest.Row("@@").Validate(),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
