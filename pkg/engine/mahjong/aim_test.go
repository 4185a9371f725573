package mahjong_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

var tripleMatch = mahjong.Rules{Match: 3, Free: mahjong.ByCover}

// aim fails the test unless the goal gives a level whose solution replays.
func aim(t *testing.T, goal mahjong.Goal) (level mahjong.Level, reached bool) {
	t.Helper()
	level, reached, err := mahjong.NewGenerator(seed).Aim(goal)
	if err == nil {
		err = replay.Check(level.Board, level.Solution, goal.Rules)
	}
	if err != nil {
		t.Fatalf("%+v: %v", goal, err)
	}
	return level, reached
}

func skeletonOf(board mahjong.Board, rules mahjong.Rules) (*mahjong.Skeleton, error) {
	var positions []mahjong.Position
	for _, tile := range board {
		positions = append(positions, tile.Position)
	}
	return rules.NewSkeleton("mine", positions)
}

func TestAimedLevelsAreOnTargetInFreshGames(t *testing.T) {
	for _, goal := range []mahjong.Goal{
		{}, {Player: mahjong.Careful}, {Rules: tripleMatch}, {Rules: tripleMatch, Symbols: 12, Skeletons: []*mahjong.Skeleton{offsetLayers(t)}},
		{Rules: mahjong.Rules{Match: 3, Slots: 5}, Player: mahjong.Careful}, {Rules: mahjong.Rules{Rule: mahjong.ClassicRule}},
	} {
		levels, missed := scaled(4, 200), 0
		for i := range levels {
			goal.Number, goal.Target = 300+i*1200/levels, 0.9-0.65*float64(i%4)/3
			level, reached := aim(t, goal)
			if !reached || math.Abs(winRateOf(t, goal.Player, level, 500)-goal.Target) > mahjong.DefaultTolerance {
				missed++
			}
			if level.Target != goal.Target || level.Rules != goal.Rules || goal.Symbols > 0 && level.Board.Symbols() != goal.Symbols {
				t.Errorf("%+v gives %+v", goal, level)
			}
		}
		if missed > levels/50 {
			t.Errorf("%+v: %d of %d levels miss their targets", goal, missed, levels)
		}
	}
}

