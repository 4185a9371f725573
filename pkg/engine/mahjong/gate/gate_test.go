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

func TestVerdictsUnderOtherRules(t *testing.T) {
	triples, cover, classic := mahjong.Rules{Match: 3}, mahjong.Rules{Free: mahjong.ByCover}, mahjong.Rules{Rule: mahjong.ClassicRule}
	for name, test := range map[string]struct {
		level   mahjong.Level
		verdict mahjong.Verdict
		reason  string
	}{
		"triples":              {mahjong.Level{Rules: triples, Board: boardtest.Stack("AAABBB")}, mahjong.Solved, ""},
		"mixed triples":        {mahjong.Level{Rules: triples, Board: boardtest.Stack("ABABAB")}, mahjong.Unsolvable, "with 3 slots; it needs 5"},
		"a larger guarantee":   {mahjong.Level{Rules: mahjong.Rules{Match: 3, Slots: 5}, Board: boardtest.Stack("ABABAB")}, mahjong.Solved, ""},
		"past the tray":        {mahjong.Level{Rules: triples, Board: boardtest.Stack("ABCDABCDABCD")}, mahjong.Unsolvable, "or even with 7"},
		"pairs as triples":     {mahjong.Level{Rules: triples, Board: boardtest.Row("AA")}, mahjong.Invalid, "needs a multiple of 3"},
		"cover":                {mahjong.Level{Rules: cover, Board: boardtest.Row("ABAB"), Solution: mahjong.Solution{0, 2, 1, 3}}, mahjong.Solved, ""},
		"classic":              {mahjong.Level{Rules: classic, Board: boardtest.Row("ABBA")}, mahjong.Solved, ""},
		"classic stack":        {mahjong.Level{Rules: classic, Board: boardtest.Stack("AA")}, mahjong.Unsolvable, "under the classic rule"},
		"a tray's solution":    {mahjong.Level{Rules: classic, Board: boardtest.Stack("AA"), Solution: mahjong.Solution{0, 1}}, mahjong.Invalid, "lies under"},
		"rules that are wrong": {mahjong.Level{Rules: mahjong.Rules{Slots: 9}, Board: boardtest.Row("AA")}, mahjong.Invalid, "larger than the tray"},
	} {
		if got := judge(t, test.level, 0); got.Verdict != test.verdict || !strings.Contains(got.Reason, test.reason) {
			t.Errorf("%s: the level is %s (%s)", name, got.Verdict, got.Reason)
		}
	}
}

func TestChosenPlayerIsMeasured(t *testing.T) {
	level := mahjong.NewGenerator("test").Level(1500)
	careful, err := gate.Options{Player: mahjong.Careful}.Judge(t.Context(), level)
	if casual := judge(t, level, 0); err != nil || careful.Player != mahjong.Careful || casual.Player != "" || careful.Wins <= casual.Wins {
		t.Errorf("the %s player wins %d, and the casual one %d: %v", careful.Player, careful.Wins, casual.Wins, err)
	}
	if _, err := (gate.Options{Player: "expert"}).Judge(t.Context(), level); err == nil {
		t.Error("an unknown player is measured")
	}
}

func TestOffTarget(t *testing.T) {
	for _, test := range []struct {
		target, tolerance float64
		wins              int
		want              bool
	}{
		{0, 0, 500, false}, {0.35, 0, 225, false}, {0.35, 0, 226, true}, {0.35, 0, 125, false}, {0.35, 0, 124, true}, {0.35, 0.05, 201, true},
	} {
		result := gate.Result{Level: mahjong.Level{Target: test.target, Tolerance: test.tolerance}, Difficulty: gate.Difficulty{Wins: test.wins}}
		if got := result.OffTarget(); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}

func TestMeanEffort(t *testing.T) {
	effort := func(rules mahjong.Rules, board mahjong.Board) gate.Effort {
		got, err := gate.MeanEffort(mahjong.Level{Rules: rules, Board: board})
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	for got, want := range map[*gate.Effort]gate.Effort{
		new(effort(mahjong.Rules{}, boardtest.Stack("ABCABC"))):                        {Moves: 6, ThreeSlots: 1},
		new(effort(mahjong.Rules{Match: 3}, boardtest.Stack("ABCABCABC"))):             {Moves: 9, ThreeSlots: 1},
		new(effort(mahjong.Rules{Rule: mahjong.ClassicRule}, boardtest.Row("ABBA"))):   {Moves: 4},
		new(effort(mahjong.Rules{Rule: mahjong.ClassicRule}, boardtest.Stack("AABB"))): {},
	} {
		if *got != want {
			t.Errorf("a forced game takes %+v, want %+v", *got, want)
		}
	}

	board := mahjong.NewGenerator("test").Level(1500).Board
	late := effort(mahjong.Rules{}, board)
	if slices.Reverse(board); effort(mahjong.Rules{}, board) != late || late.Moves < 1.2*float64(len(board)) || late.ThreeSlots < 2 {
		t.Errorf("a late level of %d tiles takes %+v, and %+v with its tiles reversed", len(board), late, effort(mahjong.Rules{}, board))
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
