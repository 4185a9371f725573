package mahjong

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A Skeleton is the positions of a board without their symbols. It never
// changes, so goroutines may share it.
type Skeleton struct {
	name      string
	positions []Position
	graph     *blockGraph
}

// NewSkeleton returns an error unless there is an even number of positions and
// none overlaps another on its layer. Tiles may float over gaps.
//
// The positions are sorted and moved up to the origin, so one shape gives the
// same levels however it was written down.
func NewSkeleton(name string, positions []Position) (*Skeleton, error) {
	if err := validatePositions(positions); err != nil {
		return nil, err
	}
	if len(positions)%2 != 0 {
		return nil, fmt.Errorf("the number of tiles is odd (%d), so one would be left over; add or remove a tile", len(positions))
	}
	corner := positions[0]
	for _, p := range positions {
		corner = Position{min(corner.X, p.X), min(corner.Y, p.Y), min(corner.Z, p.Z)}
	}
	moved := make([]Position, len(positions))
	for i, p := range positions {
		moved[i] = Position{p.X - corner.X, p.Y - corner.Y, p.Z - corner.Z}
		if max(moved[i].X, moved[i].Y, moved[i].Z) > MaxCoordinate {
			return nil, fmt.Errorf("the tile at %v is too far from the others; keep them within %d units", p, MaxCoordinate)
		}
	}
	slices.SortFunc(moved, Position.compare)
	return newSkeleton(name, moved), nil
}

func newSkeleton(name string, sorted []Position) *Skeleton {
	return &Skeleton{name: name, positions: sorted, graph: newBlockGraph(sorted)}
}

// Name returns the name that the skeleton was given.
func (s *Skeleton) Name() string { return s.name }

// Len returns the number of positions.
func (s *Skeleton) Len() int { return len(s.positions) }

// Positions returns a copy of the positions, in the order of a dealt board's tiles.
func (s *Skeleton) Positions() []Position { return slices.Clone(s.positions) }

// Deal puts symbols on the skeleton solution first: it draws a sequence in which
// every tile is free when its turn comes, and gives the first and second tile
// the same symbol, then the third and fourth, and so on. That sequence clears
// the board with two slots.
//
// The number of different symbols is brought within 1 and [Symbols], and to no
// more than there are pairs.
func (s *Skeleton) Deal(symbols int, random *rand.Rand) (Board, Solution) {
	return s.deal(dealOptions{symbols: symbols}, random)
}

// Scatter deals as from a shuffled set, four tiles to a symbol, with no care for
// whether the board can be cleared. It is for comparison: no level is made so.
func (s *Skeleton) Scatter(random *rand.Rand) Board {
	board := make(Board, s.Len())
	for i, drawn := range random.Perm(s.Len()) {
		board[i] = Tile{s.positions[i], Symbol(drawn / 4 % Symbols)}
	}
	return board
}

func (s *Skeleton) deal(options dealOptions, random *rand.Rand) (Board, Solution) {
	board := make(Board, s.Len())
	for i, p := range s.positions {
		board[i].Position = p
	}
	picks := randomPicks(newPlayState(s.graph, board), options.chainPercent, random)

	pairs := make([]Symbol, s.Len()/2)
	symbols := random.Perm(Symbols)[:max(1, min(options.symbols, Symbols))]
	for i := range pairs {
		pairs[i] = Symbol(symbols[i%len(symbols)])
	}
	dealPairs(board, picks, pairs, random)
	return board, picks
}