func TestAimSaysWhenItCannotReachTheTarget(t *testing.T) {
	flat, err := skeletonOf(boardtest.Loose("AABBCCDDEEFF"), mahjong.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	goal := mahjong.Goal{Number: 1, Target: 0.3, Skeletons: []*mahjong.Skeleton{flat}}
	if _, reached := aim(t, goal); reached {
		t.Error("loose tiles are called hard")
	}
	goal.Skeletons = append(goal.Skeletons, mahjong.Turtle())
	if level, reached := aim(t, goal); !reached || level.Skeleton != "Turtle" {
		t.Errorf("with a second skeleton it chose %q, and reached is %t", level.Skeleton, reached)
	}
}

func TestEveryGameIsDealtSolutionFirst(t *testing.T) {
	random := seed.Rand("any skeleton")
	for _, rules := range everyGame() {
		if got := rules.Skeletons(); len(got) != len(mahjong.Skeletons()) {
			t.Errorf("%v has %d built-in skeletons", rules, len(got))
		}
		for i := range scaled(3, 100) {
			start := randomPosition(random, rules, 15)
			skeleton, err := skeletonOf(start.board, rules)
			if clearable := start.allAlike().winnable(); (err == nil) != clearable {
				t.Fatalf("got %v, and clearable is %t, for %+v", err, clearable, start)
			} else if clearable {
				aim(t, mahjong.Goal{Number: i, Rules: rules, Target: 1 - random.Float64()/2, Skeletons: []*mahjong.Skeleton{skeleton}})
			}
		}
	}
}

func TestSpareSlotsAreUsed(t *testing.T) {
	level, _ := aim(t, mahjong.Goal{Number: 500, Rules: mahjong.Rules{Slots: 3}, Target: 0.3})
	if replay.Tray(level.Board, level.Solution, 2) == nil {
		t.Error("a hard level with three slots guaranteed has a solution that takes pair after pair")
	}
}

func TestPlainGoalGivesTheLevelOfTheCurve(t *testing.T) {
	level, reached := aim(t, mahjong.Goal{Number: 700, Player: mahjong.Casual, Rules: mahjong.Rules{}.WithDefaults()})
	if !reached || !slices.Equal(level.Board, mahjong.NewGenerator(seed).Level(700).Board) {
		t.Error("it is another level")
	}
}

// A change of this hash changes every studio's planned levels, and needs a new engine version.
func TestGoldenAimedLevels(t *testing.T) {
	hash := sha256.New()
	for i, rules := range []mahjong.Rules{{}, tripleMatch, {Slots: 3}, {Rule: mahjong.ClassicRule}} {
		level, _ := aim(t, mahjong.Goal{Number: 100 * i, Rules: rules, Player: mahjong.Careful, Target: 0.4})
		again, _, err := mahjong.NewGenerator(seed).Redeal(level, mahjong.Goal{Rules: rules, Target: 0.8})
		fmt.Fprintln(hash, level.Skeleton, level.Solution, level.Board.Hash(), again.Board.Hash(), err)
	}
	if got, want := fmt.Sprintf("%x", hash.Sum(nil)), "971ec80f9eefc47361fffd6c2ec38f776eb0b213d01afc866a6d091535b69581"; got != want {
		t.Errorf("the levels hash to %s, want %s", got, want)
	}
}

func TestRedeal(t *testing.T) {
	// A studio's board: off the origin, in no order, with symbols of its own.
	random := seed.Rand("studio")
	old := mahjong.Level{Number: 9, Skeleton: "theirs", Tag: "boss", Board: mahjong.PlainDeal(tripleMatch, offsetLayers(t), 12, random)}
	random.Shuffle(len(old.Board), func(i, j int) { old.Board[i], old.Board[j] = old.Board[j], old.Board[i] })
	few := old
	few.Board = slices.Clone(old.Board)
	for i := range old.Board {
		old.Board[i].X -= 7
		old.Board[i].Symbol += 100
		few.Board[i].Symbol = 100
	}
	var spare []mahjong.Symbol
	for symbol := range mahjong.Symbol(20) {
		spare = append(spare, 100+symbol)
	}

	for name, test := range map[string]struct {
		old     mahjong.Level
		target  float64
		spare   []mahjong.Symbol
		reached bool
		symbols func(int) bool
	}{
		"harder":          {old, 0.25, spare, true, func(n int) bool { return n == 12 }},
		"easier":          {old, 0.9, spare, true, func(n int) bool { return n == 12 }},
		"with spare ones": {few, 0.5, spare, true, func(n int) bool { return n > 3 }},
		"with none":       {few, 0.5, nil, false, func(n int) bool { return n == 1 }},
	} {
		t.Run(name, func(t *testing.T) {
			got, reached, err := mahjong.NewGenerator(seed).Redeal(test.old, mahjong.Goal{Rules: tripleMatch, Target: test.target}, test.spare...)
			if err != nil || replay.Check(got.Board, got.Solution, tripleMatch) != nil {
				t.Fatalf("got %+v and %v", got, err)
			}
			rate := winRateOf(t, mahjong.Casual, got, 300)
			if reached != test.reached || reached != (math.Abs(rate-test.target) <= 0.1) || !test.symbols(got.Board.Symbols()) {
				t.Errorf("reached is %t, with %d symbols and a win rate of %.2f", reached, got.Board.Symbols(), rate)
			}
			samePlaces := slices.EqualFunc(got.Board, test.old.Board, func(a, b mahjong.Tile) bool { return a.Position == b.Position && a.Symbol >= 100 })
			if !samePlaces || got.Number != 9 || got.Skeleton != "theirs" || got.Tag != "boss" {
				t.Errorf("more than the deal changed: %+v", got)
			}
		})
	}
}

func TestRedealGivesAnotherBoard(t *testing.T) {
	for number := range 10 {
		old := mahjong.Level{Number: number, Board: boardtest.Stack("AABB")}
		if got, _, err := mahjong.NewGenerator(seed).Redeal(old, mahjong.Goal{Target: 1}); err != nil || !slices.Equal(got.Board, boardtest.Stack("BBAA")) {
			t.Fatalf("got %v and %v", got.Board, err)
		}
	}
}

func TestImpossibleGoalsAreNamed(t *testing.T) {
	generator, classic := mahjong.NewGenerator(seed), mahjong.Rules{Rule: mahjong.ClassicRule}
	aim := func(goal mahjong.Goal) error {
		_, _, err := generator.Aim(goal)
		return err
	}
	redeal := func(board mahjong.Board, goal mahjong.Goal) error {
		_, _, err := generator.Redeal(mahjong.Level{Board: board}, goal)
		return err
	}
	four, _ := skeletonOf(boardtest.Row("AAAA"), mahjong.Rules{})
	for want, err := range map[string]error{
		"target: 1.4 is not a win rate":   aim(mahjong.Goal{Target: 1.4}),
		"target: NaN":                     aim(mahjong.Goal{Target: math.NaN()}),
		"tolerance: -1":                   aim(mahjong.Goal{Tolerance: -1}),
		"symbols: 37 is out of range":     aim(mahjong.Goal{Symbols: 37}),
		`player: "expert"`:                aim(mahjong.Goal{Player: "expert"}),
		"match: tiles cannot match":       aim(mahjong.Goal{Rules: mahjong.Rules{Match: 4}}),
		"3 symbols need 6 tiles":          aim(mahjong.Goal{Symbols: 3, Skeletons: []*mahjong.Skeleton{four}}),
		"left over; add 2 or remove 1":    aim(mahjong.Goal{Rules: tripleMatch, Skeletons: []*mahjong.Skeleton{four}}),
		"there are no tiles":              redeal(nil, mahjong.Goal{}),
		"odd (3)":                         redeal(boardtest.Row("AAA"), mahjong.Goal{}),
		"2 tiles stay; lower its tallest": redeal(boardtest.Stack("AA"), mahjong.Goal{Rules: classic}),
		"can have 1 of the symbols":       redeal(boardtest.Row("AAAA"), mahjong.Goal{Symbols: 2}),
		"<nil>":                           aim(mahjong.Goal{Number: 1, Rules: tripleMatch, Symbols: 36, Target: 0.05}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
