package skeletonfile

import (
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A rawSkeleton is a skeleton as a file gives it, not yet checked.
type rawSkeleton struct {
	name         string
	positions    []mahjong.Position
	tooManyTiles bool
}

// add reports whether there was room for the tile. A few bytes of a file can
// ask for billions, so loops stop as soon as there is none.
func (s *rawSkeleton) add(x, y, z int) bool {
	if len(s.positions) == mahjong.MaxTiles {
		s.tooManyTiles = true
		return false
	}
	s.positions = append(s.positions, mahjong.Position{X: x, Y: y, Z: z})
	return true
}
