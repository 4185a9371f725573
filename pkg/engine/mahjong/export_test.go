package mahjong

import (
	"cmp"
	"math/rand/v2"

	"github.com/tirada/tirada/pkg/engine"
)

// A solver hides the faults of one search whenever the other finishes first, so
// tests also run each alone.

const aloneSteps = 100_000

func SearchSets(board Board, solver Solver) (Verdict, Solution) {
	steps := &stepBudget{left: aloneSteps}
	sets := newSetSearch(startOf(board, solver), steps)
	for round := 1; sets != nil && steps.left > 0; round++ {
		steps.allow(4 * luby(round))
		if verdict, solution := sets.search(); verdict != Undecided {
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

var DrawLowestBit = drawLowestBit

// Choices returns the picks among which a player chooses after some picks.
func Choices(player Player, rules Rules, board Board, picks []int) []int {
	t := newPlayState(rules, newBlockGraph(board.positions(), rules.Free), board)
	for _, tile := range picks {
		t.take(tile)
	}
	return (&chooser{player: player}).choices(t)
}

// PlainWins is [Player.Wins] without the fast path for small games.
func PlainWins(player Player, rules Rules, board Board, plays int, random *rand.Rand) (wins int) {
	p, start := newPlayouts(player, random), newPlayState(rules, newBlockGraph(board.positions(), rules.Free), board)
	for range plays {
		if p.play(start, false) {
			wins++
		}
	}
	return wins
}

// PlainDeal deals solution first, with no burial.
func PlainDeal(rules Rules, s *Skeleton, symbols int, random *rand.Rand) Board {
	d, _ := newDealer(rules, s)
	return d.deal(randomPalette(random)[:symbols], 0, random).board()
}
