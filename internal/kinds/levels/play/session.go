// Package play is a person's game of one level, for the terminal and the console alike.
package play

import (
	"math/rand/v2"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A Session is a game, and the moves in it that have not been undone.
type Session struct {
	*mahjong.Game
	Level mahjong.Level

	random *rand.Rand
	moves  Moves
}

// New starts a game that shuffles from random. The error says why the board is invalid.
func New(level mahjong.Level, random *rand.Rand) (*Session, error) {
	game, err := level.Rules.NewGame(level.Board)
	if err != nil {
		return nil, err
	}
	return &Session{Game: game, Level: level, random: random}, nil
}

// IsClassic reports whether the game has no tray.
func (s *Session) IsClassic() bool { return s.Level.Rules.Rule == mahjong.ClassicRule }

// Pick is [mahjong.Game.Pick].
func (s *Session) Pick(tile int) error {
	if err := s.Game.Pick(tile); err != nil {
		return err
	}
	s.moves = append(s.moves, Move(tile))
	return nil
}

// Undo is [mahjong.Game.Undo].
func (s *Session) Undo() bool {
	if !s.Game.Undo() {
		return false
	}
	s.moves = s.moves[:len(s.moves)-1]
	return true
}

// Restart undoes every move, and reports whether there was one.
func (s *Session) Restart() (undid bool) {
	for s.Undo() {
		undid = true
	}
	return undid
}

// Shuffled says what a shuffle had to change for the game to be winnable.
type Shuffled string

// What a shuffle may change. Each includes the symbols.
const (
	SymbolsShuffled Shuffled = "symbols"
	TrayShuffled    Shuffled = "tray"
	TilesMoved      Shuffled = "positions"
)

// Shuffle is [mahjong.Game.Shuffle].
func (s *Session) Shuffle() (Shuffled, error) {
	board, tray := s.Board(), s.Tray()
	if err := s.Game.Shuffle(s.random); err != nil {
		return "", err
	}
	s.moves = append(s.moves, shuffleMove)
	switch {
	case !slices.EqualFunc(board, s.Board(), func(a, b mahjong.Tile) bool { return a.Position == b.Position }):
		return TilesMoved, nil
	case !s.IsClassic() && !slices.Equal(tray, s.Tray()):
		return TrayShuffled, nil
	default:
		return SymbolsShuffled, nil
	}
}
