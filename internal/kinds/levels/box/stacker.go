package box

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A stacker piles an exact number of tiles on a bottom layer.
type stacker struct {
	random *rand.Rand
	cover  bool
	strict bool
	// closeness ranks tiles of one height, by their offset from the centre.
	closeness func(x, y int) int
	// budget counts the layers that may still be tried.
	budget int
}

// closenesses favour the centre, the rim or an axis. None tells a tile from its
// mirror image, so layers are as symmetric as their motif.
var closenesses = []func(x, y int) int{
	func(x, y int) int { return -(x*x + y*y) },
	func(x, y int) int { return -(abs(x) + abs(y)) },
	func(x, y int) int { return -(64*abs(x) + abs(y)) },
	func(x, y int) int { return -(64*abs(y) + abs(x)) },
	func(x, y int) int { return x*x + y*y },
}

func abs(n int) int { return max(n, -n) }

func newStacker(cover, strict bool, random *rand.Rand) *stacker {
	return &stacker{random: random, cover: cover, strict: strict, closeness: closenesses[random.IntN(len(closenesses))], budget: 24}
}

// stack returns the layers with so many more on top, which hold so many tiles.
func (s *stacker) stack(layers []layer, tiles, more int) ([]layer, bool) {
	if tiles == 0 || more == 0 {
		return layers, tiles == 0 && more == 0 && (!s.strict || s.looksRight(layers))
	}
	for _, shift := range s.shifts() {
		if s.budget--; s.budget < 0 {
			break
		}
		room := layers[len(layers)-1].carried(shift)
		ranked := s.rank(room)
		for _, count := range s.counts(ranked, tiles, more) {
			next := newLayer(room.across, room.down)
			for _, tile := range ranked[:count] {
				next.heights[tile.cell] = tile.height
			}
			if all, built := s.stack(append(layers, next), tiles-count, more-1); built {
				return all, true
			}
		}
	}
	return nil, false
}

// looksRight asks for a top that does not hide the motif under a slab, and in a
// game of cover, for tiles that peep out from under others.
func (s *stacker) looksRight(layers []layer) bool {
	bottom, top := layers[0], layers[len(layers)-1]
	shifts := bottom.across - top.across + bottom.down - top.down
	tapers := len(layers) < 3 || top.tiles()*(len(layers)-1) <= bottom.tiles()
	return tapers && (!s.cover || shifts >= len(layers)-1)
}

// shifts returns the ways to lay the next layer, in the order to try them.
func (s *stacker) shifts() []shift {
	both, none, one := shift{1, 1}, shift{}, shift{1, 0}
	if s.random.IntN(2) == 0 {
		one = shift{0, 1}
	}
	switch roll := s.random.IntN(6); {
	case s.cover && roll < 5, roll < 1:
		return []shift{both, one, none}
	case s.cover, roll < 2:
		return []shift{one, both, none}
	}
	return []shift{none, both}
}

type rankedTile struct {
	cell      int
	height    int32
	closeness int
}

// rank returns a layer's tiles, those that most belong in the skeleton first.
func (s *stacker) rank(l layer) []rankedTile {
	ranked := make([]rankedTile, 0, len(l.heights))
	for cell, height := range l.heights {
		if height > 0 {
			ranked = append(ranked, rankedTile{cell, height, s.closeness(l.offsetOf(cell))})
		}
	}
	slices.SortFunc(ranked, func(a, b rankedTile) int {
		return cmp.Or(cmp.Compare(b.height, a.height), cmp.Compare(b.closeness, a.closeness))
	})
	return ranked
}

// counts returns the best two sizes for the next layer. A size never parts tiles
// that rank alike, and is better if it takes in all those of a height.
func (s *stacker) counts(ranked []rankedTile, tiles, more int) []int {
	type option struct{ count, cost int }
	var options []option
	// Layers that shrink evenly would start at 2/(more+1) of the tiles.
	ideal := tiles * (170 + s.random.IntN(70)) / (100 * (more + 1))
	for count := (tiles + more - 1) / more; count <= min(len(ranked), tiles-(more-1)); count++ {
		switch cost := abs(count - ideal); {
		case count == len(ranked) || ranked[count-1].height != ranked[count].height:
			options = append(options, option{count, cost})
		case ranked[count-1].closeness != ranked[count].closeness:
			options = append(options, option{count, cost + ideal/3 + 1})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	counts := make([]int, min(len(options), 2))
	for i := range counts {
		counts[i] = options[i].count
	}
	return counts
}
