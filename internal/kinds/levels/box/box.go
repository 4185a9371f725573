// Package box makes symmetric skeletons that fit a screen, a different one for
// each level.
//
// A skeleton starts as a small drawing, its motif, which is stretched into the
// bottom layer. Each further layer is the highest part of what the one below can
// carry, so it follows the motif's contours.
package box

import (
	"fmt"
	"sync"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// Run is how many levels in a row, counted from level 1, are compared with each
// other. It bounds the work behind any one level.
const Run = 5000

// A Spec is all that the skeletons depend on.
type Spec struct {
	Size Size
	Seed engine.Seed
	// Rules set the multiple of the tile count. Where only cover blocks, layers are
	// offset by half a tile wherever they can be.
	Rules mahjong.Rules
	// Tiles returns the count that a level must have, or 0 to leave it to the
	// generator. It may be nil.
	Tiles func(level int) int
}

// A Generator makes the skeletons of a [Spec]. It is safe for concurrent use.
//
// No two levels of a [Run] are alike, even when moved, mirrored or turned: a level
// passes over any shape that an earlier one has. Only levels with the same number
// of tiles can clash, so only those are made first, and they are remembered.
type Generator struct {
	spec   Spec
	motifs []motif

	mu          sync.Mutex
	groups      map[groupKey]*group
	memoryBytes int
}

type groupKey struct{ run, tiles int }

// A group is the levels of one run that have one number of tiles.
type group struct {
	// next is the first level that has not been looked at.
	next    int
	designs map[int]design
	taken   map[shapeKey]bool
	// fullFrom is the first level that found no new shape, or 0.
	fullFrom int
}

// New returns a generator. The size and the rules must be valid.
func New(spec Spec) *Generator {
	spec.Rules = spec.Rules.WithDefaults()
	return &Generator{spec: spec, motifs: motifsWithin(spec.Size), groups: map[groupKey]*group{}}
}

// Skeleton returns the skeleton of a level, counted from 1. It is named for its
// motif and its level. An error means that the box is too small.
func (g *Generator) Skeleton(level int) (*mahjong.Skeleton, error) {
	d, err := g.design(level)
	if err != nil {
		return nil, err
	}
	return g.spec.Rules.NewSkeleton(fmt.Sprint(d.motif, " ", level), d.positions())
}

func (g *Generator) design(level int) (design, error) {
	size, tiles := g.spec.Size, g.Tiles(level)
	switch most := min(size.volume(), mahjong.MaxTiles); {
	case level < 1:
		return design{}, fmt.Errorf("there is no level %d; generated levels count from 1", level)
	case tiles < g.spec.Rules.Match || tiles%g.spec.Rules.Match != 0:
		return design{}, fmt.Errorf("level %d cannot have %d tiles; use a multiple of %d", level, tiles, g.spec.Rules.Match)
	case tiles > most:
		return design{}, problem.Invalid("box", "level %d asks for %d tiles, and a skeleton within %v has at most %d; ask for fewer, or use a larger box", level, tiles, size, most)
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	peers := g.groupOf(level, tiles)
	for ; peers.next <= level && peers.fullFrom == 0; peers.next++ {
		if g.Tiles(peers.next) != tiles {
			continue
		}
		if d, found := g.search(peers.next, tiles, peers.taken); found {
			peers.designs[peers.next], peers.taken[d.key()] = d, true
			g.memoryBytes += d.memoryBytes()
		} else {
			peers.fullFrom = peers.next
		}
	}
	switch d, found := peers.designs[level]; {
	case found:
		return d, nil
	case len(peers.designs) == 0:
		return d, problem.Invalid("box", "no symmetric skeleton of %d tiles was found within %v for level %d; ask for another number of tiles, or use a larger box", tiles, size, level)
	}
	return design{}, problem.Invalid("box", "%v is too small to give each level a skeleton of its own: those of %d tiles run out at level %d; use a larger box, or end {range} before that level",
		size, tiles, peers.fullFrom)
}

func (g *Generator) groupOf(level, tiles int) *group {
	key := groupKey{(level - 1) / Run, tiles}
	if g.groups[key] == nil {
		g.groups[key] = &group{next: key.run*Run + 1, designs: map[int]design{}, taken: map[shapeKey]bool{}}
	}
	return g.groups[key]
}

// MemoryBytes estimates the size of the designs that the generator remembers.
func (g *Generator) MemoryBytes() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.memoryBytes
}
