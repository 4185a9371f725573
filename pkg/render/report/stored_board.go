package report

import "github.com/tirada/tirada/pkg/engine/mahjong"

// A StoredBoard stands in for the Board and the SymbolNames of a [Level], so that a
// large sweep need not hold every board at once.
type StoredBoard struct {
	// Tiles and Symbols are the board's counts.
	Tiles, Symbols int
	// Load may be called several times, and must always give the same.
	Load func() (board mahjong.Board, symbolNames []string)
}

// loaded returns the level with its board.
func (l Level) loaded() Level {
	if l.Stored != nil {
		l.Board, l.SymbolNames = l.Stored.Load()
		l.Stored = nil
	}
	return l
}

func (l Level) tiles() int {
	if l.Stored != nil {
		return l.Stored.Tiles
	}
	return len(l.Board)
}

func (l Level) symbols() int {
	if l.Stored != nil {
		return l.Stored.Symbols
	}
	return l.Board.Symbols()
}
