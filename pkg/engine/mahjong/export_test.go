package mahjong

import (
	"cmp"

	"github.com/tirada/tirada/pkg/engine"
)

// A solver hides the faults of one search whenever the other finishes first, so
// tests also run each alone.

const aloneSteps = 100_000

func SearchSets(board Board, solver Solver) (Verdict, Solution) {
	steps := &stepBudget{left: aloneSteps}
	pairs := newSetSearch(startOf(board, solver), steps)
	for round := 1; steps.left > 0; round++ {
		steps.allow(4 * luby(round))
		if verdict, solution := pairs.search(); verdict != Undecided {
			return verdict, solution
		}
	}
	return Undecided, nil
}

func SearchPicks(board Board, solver Solver) (Verdict, Solution) {
	t := startOf(board, solver)
	picks := newPickSearch(t, cmp.Or(solver.Slots, t.rules.Match), engine.Seed("test").Rand("picks"), &stepBudget{left: aloneSteps, round: aloneSteps})
	verdict := picks.search()
	return verdict, picks.solution
}

func startOf(board Board, solver Solver) *playState {
	return newPlayState(solver.rules(), newBlockGraph(board.positions(), solver.Free), board)
}
