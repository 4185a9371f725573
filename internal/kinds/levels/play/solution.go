package play

import (
	"context"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A Solution is a way to clear a level from its first board, if there is one.
type Solution struct {
	Verdict mahjong.Verdict  `json:"verdict" enum:"solved,unsolvable,undecided"`
	Slots   int              `json:"slots" doc:"The slots that the picks need, or the whole tray if there are none."`
	Picks   mahjong.Solution `json:"picks,omitempty" doc:"Indexes of the level's tiles."`
}

// Solve returns the level's own solution if that is right. Otherwise it searches within
// the guarantee, and then with a slot more at a time, up to the whole tray.
func Solve(ctx context.Context, level mahjong.Level) (Solution, error) {
	rules := level.Rules.WithDefaults()
	if level.Solution != nil && gate.Inspect(level) == nil {
		return Solution{mahjong.Solved, rules.Slots, level.Solution}, nil
	}
	for ; ; rules.Slots++ {
		verdict, picks, err := rules.Solver(mahjong.DefaultSteps).Solve(ctx, level.Board)
		if err != nil || verdict == mahjong.Solved || rules.Slots == rules.Tray {
			return Solution{verdict, rules.Slots, picks}, err
		}
	}
}

// After returns the picks that remain after some moves, and false if those stray from the solution.
func (s Solution) After(moves Moves) (mahjong.Solution, bool) {
	follows := s.Verdict == mahjong.Solved && len(moves) <= len(s.Picks) &&
		slices.EqualFunc(moves, s.Picks[:len(moves)], func(move Move, tile int) bool { return move == Move(tile) })
	if !follows {
		return nil, false
	}
	return s.Picks[len(moves):], true
}
