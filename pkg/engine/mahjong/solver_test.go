package mahjong_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

const seed engine.Seed = "test"

var (
	classic  = mahjong.Solver{Classic: true}
	twoSlots = mahjong.Solver{Slots: 2}
)

// scaled returns the size of a quick run, or of a full one.
func scaled(quick, long int) int {
	if testutil.Long() {
		return long
	}
	return quick
}

// solvable fails the test unless the solver decides, and any solution replays.
func solvable(t *testing.T, solver mahjong.Solver, board mahjong.Board) bool {
	t.Helper()
	verdict, solution, err := solver.Solve(t.Context(), board)
	if err != nil {
		t.Fatal(err)
	}
	return confirmed(t, solver, board, verdict, solution)
}

func confirmed(t *testing.T, solver mahjong.Solver, board mahjong.Board, verdict mahjong.Verdict, solution mahjong.Solution) bool {
	t.Helper()
	var err error
	switch {
	case verdict == mahjong.Unsolvable:
		return false
	case verdict != mahjong.Solved:
		t.Fatalf("%+v: %s on %#v", solver, verdict, board)
	case solver.Classic:
		err = replay.Check(board, solution, mahjong.Rules{Match: solver.Match, Free: solver.Free, Rule: mahjong.ClassicRule})
	default:
		err = replay.Check(board, solution, mahjong.Rules{Match: solver.Match, Free: solver.Free, Slots: solver.Slots})
	}
	if err != nil {
		t.Fatalf("%+v: %v on %#v", solver, err, board)
	}
	return true
}

func TestSolverKnowsSmallBoards(t *testing.T) {
	for name, test := range map[string]struct {
		board   mahjong.Board
		slots   int
		classic bool
	}{
		"stack AA":         {boardtest.Stack("AA"), 2, false},
		"stack AABB":       {boardtest.Stack("AABB"), 2, false},
		"row ABAB":         {boardtest.Row("ABAB"), 3, false},
		"row ABBA":         {boardtest.Row("ABBA"), 2, true},
		"stack ABCABC":     {boardtest.Stack("ABCABC"), 4, false},
		"stack ABCDABCD":   {boardtest.Stack("ABCDABCD"), 5, false},
		"stack and loose":  {slices.Concat(boardtest.Stack("EABCDE"), boardtest.Loose("ABCD")), 3, false},
		"pair from origin": {mahjong.Board{{}, {Position: mahjong.Position{X: 4}}}, 2, true},
	} {
		t.Run(name, func(t *testing.T) {
			for slots := 1; slots <= 5; slots++ {
				if got := solvable(t, mahjong.Solver{Slots: slots}, test.board); got != (slots >= test.slots) {
					t.Errorf("solvable with %d slots: %t; it needs %d", slots, got, test.slots)
				}
			}
			// So few steps show that a loss is seen at once.
			if got := solvable(t, mahjong.Solver{Classic: true, Steps: 5}, test.board); got != test.classic {
				t.Errorf("classically solvable: %t", got)
			}
		})
	}
}

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	random := seed.Rand("small boards")
	for _, rules := range everyGame() {
		solver, boards, lost := rules.Solver(0), scaled(100, 5000), 0
		for range boards {
			start := randomPosition(random, rules, 15)
			// Under the classic rule, most random shapes are lost whatever their symbols.
			for tries := 5; tries > 0 && start.classic() && !start.allAlike().winnable(); tries-- {
				start = randomPosition(random, rules, 15)
			}
			board, want := start.board, start.guaranteed().winnable()
			if !want {
				lost++
			}
			got := map[string]bool{"solver": solvable(t, solver, board)}
			verdict, solution := mahjong.SearchPicks(board, solver)
			got["picks"] = confirmed(t, solver, board, verdict, solution)
			if rules.Slots == rules.Match {
				verdict, solution = mahjong.SearchSets(board, solver)
				got["sets"] = confirmed(t, solver, board, verdict, solution)
			}
			for search, solved := range got {
				if solved != want {
					t.Fatalf("%+v: %s says solvable is %t on %#v", solver, search, solved, board)
				}
			}
		}
		if lost == 0 && rules.Slots < 2*rules.Match-1 || lost > boards*9/10 {
			t.Errorf("%+v: %d of %d boards are lost, which tests too little", solver, lost, boards)
		}
	}
}

