package gate

import (
	"math/rand/v2"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// effortPlays is the number of games behind an [Effort].
const effortPlays = 20

// Effort is the virtual player's moves and three-slot moments, as in
// [Difficulty], averaged over 20 games. One game says little, since an
// unlucky one takes several times the usual moves.
type Effort struct {
	Moves      float64
	ThreeSlots float64
}

// MeanEffort measures a level's effort, which depends on its tiles and rules
// alone. It never searches: a game that trial and error does not finish counts
// the moves made until then. The error is that of [mahjong.Rules.ValidateBoard].
func MeanEffort(level mahjong.Level) (Effort, error) {
	board, seed := canonical(level.Board)
	streams := seed.Rand("mahjong effort")
	player, err := newVirtualPlayer(board, level.Rules, rand.New(rand.NewPCG(streams.Uint64(), streams.Uint64())))
	if err != nil {
		return Effort{}, err
	}
	moves := 0
	for range effortPlays {
		player.moves = 0
		if err := player.tryAndUndo(trialMovesPerTile * len(board)); err != nil {
			return Effort{}, err
		}
		moves += player.moves
		player.undo(player.picked)
	}
	return Effort{Moves: meanOfPlays(moves), ThreeSlots: meanOfPlays(player.threeSlots)}, nil
}

// meanOfPlays rounds to one decimal.
func meanOfPlays(sum int) float64 { return float64((10*sum+effortPlays/2)/effortPlays) / 10 }
