package levels

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

const maxReasonBytes = 600

// checkResult returns an error if a result contradicts itself or its solution
// does not replay. It uses nothing of the generator, the game or the solvers.
// That a board is unsolvable cannot be checked without a search, but a false
// claim of that kind only stops a release, and never lets a level through.
func checkResult(r gate.Result) error {
	proved := r.Solution != nil
	switch r.Verdict {
	case mahjong.Solved:
		if !proved {
			return errors.New("it is called solved and has no solution")
		}
		// The virtual player picked every tile, and again for each undo.
		if extra := r.Moves - len(r.Board); extra < 0 || extra%2 != 0 {
			return fmt.Errorf("%d moves cannot clear %d tiles", r.Moves, len(r.Board))
		}
	case mahjong.Unsolvable, mahjong.Invalid:
		if proved {
			return fmt.Errorf("it is called %s and has a solution", r.Verdict)
		}
	case mahjong.Undecided:
	default:
		return fmt.Errorf("%.40q is not a verdict", r.Verdict)
	}

	if (r.Reason == "") != (r.Verdict == mahjong.Solved) || len(r.Reason) > maxReasonBytes {
		return errors.New("its reason does not fit its verdict")
	}
	if r.ThreeSlots < 0 || r.ThreeSlots > r.Moves || r.Moves > stepsLimit.Max {
		return fmt.Errorf("three slots cannot be full %d times in %d moves", r.ThreeSlots, r.Moves)
	}
	if proved {
		if err := replay.Tray(r.Board, r.Solution, gate.ProofSlots); err != nil {
			return fmt.Errorf("its solution is wrong: %w", err)
		}
	}
	return nil
}