// These boards are past brute force, and need many clauses and backjumps.
func TestSearchesAgreeWithEachOther(t *testing.T) {
	random := seed.Rand("middling boards")
	for _, solver := range []mahjong.Solver{classic, twoSlots, {Match: 3, Classic: true}, {Match: 3}, {Match: 3, Free: mahjong.ByCover}} {
		boards, lost, match := scaled(40, 2000), 0, max(solver.Match, 2)
		for range boards {
			board := randomBoard(random, (24+random.IntN(20))/match, match)
			solvable(t, solver, board) // Together they decide every board, even where one alone does not.
			want, _ := mahjong.SearchPicks(board, solver)
			verdict, solution := mahjong.SearchSets(board, solver)
			if want == mahjong.Undecided || verdict == mahjong.Undecided {
				continue
			}
			if !confirmed(t, solver, board, verdict, solution) {
				lost++
			}
			if verdict != want {
				t.Fatalf("%+v: sets say %s and picks say %s on %#v", solver, verdict, want, board)
			}
		}
		if lost < boards/10 || lost > boards*19/20 {
			t.Errorf("%+v: %d of %d boards are lost, which tests too little", solver, lost, boards)
		}
	}
}

// A studio's boards come without solutions, and some are dealt at random.
func TestLargeTripleBoardsAreDecided(t *testing.T) {
	rules := mahjong.Rules{Match: 3, Free: mahjong.ByCover}
	for i := range scaled(4, 100) {
		level, _ := aim(t, mahjong.Goal{Number: i, Rules: rules, Target: 0.1, Tolerance: 0.5, Skeletons: []*mahjong.Skeleton{mahjong.Turtle()}})
		if !solvable(t, rules.Solver(0), level.Board) {
			t.Errorf("level %d is called unsolvable", i)
		}
		scattered := rules.Scatter(mahjong.Turtle(), seed.Rand("deal", i))
		solvable(t, rules.Solver(0), scattered)
		solvable(t, mahjong.Solver{Match: 3, Free: mahjong.ByCover, Slots: 7}, scattered)
	}
}

func TestCheckerRejectsPlantedFaults(t *testing.T) {
	random := seed.Rand("planted faults")
	for _, rules := range everyGame() {
		rejected := 0
		for range scaled(100, 5000) {
			start := randomPosition(random, rules, 15).guaranteed()
			// A solution with a slot too many is a subtle fault in itself.
			solver := mahjong.Solver{Match: rules.Match, Free: rules.Free, Slots: rules.Slots + random.IntN(2)}
			_, solution, _ := solver.Solve(t.Context(), start.board)
			if len(solution) == 0 {
				continue
			}
			start.board = slices.Clone(start.board)
			switch a, b := random.IntN(len(solution)), random.IntN(len(solution)); random.IntN(6) {
			case 0:
				solution[a], solution[b] = solution[b], solution[a]
			case 1:
				solution[a] = solution[b]
			case 2:
				solution = solution[:a]
			case 3:
				start.board[a].Symbol++
			case 4:
				start.board[a].Symbol, start.board[b].Symbol = start.board[b].Symbol, start.board[a].Symbol
			}
			err := replay.Check(start.board, solution, rules)
			if (err == nil) != start.wonBy(solution) {
				t.Fatalf("%v: the checker says %v of %v on %#v", rules, err, solution, start.board)
			}
			if err != nil {
				rejected++
			}
		}
		if rejected < 20 {
			t.Errorf("%v: only %d faults were planted", rules, rejected)
		}
	}
}

// The published figure is 2.95%.
func TestShareOfRandomTurtlesThatAreLost(t *testing.T) {
	deals, lost := scaled(500, 10_000), 0
	for i := range deals {
		if !solvable(t, classic, mahjong.Turtle().Scatter(seed.Rand("deal", i))) {
			lost++
		}
	}
	if least, most := scaled(5, 250), scaled(27, 340); lost < least || lost > most {
		t.Errorf("%d of %d deals are lost, want %d to %d", lost, deals, least, most)
	}
}

func TestRunningOutOfStepsIsUndecided(t *testing.T) {
	for i := range 20 {
		board, _ := mahjong.Turtle().Deal(mahjong.Symbols, seed.Rand("deal", i))
		for _, steps := range []int{1, 10, 100, 300, 400} {
			verdict, _, err := mahjong.Solver{Steps: steps}.Solve(t.Context(), board)
			if err != nil || verdict == mahjong.Unsolvable || steps < len(board) && verdict != mahjong.Undecided {
				t.Fatalf("a solvable board is %s in %d steps: %v", verdict, steps, err)
			}
		}
	}
}

func TestSolverErrors(t *testing.T) {
	if verdict, _, err := twoSlots.Solve(t.Context(), boardtest.Row("AB")); verdict != mahjong.Invalid || err == nil {
		t.Errorf("a board with symbols left over is %s: %v", verdict, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if verdict, _, err := twoSlots.Solve(ctx, boardtest.Row("AA")); verdict != mahjong.Undecided || !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search is %s: %v", verdict, err)
	}
}
