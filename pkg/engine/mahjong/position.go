package mahjong

import (
	"cmp"
	"errors"
	"fmt"
)

// A Position is a tile's top left corner, in half tiles. The tile covers X to
// X+2 and Y to Y+2 on layer Z, and higher layers lie on top.
type Position struct{ X, Y, Z int }

// String returns the position as "(x,y,z)".
func (p Position) String() string { return fmt.Sprintf("(%d,%d,%d)", p.X, p.Y, p.Z) }

// overlaps reports whether two tiles share any area when seen from above.
func (p Position) overlaps(q Position) bool { return within(1, p.Y, q.Y) && within(1, p.X, q.X) }

// touches reports whether they overlap or lie side by side.
func (p Position) touches(q Position) bool { return within(1, p.Y, q.Y) && within(2, p.X, q.X) }

// within takes one comparison: a difference that is too low wraps around.
func within(distance, a, b int) bool { return uint(a-b+distance) <= uint(2*distance) }

// compare orders positions from the bottom layer up, each in reading order.
func (p Position) compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Z, q.Z), cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
}

func validatePositions(positions []Position) error {
	if len(positions) == 0 {
		return errors.New("there are no tiles")
	}
	if len(positions) > MaxTiles {
		return fmt.Errorf("there are %d tiles, and the limit is %d", len(positions), MaxTiles)
	}
	var rows rowIndex
	for i, p := range positions {
		if min(p.X, p.Y, p.Z) < -MaxCoordinate || max(p.X, p.Y, p.Z) > MaxCoordinate {
			return fmt.Errorf("the tile at %v is too far out; keep coordinates within %d of 0", p, MaxCoordinate)
		}
		for _, earlier := range rows.near(p) {
			if q := positions[earlier]; p.Z == q.Z && p.overlaps(q) {
				return fmt.Errorf("the tiles at %v and %v overlap; a tile is 2 units wide and 2 high, so move or remove one", q, p)
			}
		}
		rows.add(i, p)
	}
	return nil
}
