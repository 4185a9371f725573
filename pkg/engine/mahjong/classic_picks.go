package mahjong

import (
	"math/rand/v2"
	"slices"
)

// classicPicks makes up to classicTries tries, in rounds of triesInRound.
const classicTries, triesInRound = 480, 16

// classicPicks looks for a way to remove every tile, a set of tiles that are free
// at once at a time, whatever their symbols. It needs an empty tray. If it finds
// none, it returns the longest sequence of sets that it met.
//
// Random sets often end on a lone stack. So each try of a round takes more of its tiles from
// those with the most layers beneath them, which keeps the board level.
func classicPicks(start *playState, random *rand.Rand) (longest Solution) {
	depths := start.graph.depths()
	var t playState
	for try := 0; try < classicTries && len(longest) < start.left; try++ {
		t.copyFrom(start)
		for len(t.free) >= t.rules.Match {
			free := slices.Clone(t.free)
			shuffle(free, random)
			if random.IntN(triesInRound-1) < try%triesInRound {
				slices.SortStableFunc(free, func(a, b int) int { return depths[b] - depths[a] })
			}
			for _, tile := range free[:t.rules.Match] {
				t.take(tile)
			}
		}
		if picks := t.picks[len(start.picks):]; len(picks) > len(longest) {
			longest = slices.Clone(picks)
		}
	}
	return longest
}

// depths returns, for each tile, the length of the longest chain of tiles that
// lie beneath it.
func (g *blockGraph) depths() []int {
	depths := make([]int, len(g.edges))
	var depth func(tile int) int
	depth = func(tile int) int {
		if depths[tile] == 0 {
			depths[tile] = 1
			for _, e := range g.edges[tile] {
				if e.weight == fromAbove {
					depths[tile] = max(depths[tile], 1+depth(e.tile))
				}
			}
		}
		return depths[tile]
	}
	for tile := range depths {
		depth(tile)
	}
	return depths
}
