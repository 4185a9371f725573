package mahjong

import (
	"cmp"
	"context"

	"github.com/tirada/tirada/pkg/engine"
)

// A Verdict is what is known about a board.
type Verdict string

// The verdicts.
const (
	// Solved means that a solution is known.
	Solved Verdict = "solved"
	// Unsolvable means that a complete search found none.
	Unsolvable Verdict = "unsolvable"
	// Undecided means that a search ran out of steps.
	Undecided Verdict = "undecided"
	// Invalid means that the board, or the solution that came with it, is wrong.
	Invalid Verdict = "invalid"
)

// DefaultSteps is enough to decide nearly every board of the usual sizes.
const DefaultSteps = 1_000_000

// A Solver searches for a solution to a board, with every tile in view.
// The zero value looks for a two-slot solution under the tray rule.
type Solver struct {
	// Classic asks that all the tiles of each set be free at once, with no tray.
	Classic bool
	// Slots is the most slots that the solution may use under the tray rule,
	// counting the arriving tile. The default is Match.
	Slots int
	// Steps bounds the search. A step is one position or one way of grouping
	// tiles looked at. The default is [DefaultSteps].
	Steps int
	// Match and Free are as in [Rules].
	Match int
	Free  Blocking
}

// Solver returns a solver that looks for a solution within the guarantee.
func (r Rules) Solver(steps int) Solver {
	return Solver{Classic: r.classic(), Slots: r.Slots, Steps: steps, Match: r.Match, Free: r.Free}
}

// Solve returns [Solved] and a solution, [Unsolvable], or [Undecided] if the
// steps ran out. An error comes with [Invalid] from [Rules.ValidateBoard], or
// with [Undecided] from the context.
func (s Solver) Solve(ctx context.Context, board Board) (Verdict, Solution, error) {
	t, err := validPlayState(s.rules(), board)
	if err != nil {
		return Invalid, nil, err
	}
	verdict, solution := solve(ctx, t, s.Slots, s.Steps)
	if verdict == Undecided {
		return Undecided, nil, ctx.Err()
	}
	return verdict, solution, nil
}

func (s Solver) rules() Rules {
	rules := Rules{Match: s.Match, Free: s.Free}
	if s.Classic {
		rules.Rule = ClassicRule
	}
	return rules
}

// solve alternates between two complete searches, since each is quick where the
// other is slow. A pickSearch suits small boards, large trays and symbols with
// many tiles. A setSearch suits large boards with few sets to a symbol, but
// finds only solutions that take a whole set at a time.
func solve(ctx context.Context, t *playState, slots, maxSteps int) (Verdict, Solution) {
	if slots == 0 || t.classic {
		slots = t.rules.Match
	}
	steps := &stepBudget{left: cmp.Or(maxSteps, DefaultSteps)}
	picks := newPickSearch(t, slots, engine.Seed("").Rand("mahjong solver"), steps)
	var sets *setSearch
	firstSetRound := 1
	if t.rules.Match == 3 {
		firstSetRound = 16 // Triples have many more groupings to list.
	}

	for round := 1; steps.left > 0 && ctx.Err() == nil; round++ {
		roundSteps := 2 * (t.left + 1) * luby(round)
		steps.allow(roundSteps)
		if verdict := picks.search(); verdict != Undecided {
			return verdict, picks.solution
		}
		if round == firstSetRound && t.inTray == 0 && slots >= t.rules.Match {
			sets = newSetSearch(t, steps)
		}
		if sets == nil {
			continue
		}
		steps.allow(roundSteps)
		switch verdict, solution := sets.search(); {
		case verdict == Solved, verdict == Unsolvable && slots == t.rules.Match:
			return verdict, solution
		case verdict == Unsolvable:
			sets = nil
		}
	}
	return Undecided, nil
}

// luby returns term n of 1, 1, 2, 1, 1, 2, 4, 1, …: how long to search before
// starting again, when nothing is known about how long a search should take.
func luby(n int) int {
	size := 1
	for size < n {
		size = 2*size + 1
	}
	if size == n {
		return (size + 1) / 2
	}
	return luby(n - size/2)
}

// A stepBudget counts the steps left to a solver, and to its current round.
type stepBudget struct{ left, round int }

func (b *stepBudget) allow(steps int) { b.round = min(steps, b.left) }

// spend takes one step, and reports whether the round had one to give.
func (b *stepBudget) spend() bool {
	b.left--
	b.round--
	return b.round >= 0
}
