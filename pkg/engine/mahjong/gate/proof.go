package gate

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

// findSolution gives a valid level its verdict, and a solution if it has one.
func findSolution(ctx context.Context, level mahjong.Level, steps int) (Result, error) {
	if level.Solution != nil {
		return Result{Level: level, Verdict: mahjong.Solved}, nil
	}
	verdict, solution, err := level.Rules.Solver(steps).Solve(ctx, level.Board)
	switch {
	case err != nil:
		return Result{}, err
	case verdict == mahjong.Unsolvable:
		reason, err := whyUnsolvable(ctx, level, steps)
		return Result{Level: level, Verdict: verdict, Reason: reason}, err
	case verdict == mahjong.Undecided:
		return Result{Level: level, Verdict: verdict, Reason: "the search for " + anOrder(level.Rules) + " ran out of steps"}, nil
	}
	if err := replay.Check(level.Board, solution, level.Rules); err != nil {
		return Result{}, fmt.Errorf("the solver's order for level %d does not replay: %w", level.Number, err)
	}
	level.Solution = solution
	return Result{Level: level, Verdict: verdict}, nil
}

// whyUnsolvable also tells a designer how many slots the board would need, if the
// steps suffice to tell.
func whyUnsolvable(ctx context.Context, level mahjong.Level, steps int) (string, error) {
	rules := level.Rules.WithDefaults()
	if rules.Rule == mahjong.ClassicRule {
		return "no order clears the board under the classic rule", nil
	}
	reason := fmt.Sprintf("no order clears the board with %d slots", rules.Slots)
	if rules.Slots == rules.Tray {
		return reason, nil
	}
	for rules.Slots++; rules.Slots <= rules.Tray; rules.Slots++ {
		switch verdict, _, err := rules.Solver(steps).Solve(ctx, level.Board); {
		case verdict == mahjong.Solved:
			return fmt.Sprintf("%s; it needs %d", reason, rules.Slots), nil
		case verdict != mahjong.Unsolvable:
			return reason, err
		}
	}
	return fmt.Sprintf("%s, or even with %d", reason, rules.Tray), nil
}

// anOrder names a solution that keeps the rules' guarantee.
func anOrder(rules mahjong.Rules) string {
	switch rules = rules.WithDefaults(); {
	case rules.Rule == mahjong.ClassicRule:
		return "a classic order"
	case rules.Slots == ProofSlots:
		return "a two-slot order"
	default:
		return fmt.Sprintf("an order within %d slots", rules.Slots)
	}
}
