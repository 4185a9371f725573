package mahjong

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine"
)

// Limits of a skeleton or a board.
const (
	// MaxTiles is the most tiles on one board.
	MaxTiles = 1000
	// MaxCoordinate is the furthest that a tile lies from 0 on any axis.
	MaxCoordinate = 999
	// MaxSymbol is the highest symbol on a board.
	MaxSymbol = 9999
)

// A Symbol is the face of a tile. Tiles match when their symbols are equal.
type Symbol int

// Symbols is the number of symbols in a set, with the flowers as one and the
// seasons as another. Generated boards number them from 0.
const Symbols = 36

// A Tile is a symbol at a position.
type Tile struct {
	Position
	Symbol Symbol
}

// A Board is the tiles at the start of a game. Games and solutions name a tile
// by its index.
type Board []Tile

// A Solution lists the indexes of a board's tiles in the order they are picked.
type Solution []int

// A Level is a numbered board.
type Level struct {
	Number int
	// Skeleton is the name of the board's skeleton, if it has one.
	Skeleton string
	Board    Board
	// Solution clears the board within the rules' guarantee. It is nil if none
	// is known.
	Solution Solution
	Rules    Rules
	// Target is the win rate that the level was planned to have, up to 1, or 0
	// if it has none. Tolerance is how far it may miss, by default
	// [DefaultTolerance].
	Target, Tolerance float64
	// Tag is a designer's label, such as "boss".
	Tag string
}

// Validate returns an error if the board is empty or past a limit, if tiles on
// one layer overlap, or if a symbol is left over from pairs.
func (b Board) Validate() error { return Rules{}.ValidateBoard(b) }

// ValidateBoard is [Board.Validate] for these rules, which it validates too.
func (r Rules) ValidateBoard(b Board) error {
	if err := r.Validate(); err != nil {
		return err
	}
	if err := validatePositions(b.positions()); err != nil {
		return err
	}
	counts := make(map[Symbol]int, Symbols)
	for i, tile := range b {
		if tile.Symbol < 0 || tile.Symbol > MaxSymbol {
			return fmt.Errorf("tile %d has symbol %d; use symbols from 0 to %d", i, tile.Symbol, MaxSymbol)
		}
		counts[tile.Symbol]++
	}
	match, need := r.WithDefaults().Match, "an even number"
	if match != 2 {
		need = fmt.Sprint("a multiple of ", match)
	}
	for _, tile := range b {
		if count := counts[tile.Symbol]; count%match != 0 {
			return fmt.Errorf("symbol %d is left over: it is on %d of the tiles, and needs %s", tile.Symbol, count, need)
		}
	}
	return nil
}

// Symbols returns the number of different symbols on the board.
func (b Board) Symbols() int {
	seen := make(map[Symbol]bool, Symbols)
	for _, tile := range b {
		seen[tile.Symbol] = true
	}
	return len(seen)
}

// Sorted returns a copy with the tiles from the bottom layer up, each layer in
// reading order.
func (b Board) Sorted() Board {
	sorted := slices.Clone(b)
	slices.SortFunc(sorted, compareTiles)
	return sorted
}

func compareTiles(s, t Tile) int {
	if order := s.compare(t.Position); order != 0 {
		return order
	}
	return cmp.Compare(s.Symbol, t.Symbol)
}

// Hash tells boards apart. The order of the tiles does not matter.
func (b Board) Hash() uint64 {
	if !slices.IsSortedFunc(b, compareTiles) {
		b = b.Sorted()
	}
	data := make([]byte, 0, 4*len(b))
	for _, tile := range b {
		for _, n := range [...]int{tile.X, tile.Y, tile.Z, int(tile.Symbol)} {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	return engine.Hash(data)
}

func (b Board) positions() []Position {
	positions := make([]Position, len(b))
	for i, tile := range b {
		positions[i] = tile.Position
	}
	return positions
}
