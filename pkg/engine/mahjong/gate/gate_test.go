package gate_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

func judge(t *testing.T, level mahjong.Level, steps int) gate.Result {
	t.Helper()
	result, err := gate.Judge(t.Context(), level, steps)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVerdicts(t *testing.T) {
	turtle, order := mahjong.Turtle().Deal(mahjong.Symbols, engine.Seed("test").Rand("deal"))
	for name, test := range map[string]struct {
		board    mahjong.Board
		solution mahjong.Solution
		steps    int
		verdict  mahjong.Verdict
		reason   string
		proved   bool
	}{
		"stored solution":    {turtle, order, 0, mahjong.Solved, "", true},
		"no solution":        {turtle, nil, 0, mahjong.Solved, "", true},
		"stack AABB":         {boardtest.Stack("AABB"), nil, 0, mahjong.Solved, "", true},
		"row ABAB":           {boardtest.Row("ABAB"), nil, 0, mahjong.Unsolvable, "it needs 3", false},
		"stack ABCABC":       {boardtest.Stack("ABCABC"), nil, 0, mahjong.Unsolvable, "it needs 4", false},
		"stack ABCDABCD":     {boardtest.Stack("ABCDABCD"), nil, 0, mahjong.Unsolvable, "or even with 4", false},
		"wrong solution":     {boardtest.Row("ABBA"), mahjong.Solution{1, 2, 0, 3}, 0, mahjong.Invalid, "stored solution is wrong: pick 1", false},
		"three-slot order":   {boardtest.Row("ABBA"), mahjong.Solution{0, 1, 2, 3}, 0, mahjong.Invalid, "needs slot 3", false},
		"symbol left over":   {boardtest.Row("AAAB"), nil, 0, mahjong.Invalid, "symbol 0 is left over", false},
		"overlap":            {make(mahjong.Board, 2), nil, 0, mahjong.Invalid, "overlap", false},
		"solver runs out":    {turtle, nil, 10, mahjong.Undecided, "search for a two-slot order ran out", false},
		"the player has not": {turtle, order, 10, mahjong.Undecided, "virtual player ran out", true},
	} {
		t.Run(name, func(t *testing.T) {
			got := judge(t, mahjong.Level{Number: 7, Board: test.board, Solution: test.solution}, test.steps)
			if got.Number != 7 || got.Verdict != test.verdict || !strings.Contains(got.Reason, test.reason) || (got.Solution != nil) != test.proved {
				t.Errorf("level %d is %s (%s), with solution %v", got.Number, got.Verdict, got.Reason, got.Solution)
			}
		})
	}
}

func TestDifficultyOfAForcedGame(t *testing.T) {
	got := judge(t, mahjong.Level{Board: boardtest.Stack("ABCABC")}, 0).Difficulty
	if want := (gate.Difficulty{Moves: 6, ThreeSlots: 1, Wins: gate.Plays}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// The player must not see the stored solution, and a pack may list tiles in any order.
func TestDifficultyDependsOnTheBoardAlone(t *testing.T) {
	generator, undid := mahjong.NewGenerator("test"), false
	for number := 1490; number <= 1500; number++ {
		level := generator.Level(number)
		want := judge(t, level, 0)
		slices.Reverse(level.Board)
		got := judge(t, mahjong.Level{Board: level.Board}, 0)
		if got.Difficulty != want.Difficulty || got.Verdict != mahjong.Solved {
			t.Errorf("level %d is %s with %+v, want %+v", number, got.Verdict, got.Difficulty, want.Difficulty)
		}
		undid = undid || got.Moves > len(level.Board)
	}
	if !undid {
		t.Error("the player never undid a move on the hardest levels")
	}
}

func TestCancellingGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := gate.Judge(ctx, mahjong.Level{Board: boardtest.Row("AA")}, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v and %v", result, err)
	}
}

func Example() {
	level := mahjong.Level{Number: 1}
	for i, symbol := range []mahjong.Symbol{0, 1, 0, 1} {
		level.Board = append(level.Board, mahjong.Tile{Position: mahjong.Position{X: 2 * i}, Symbol: symbol})
	}
	result, err := gate.Judge(context.Background(), level, mahjong.DefaultSteps)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	fmt.Println(result.Reason)
	// Output:
	// unsolvable
	// no order clears the board with 2 slots; it needs 3
}
