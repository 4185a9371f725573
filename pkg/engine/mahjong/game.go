package mahjong

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
)

// TraySlots is the size of the player's tray.
const TraySlots = 4

// A Status says whether a game is over.
type Status string

// The statuses of a game. Some tile is always free, so a game that is neither
// won nor lost always has a move.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Lost    Status = "lost"
)

// Why a game refuses a move.
var (
	ErrGameOver   = errors.New("the game is over")
	ErrNotOnBoard = errors.New("that tile is not on the board")
	ErrBlocked    = errors.New("that tile is blocked")
)

// A Game is a board being played under the tray rule. It names tiles by their
// index on the board, and is not safe for concurrent use.
type Game struct {
	board   Board
	state   *playState
	tray    []Symbol
	history []move
}

// A move is a pick or a shuffle, with what it takes to undo it.
type move struct {
	tile int
	tray []Symbol
	// unshuffled is the board before a shuffle, and nil for a pick.
	unshuffled Board
}

// NewGame starts a game on a copy of a board. The error is that of [Board.Validate].
func NewGame(board Board) (*Game, error) {
	t, err := validPlayState(board)
	if err != nil {
		return nil, err
	}
	return &Game{board: slices.Clone(board), state: t}, nil
}

// Status reports whether the game is won, lost or still being played.
func (g *Game) Status() Status {
	switch {
	case len(g.tray) == TraySlots:
		return Lost
	case g.state.left == 0:
		return Won
	default:
		return Playing
	}
}

// Board returns all the tiles, picked ones too, with the symbols they have now.
func (g *Game) Board() Board { return slices.Clone(g.board) }

// OnBoard reports whether a tile exists and has not been picked.
func (g *Game) OnBoard(tile int) bool {
	return tile >= 0 && tile < len(g.board) && g.state.onBoard(tile)
}

// Free returns the free tiles, in ascending order.
func (g *Game) Free() []int {
	free := slices.Clone(g.state.free)
	slices.Sort(free)
	return free
}

// Tray returns the symbols that wait for a match, oldest first.
func (g *Game) Tray() []Symbol { return slices.Clone(g.tray) }

// Pick moves a free tile to the tray. If its match is there, both leave. An
// error is [ErrGameOver], [ErrNotOnBoard] or [ErrBlocked], and changes nothing.
func (g *Game) Pick(tile int) error {
	switch {
	case g.Status() != Playing:
		return ErrGameOver
	case !g.OnBoard(tile):
		return ErrNotOnBoard
	case !g.state.blockers[tile].free():
		return ErrBlocked
	}
	g.history = append(g.history, move{tile: tile, tray: g.tray})
	g.tray = toggle(slices.Clone(g.tray), g.board[tile].Symbol)
	g.state.take(tile)
	return nil
}

// Undo takes back the last pick or shuffle, even one that ended the game, and
// reports whether there was one. Undoing a match returns the later tile to the
// board and the earlier one to its place in the tray.
func (g *Game) Undo() bool {
	if len(g.history) == 0 {
		return false
	}
	last := g.history[len(g.history)-1]
	g.history = g.history[:len(g.history)-1]
	g.tray = last.tray
	if last.unshuffled != nil {
		g.board = last.unshuffled
		g.state.setSymbols(g.board)
	} else {
		g.state.putBack(last.tile)
	}
	return true
}

// Shuffle deals the symbols on the board again and keeps the tray. It deals
// solution first, in one pass, so the game can then be won. The only error is
// [ErrGameOver]: a lost game needs an [Game.Undo] first.
func (g *Game) Shuffle(random *rand.Rand) error {
	if g.Status() != Playing {
		return ErrGameOver
	}
	g.history = append(g.history, move{tray: g.tray, unshuffled: g.Board()})

	// What is left once the tray's symbols have their matches comes in pairs.
	var pairs []Symbol
	unpaired := slices.Clone(g.tray)
	for i, tile := range g.board {
		if g.state.onBoard(i) {
			before := len(unpaired)
			if unpaired = toggle(unpaired, tile.Symbol); len(unpaired) > before {
				pairs = append(pairs, tile.Symbol)
			}
		}
	}
	picks := randomPicks(g.state.clone(), 0, random)
	for turn, symbol := range g.tray {
		g.board[picks[turn]].Symbol = symbol
	}
	dealPairs(g.board, picks[len(g.tray):], pairs, random)
	g.state.setSymbols(g.board)
	return nil
}

// A Hint is a move to show the player.
type Hint struct {
	// Tiles is a tile that matches the tray, or a matching pair in the order to
	// pick it. Where no such move is known to keep the game winnable and
	// another is, it is the one tile to pick next.
	Tiles []int
	// Winnable says that a win has been found from after the move.
	Winnable bool
}

// The steps that a hint may spend on the position, and on each move from it.
const (
	hintSteps     = 200_000
	hintMoveSteps = 10_000
)

// maxHintMoves bounds a hint's work on a board with hundreds of free pairs.
const maxHintMoves = 64

// Hint suggests a move, and prefers one after which the game can still be won.
// It reports false if the game is over, or if there is neither a match to show
// nor a known way to win. It changes nothing.
func (g *Game) Hint() (Hint, bool) {
	if g.Status() != Playing {
		return Hint{}, false
	}
	matches := g.matches()
	verdict, solution := searchAhead(g.state.clone(), hintSteps)
	if verdict != Unsolvable {
		for _, match := range matches {
			if len(solution) >= len(match) && slices.Equal(solution[:len(match)], match) || g.winnableAfter(match) {
				return Hint{Tiles: match, Winnable: true}, true
			}
		}
	}
	switch {
	case verdict == Solved:
		return Hint{Tiles: []int{solution[0]}, Winnable: true}, true
	case len(matches) > 0:
		return Hint{Tiles: matches[0]}, true
	default:
		return Hint{}, false
	}
}

// matches lists the moves that end in a match, the most obvious first.
func (g *Game) matches() [][]int {
	t, free := g.state, g.Free()
	var withTray, freePairs, uncovered [][]int
	for i, tile := range free {
		if t.matchesTray(tile) {
			withTray = append(withTray, []int{tile})
			continue
		}
		if len(g.tray) == TraySlots-1 {
			continue // The first tile of a pair would lose the game.
		}
		for _, other := range free[i+1:] {
			if t.symbols[other] == t.symbols[tile] && len(freePairs) < maxHintMoves {
				freePairs = append(freePairs, []int{tile, other})
			}
		}
		for _, e := range t.graph.edges[tile] {
			if t.symbols[e.tile] == t.symbols[tile] && t.frees(e) {
				uncovered = append(uncovered, []int{tile, e.tile})
			}
		}
	}
	matches := slices.Concat(withTray, freePairs, uncovered)
	return matches[:min(len(matches), maxHintMoves)]
}

func (g *Game) winnableAfter(tiles []int) bool {
	t := g.state.clone()
	for _, tile := range tiles {
		t.take(tile)
	}
	verdict, _ := searchAhead(t, hintMoveSteps)
	return verdict == Solved
}

func searchAhead(t *playState, steps int) (Verdict, Solution) {
	return Solver{Slots: TraySlots, Steps: steps}.solve(context.Background(), t)
}
