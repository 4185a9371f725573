package gate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// trialMovesPerTile is how long the virtual player uses trial and error.
const trialMovesPerTile = 20

// A virtualPlayer clears a board as a persistent person would, through the
// game's exported methods. It takes matches as they come, and undoes when it is
// stuck, further back each time. If that leads nowhere, it undoes everything,
// runs the solver and plays its solution.
type virtualPlayer struct {
	game    *mahjong.Game
	rules   mahjong.Rules
	tiles   int
	random  *rand.Rand
	choices []int
	// picked counts the tiles that are off the board.
	picked     int
	moves      int
	threeSlots int
}

func newVirtualPlayer(board mahjong.Board, rules mahjong.Rules, random *rand.Rand) (*virtualPlayer, error) {
	game, err := rules.NewGame(board)
	return &virtualPlayer{game: game, rules: rules.WithDefaults(), tiles: len(board), random: random}, err
}

// play reports whether the game was won.
func (p *virtualPlayer) play(ctx context.Context, steps int) (bool, error) {
	limit := min(trialMovesPerTile*p.tiles, cmp.Or(steps, mahjong.DefaultSteps))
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
	firstUndos := max(p.rules.Tray, 2*p.rules.Match)
	furthest, undos := 0, firstUndos
	for p.picked < p.tiles && p.moves < limit {
		if p.choices = p.game.AppendChoices(p.choices[:0]); len(p.choices) > 0 {
			if err := p.pick(p.choices[p.random.IntN(len(p.choices))]); err != nil {
				return err
			}
			continue
		}
		if p.picked == 0 {
			break // No classic set is free at the start.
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

func (p *virtualPlayer) solveAndPlay(ctx context.Context, steps int) error {
	p.undo(p.picked)
	solver := p.rules.Solver(steps)
	solver.Slots = p.rules.Tray
	_, solution, err := solver.Solve(ctx, p.game.Board())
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
	if p.rules.Rule == mahjong.TrayRule && p.game.InTray() == p.rules.Tray-1 {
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
