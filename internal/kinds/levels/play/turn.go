package play

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A Turn is a whole game so far and one thing more, so that whoever answers it keeps nothing.
type Turn struct {
	Moves  string `json:"moves,omitempty" example:"12.7.s" doc:"The moves of the last answer: indexes of tiles, and s for a shuffle. Empty at the start."`
	Action Action `json:"action,omitempty" example:"40" doc:"The index of a tile to pick, or hint, undo, shuffle or restart. Empty only shows the game."`
}

// An Action is one of the constants, or the index of a tile to pick.
type Action string

// The actions that pick no tile.
const (
	Look    Action = ""
	AskHint Action = "hint"
	Undo    Action = "undo"
	Shuffle Action = "shuffle"
	Restart Action = "restart"
)

// Pick returns the action that picks a tile.
func Pick(tile int) Action { return Action(strconv.Itoa(tile)) }

// Tile returns the tile that an action picks, if it picks one.
func (a Action) Tile() (tile int, picks bool) {
	number, err := strconv.ParseUint(string(a), 10, 16)
	return int(number), err == nil
}

// A Position is a game after a turn.
type Position struct {
	Moves  string           `json:"moves" doc:"Send these with the next turn."`
	Status mahjong.Status   `json:"status" enum:"playing,won,lost"`
	Tiles  []Tile           `json:"tiles" nullable:"false" doc:"Every tile of the level, by its index."`
	Tray   []mahjong.Symbol `json:"tray" nullable:"false" doc:"Oldest first. Under the classic rule, the set that is being picked."`

	Refused  Refusal  `json:"refused,omitempty" enum:"game-over,not-on-board,blocked,no-match,nothing-to-undo,too-many-shuffles,no-hint" doc:"Why the action changed nothing."`
	Hint     *Hint    `json:"hint,omitempty"`
	Shuffled Shuffled `json:"shuffled,omitempty" enum:"symbols,tray,positions" doc:"What a shuffle changed: only the symbols on the board, or also a tile in the tray, or also where tiles lie."`
}

// A Tile is one of a level's, as it is now.
type Tile struct {
	X      int            `json:"x" doc:"In half tiles, like y."`
	Y      int            `json:"y"`
	Z      int            `json:"z"`
	Symbol mahjong.Symbol `json:"symbol"`
	State  TileState      `json:"state" enum:"free,blocked,gone"`
}

// A TileState says whether a tile can be picked.
type TileState string

// The states of a tile.
const (
	Free    TileState = "free"
	Blocked TileState = "blocked"
	Gone    TileState = "gone"
)

// A Hint is a [mahjong.Hint].
type Hint struct {
	Tiles    []int `json:"tiles" nullable:"false" doc:"In the order to pick them."`
	Winnable bool  `json:"winnable" doc:"A win has been found from after these picks."`
}

// A Refusal says why the game did not allow an action.
type Refusal string

// The refusals.
const (
	GameOver        Refusal = "game-over"
	NotOnBoard      Refusal = "not-on-board"
	TileBlocked     Refusal = "blocked"
	NoMatch         Refusal = "no-match"
	NothingToUndo   Refusal = "nothing-to-undo"
	TooManyShuffles Refusal = "too-many-shuffles"
	NoHint          Refusal = "no-hint"
)

// Take replays a turn's moves in a new session, and then does its action. Given the same
// random stream, the moves of its answer always replay to the same position.
func (s *Session) Take(ctx context.Context, turn Turn) (Position, error) {
	moves, err := ParseMoves(turn.Moves)
	if err == nil {
		err = s.replay(ctx, moves)
	}
	if ctx.Err() != nil {
		return Position{}, context.Cause(ctx)
	} else if err != nil {
		return Position{}, problem.BadInput(problem.In("moves", err))
	}
	position, err := s.act(turn.Action)
	if err != nil {
		return Position{}, problem.BadInput(problem.In("action", err))
	}
	position.Moves, position.Status, position.Tiles, position.Tray = s.moves.String(), s.Status(), s.tiles(), append([]mahjong.Symbol{}, s.Tray()...)
	return position, nil
}

func (s *Session) replay(ctx context.Context, moves Moves) error {
	for i, move := range moves {
		err := ctx.Err()
		switch {
		case err != nil:
		case move == shuffleMove:
			_, err = s.Shuffle()
		default:
			err = s.Pick(int(move))
		}
		if err != nil {
			return fmt.Errorf("move %d cannot be played on this level: %w; start again with no moves", i+1, err)
		}
	}
	return nil
}

// act returns only those parts of the position that tell of the action.
func (s *Session) act(action Action) (p Position, _ error) {
	switch action {
	case Look:
	case AskHint:
		if hint, found := s.Hint(); found {
			p.Hint = new(Hint(hint))
		} else if p.Refused = NoHint; s.Status() != mahjong.Playing {
			p.Refused = GameOver
		}
	case Undo:
		if !s.Undo() {
			p.Refused = NothingToUndo
		}
	case Restart:
		s.Restart()
	case Shuffle:
		if s.moves.shuffles() == MaxShuffles {
			return Position{Refused: TooManyShuffles}, nil
		}
		shuffled, err := s.Shuffle()
		p.Shuffled, p.Refused = shuffled, refusalOf(err)
	default:
		tile, isTile := action.Tile()
		if !isTile {
			return p, fmt.Errorf("%.20q is no action; use a tile's number, hint, undo, shuffle or restart", action)
		}
		p.Refused = refusalOf(s.Pick(tile))
	}
	return p, nil
}

func refusalOf(err error) Refusal {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, mahjong.ErrNotOnBoard):
		return NotOnBoard
	case errors.Is(err, mahjong.ErrBlocked):
		return TileBlocked
	case errors.Is(err, mahjong.ErrNoMatch):
		return NoMatch
	default:
		return GameOver
	}
}

func (s *Session) tiles() []Tile {
	tiles := make([]Tile, len(s.Level.Board))
	for i, tile := range s.Board() {
		if tiles[i] = (Tile{tile.X, tile.Y, tile.Z, tile.Symbol, Gone}); s.OnBoard(i) {
			tiles[i].State = Blocked
		}
	}
	for _, i := range s.Free() {
		tiles[i].State = Free
	}
	return tiles
}

// Board returns every tile, picked ones too, with the place and the symbol that it has now.
func (p Position) Board() mahjong.Board {
	board := make(mahjong.Board, len(p.Tiles))
	for i, tile := range p.Tiles {
		board[i] = mahjong.Tile{Position: mahjong.Position{X: tile.X, Y: tile.Y, Z: tile.Z}, Symbol: tile.Symbol}
	}
	return board
}
