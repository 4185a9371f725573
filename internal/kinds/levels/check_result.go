package levels

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

const maxReasonBytes = 600

// readItem decodes a line that a sweep wrote, and checks what it claims. With an
// error comes the level's number, if it has one.
func (p parameters) readItem(item []byte) (pack.Line, error) {
	line, err := pack.ParseLine(item)
	if err != nil {
		return line, err
	}
	// Any other spelling could mean something else to another reader.
	if again, err := line.Marshal(); err != nil || !bytes.Equal(again, item) {
		return line, errors.New("the line is not as a sweep writes it")
	}
	if line.Rules != p.Rules || line.Player != p.Player {
		return line, errors.New("its rules or its player are not the order's")
	}
	return line, cmp.Or(checkResult(line.Result), p.checkRedealt(line))
}

// checkRedealt takes on trust that a level had the finding for which it was dealt again.
func (p parameters) checkRedealt(line pack.Line) error {
	if line.Redealt && (line.Verdict != mahjong.Solved || !p.Redeal.goesByFindings() && !p.Redeal.Levels.Has(line.Number)) {
		return errors.New("it was dealt again, and should have been left as it was")
	}
	return nil
}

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
		if err := replay.Check(r.Board, r.Solution, r.Rules); err != nil {
			return fmt.Errorf("its solution is wrong: %w", err)
		}
	}
	return nil
}
