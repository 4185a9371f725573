package mahjong

import (
	"github.com/tirada/tirada/pkg/engine"
)

// A solver hides the faults of one search whenever the other finishes first, so
// tests also run each alone.

const aloneSteps = 100_000

func SearchPairs(board Board, classic bool) (Verdict, Solution) {
	steps := &stepBudget{left: aloneSteps}
	pairs := newPairSearch(newPlayState(newBlockGraph(board.positions()), board), classic, steps)
	for round := 1; steps.left > 0; round++ {
		steps.allow(4 * luby(round))
		if verdict, solution := pairs.search(); verdict != Undecided {
			return verdict, solution
		}
	}
	return Undecided, nil
}

func SearchPicks(board Board, slots int, classic bool) (Verdict, Solution) {
	t := newPlayState(newBlockGraph(board.positions()), board)
	picks := newPickSearch(t, slots, classic, engine.Seed("test").Rand("picks"), &stepBudget{left: aloneSteps, round: aloneSteps})
	verdict := picks.search()
	return verdict, picks.solution
}
