package box

import (
	"math/rand/v2"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A search gets less particular as its tries fail.
const (
	// Until here it keeps to the motif whose turn it is.
	ownMotifTries = 40
	// Until here it keeps to good proportions, and to offset layers for cover.
	strictTries = 300
	allTries    = 3000
)

// The bottom layer should hold this share of the tiles. More makes a board too
// flat to be hard, and less a heap in a corner of the screen.
const leastBasePercent, mostBasePercent = 33, 55

// search returns the first design for a level whose shape is not taken.
func (g *Generator) search(level, tiles int, taken map[shapeKey]bool) (design, bool) {
	random := g.spec.Seed.Rand("mahjong box", level)
	// Each motif has its turn before any has another.
	count := len(g.motifs)
	turn := g.spec.Seed.Rand("mahjong box motifs", (level-1)/count).Perm(count)[(level-1)%count]
	for try := range allTries {
		if try >= ownMotifTries {
			turn = random.IntN(count)
		}
		m, strict := g.motifs[turn], try < strictTries
		base := m.stretched(g.spec.Size, strict, random)
		if !g.suits(base, tiles, strict) {
			continue
		}
		s := newStacker(g.spec.Rules.Free == mahjong.ByCover, strict, random)
		layers, built := s.stack([]layer{base}, tiles-base.tiles(), g.layersFor(base, tiles, strict, random))
		if d := (design{m.name, layers}); built && !taken[d.key()] && g.isClearable(d) {
			return d, true
		}
	}
	return design{}, false
}

// isClearable has to search only under the classic rule. With a tray, tiles may
// leave one by one, and the top layer always has a free one.
func (g *Generator) isClearable(d design) bool {
	if g.spec.Rules.Rule != mahjong.ClassicRule {
		return true
	}
	_, err := g.spec.Rules.NewSkeleton(d.motif, d.positions())
	return err == nil
}

// suits reports whether a bottom layer is of the right size for a number of tiles.
func (g *Generator) suits(base layer, tiles int, strict bool) bool {
	count, layers := base.tiles(), g.spec.Size.Layers
	if count > tiles || count*layers < tiles {
		return false
	}
	return !strict || layers < 3 || 100*count >= leastBasePercent*tiles && 100*count <= mostBasePercent*tiles
}

// layersFor returns how many layers to put on the bottom one.
func (g *Generator) layersFor(base layer, tiles int, strict bool, random *rand.Rand) int {
	most := g.spec.Size.Layers - 1
	fewest := (tiles - 1) / base.tiles()
	if strict {
		fewest = min(max(fewest+1, 2), most) // One to spare, so that the layers can taper.
	}
	return fewest + random.IntN(min(most-fewest, 2)+1)
}
