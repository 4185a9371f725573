package mahjong

import (
	"fmt"
	"slices"
)

// A Skeleton is the positions of a board without their symbols. It never
// changes, so goroutines may share it.
type Skeleton struct {
	name      string
	positions []Position
	// sides is the graph for blocking by sides, which most games use.
	sides *blockGraph
}

// NewSkeleton returns an error unless there is an even number of positions and
// none overlaps another on its layer. Tiles may float over gaps.
//
// The positions are sorted and moved up to the origin, so one shape gives the
// same levels however it was written down.
func NewSkeleton(name string, positions []Position) (*Skeleton, error) {
	return Rules{}.NewSkeleton(name, positions)
}

// NewSkeleton is [NewSkeleton] for these rules. The tiles must make whole sets,
// and under the classic rule there must be a way to take them all, a set of free
// tiles at a time.
func (r Rules) NewSkeleton(name string, positions []Position) (*Skeleton, error) {
	if err := validatePositions(positions); err != nil {
		return nil, err
	}
	if err := r.validateCount(len(positions)); err != nil {
		return nil, err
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
	s := newSkeleton(name, moved)
	if err := r.validateSkeleton(s); err != nil {
		return nil, err
	}
	return s, nil
}

// validateSkeleton returns an error unless boards can be dealt on the skeleton.
func (r Rules) validateSkeleton(s *Skeleton) error {
	if err := r.validateCount(s.Len()); err != nil || !r.classic() {
		return err
	}
	_, err := newDealer(r, s)
	return err
}

func (r Rules) validateCount(tiles int) error {
	match := r.WithDefaults().Match
	switch err := r.Validate(); {
	case err != nil || tiles%match == 0:
		return err
	case match == 2:
		return fmt.Errorf("the number of tiles is odd (%d), so one would be left over; add or remove a tile", tiles)
	default:
		return fmt.Errorf("the number of tiles (%d) is not a multiple of %d, so %d would be left over; add %d or remove %[3]d", tiles, match, tiles%match, match-tiles%match)
	}
}

// trimmed returns the skeleton without the last tiles of its top layer that do
// not make a whole set.
func (s *Skeleton) trimmed(match int) *Skeleton {
	if s.Len()%match == 0 {
		return s
	}
	return newSkeleton(s.name, s.positions[:s.Len()-s.Len()%match])
}

func (s *Skeleton) graph(blocking Blocking) *blockGraph {
	if blocking == ByCover {
		return newBlockGraph(s.positions, ByCover)
	}
	return s.sides
}

// blank returns a board on the skeleton with every symbol 0.
func (s *Skeleton) blank() Board {
	board := make(Board, s.Len())
	for i, p := range s.positions {
		board[i].Position = p
	}
	return board
}

func newSkeleton(name string, sorted []Position) *Skeleton {
	return &Skeleton{name: name, positions: sorted, sides: newBlockGraph(sorted, BySides)}
}

// Name returns the name that the skeleton was given.
func (s *Skeleton) Name() string { return s.name }

// Len returns the number of positions.
func (s *Skeleton) Len() int { return len(s.positions) }

// Positions returns a copy of the positions, in the order of a dealt board's tiles.
func (s *Skeleton) Positions() []Position { return slices.Clone(s.positions) }
