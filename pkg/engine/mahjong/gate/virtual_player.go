package gate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// trialMovesPerTile is how long the virtual player uses trial and error.
const trialMovesPerTile = 20

// A virtualPlayer clears a board as a persistent person would, through the
// game's exported methods. It takes matches as they come, and undoes when it is
// stuck, further back each time. If that leads nowhere, it undoes everything,
// runs the solver and plays its solution.
type virtualPlayer struct {
	game   *mahjong.Game
	board  mahjong.Board
	random *rand.Rand
	// picked counts the tiles that are off the board.
	picked     int
	moves      int
	threeSlots int
}

func newVirtualPlayer(board mahjong.Board, random *rand.Rand) (*virtualPlayer, error) {
	game, err := mahjong.NewGame(board)
	return &virtualPlayer{game: game, board: board, random: random}, err
}

// play reports whether the game was won.
func (p *virtualPlayer) play(ctx context.Context, steps int) (bool, error) {
	limit := min(trialMovesPerTile*len(p.board), cmp.Or(steps, mahjong.DefaultSteps))
	if err := p.tryAndUndo(limit); err != nil {
		return false, err
	}
	if p.game.Status() != mahjong.Won {
		if err := p.solveAndPlay(ctx, steps); err != nil {
			return false, err
		}
	}
	return p.game.Status() == mahjong.Won, nil
}

func (p *virtualPlayer) tryAndUndo(limit int) error {
	const firstUndos = mahjong.TraySlots
	furthest, undos := 0, firstUndos
	for p.game.Status() == mahjong.Playing && p.moves < limit {
		if choices := p.choices(); len(choices) > 0 {
			if err := p.pick(choices[p.random.IntN(len(choices))]); err != nil {
				return err
			}
			continue
		}
		if p.picked > furthest {
			furthest, undos = p.picked, firstUndos
		}
		p.undo(undos)
		undos *= 2
		if p.picked == 0 {
			furthest = 0
		}
	}
	return nil
}

// choices returns the best kind of pick on offer, and none if all would lose.
func (p *virtualPlayer) choices() []int {
	free, tray := p.game.Free(), p.game.Tray()
	var matches, freePairs []int
	for _, tile := range free {
		symbol := p.board[tile].Symbol
		isMatch := func(other int) bool { return other != tile && p.board[other].Symbol == symbol }
		if slices.Contains(tray, symbol) {
			matches = append(matches, tile)
		} else if len(matches) == 0 && slices.ContainsFunc(free, isMatch) {
			freePairs = append(freePairs, tile)
		}
	}
	switch {
	case len(matches) > 0 || len(tray) == mahjong.TraySlots-1:
		return matches
	case len(freePairs) > 0:
		return freePairs
	default:
		return free
	}
}

func (p *virtualPlayer) solveAndPlay(ctx context.Context, steps int) error {
	p.undo(p.picked)
	_, solution, err := mahjong.Solver{Slots: mahjong.TraySlots, Steps: steps}.Solve(ctx, p.game.Board())
	if err != nil {
		return err
	}
	for _, tile := range solution {
		if err := p.pick(tile); err != nil {
			return err
		}
	}
	return nil
}

func (p *virtualPlayer) pick(tile int) error {
	if err := p.game.Pick(tile); err != nil {
		return fmt.Errorf("the virtual player picked tile %d: %w", tile, err)
	}
	p.picked++
	p.moves++
	if len(p.game.Tray()) == mahjong.TraySlots-1 {
		p.threeSlots++
	}
	return nil
}

func (p *virtualPlayer) undo(picks int) {
	for ; picks > 0 && p.game.Undo(); picks-- {
		p.picked--
		p.moves++
	}
}
