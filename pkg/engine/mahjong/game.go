package mahjong

import (
	"errors"
	"math/bits"
	"slices"
)

// TraySlots is the size of the player's tray under the default [Rules].
const TraySlots = 4

// A Status says whether a game is over.
type Status string

// The statuses of a game. A game is lost when its tray is full or, under the
// classic rule, when no set is free. One that is being played always has a move.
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
	// ErrNoMatch is for the classic rule, which takes whole sets only.
	ErrNoMatch = errors.New("that tile makes no set of free tiles")
)

// A Game is a board being played. It names tiles by their index on the board,
// and is not safe for concurrent use.
//
// Under the classic rule a set is picked a tile at a time too, and its first
// tiles wait in the tray.
type Game struct {
	board Board
	state *playState
	// shuffles holds the game as it was before each shuffle, for Undo.
	shuffles []snapshot
	// AppendChoices works in these.
	allowed  []int
	byAppeal []uint64
}

type snapshot struct {
	board Board
	state *playState
	// picks is the number of picks that stood after the shuffle.
	picks int
}

// NewGame starts a game on a copy of a board, under the default [Rules]. The
// error is that of [Board.Validate].
func NewGame(board Board) (*Game, error) { return Rules{}.NewGame(board) }

// NewGame starts a game on a copy of a board. The error is that of
// [Rules.ValidateBoard].
func (r Rules) NewGame(board Board) (*Game, error) {
	t, err := validPlayState(r, board)
	if err != nil {
		return nil, err
	}
	return &Game{board: slices.Clone(board), state: t, byAppeal: make([]uint64, appeals*((len(board)+63)/64))}, nil
}

// Status reports whether the game is won, lost or still being played.
func (g *Game) Status() Status {
	switch {
	case g.state.lost():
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
	free := slices.DeleteFunc(slices.Clone(g.state.free), g.blocked)
	slices.Sort(free)
	return free
}

func (g *Game) blocked(tile int) bool {
	t := g.state
	return !t.blockers[tile].free() || t.classic && !t.freeAtOnce(tile)
}

// Tray returns the symbols that wait for a match, oldest first.
func (g *Game) Tray() []Symbol {
	var tray []Symbol
	for _, tile := range g.trayTiles() {
		tray = append(tray, g.board[tile].Symbol)
	}
	return tray
}

// trayTiles returns the tiles in the tray, oldest first. They are the last picks
// of each symbol that is held.
func (g *Game) trayTiles() []int {
	t := g.state
	tiles, held := make([]int, t.inTray), slices.Clone(t.heldOf)
	for turn, missing := len(t.picks)-1, len(tiles); missing > 0; turn-- {
		if tile := t.picks[turn]; held[t.symbols[tile]] > 0 {
			held[t.symbols[tile]]--
			missing--
			tiles[missing] = tile
		}
	}
	return tiles
}

// Pick moves a free tile to the tray. If that completes a set, the set leaves. An
// error is [ErrGameOver], [ErrNotOnBoard], [ErrBlocked] or [ErrNoMatch], and
// changes nothing.
func (g *Game) Pick(tile int) error {
	switch {
	case g.Status() != Playing:
		return ErrGameOver
	case !g.OnBoard(tile):
		return ErrNotOnBoard
	case g.blocked(tile):
		return ErrBlocked
	case !g.state.allows(tile):
		return ErrNoMatch
	}
	g.state.take(tile)
	return nil
}

// Undo takes back the last pick or shuffle, even one that ended the game, and
// reports whether there was one. Undoing a match returns the last tile to the
// board and the others to their places in the tray.
func (g *Game) Undo() bool {
	last := len(g.shuffles) - 1
	switch {
	case last >= 0 && len(g.state.picks) == g.shuffles[last].picks:
		g.board, g.state, g.shuffles = g.shuffles[last].board, g.shuffles[last].state, g.shuffles[:last]
	case len(g.state.picks) > 0:
		g.state.putBack()
	default:
		return false
	}
	return true
}

// AppendChoices appends the picks that the [Casual] player would choose from and
// that do not lose the game at once, in ascending order.
func (g *Game) AppendChoices(tiles []int) []int {
	// A set of tiles for each appeal needs no sorting, and no branch in the scan.
	t, words := g.state, (len(g.board)+63)/64
	clear(g.byAppeal)
	picks := t.free
	if t.classic {
		g.allowed = slices.DeleteFunc(append(g.allowed[:0], picks...), func(tile int) bool { return !t.allows(tile) })
		picks = g.allowed
	}
	best, match, byAppeal := 0, t.rules.Match, g.byAppeal
	symbols, heldOf, freeOf := t.symbols, t.heldOf, t.freeOf[:len(t.heldOf)]
	for _, tile := range picks {
		rank := appeal(heldOf[symbols[tile]], freeOf[symbols[tile]], match)
		byAppeal[rank*words+tile>>6] |= 1 << (tile & 63)
		best = max(best, rank)
	}
	if lacks := t.rules.Match - best%completes; t.inTray+min(lacks, 2) > t.rules.Tray {
		return tiles
	}
	for i, word := range g.byAppeal[best*words:][:words] {
		for ; word != 0; word &= word - 1 {
			tiles = append(tiles, 64*i+bits.TrailingZeros64(word))
		}
	}
	return tiles
}

// InTray returns the number of tiles in the tray.
func (g *Game) InTray() int { return g.state.inTray }
