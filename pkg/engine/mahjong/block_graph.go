package mahjong

import (
	"cmp"
	"slices"
)

// blockers packs the counts of the tiles that block one tile from the left, from
// the right and from above, so that one test tells whether it is free. A side has
// at most two neighbours, and a blockGraph keeps at most four of the tiles on
// top.
type blockers uint8

const (
	fromLeft  blockers = 1 << 0
	fromRight blockers = 1 << 2
	fromAbove blockers = 1 << 4
	picked    blockers = 1 << 7
)

// freeness is 1 for each value with nothing above and a side open.
var freeness = [256]uint8{0: 1, fromLeft: 1, 2 * fromLeft: 1, fromRight: 1, 2 * fromRight: 1}

func (b blockers) free() bool { return freeness[b] != 0 }

// freedBy reports whether losing a blocker of this weight frees the tile.
func (b blockers) freedBy(weight blockers) bool {
	return b.free() != (b - weight).free()
}

// covered reports whether a tile lies on this one.
func (b blockers) covered() bool { return b&^picked >= fromAbove }

// An edge leads from a tile to one that it blocks. Its weight is what it adds to
// that tile's blockers.
type edge struct {
	tile   int
	weight blockers
}

// A blockGraph says which tiles block which.
type blockGraph struct {
	// edges lists, for each tile, the tiles that it blocks.
	edges [][]edge
	// blockers is the state of the full board.
	blockers []blockers
}

// newBlockGraph needs positions that do not overlap on a layer.
func newBlockGraph(positions []Position, blocking Blocking) *blockGraph {
	g := &blockGraph{edges: make([][]edge, len(positions)), blockers: make([]blockers, len(positions))}
	const usualEdges = 4
	backing := make([]edge, usualEdges*len(positions))
	upwards := make([]int, len(positions))
	for i := range positions {
		upwards[i] = i
		g.edges[i] = backing[i*usualEdges : i*usualEdges : (i+1)*usualEdges]
	}
	slices.SortStableFunc(upwards, func(a, b int) int { return cmp.Compare(positions[a].Z, positions[b].Z) })
	var rows rowIndex
	for _, tile := range upwards {
		rows.add(tile, positions[tile])
	}

	var covers []Position
	for blocked, p := range positions {
		covers = covers[:0]
		for _, blocker := range rows.near(p) {
			q := positions[blocker]
			switch {
			case !p.touches(q), q.Z == p.Z && blocking == ByCover:
			case q.Z == p.Z && q.X == p.X-2:
				g.add(int(blocker), blocked, fromLeft)
			case q.Z == p.Z && q.X == p.X+2:
				g.add(int(blocker), blocked, fromRight)
			// A tile that lies on a known cover leaves before it, and adds nothing.
			case q.Z > p.Z && p.overlaps(q) && !slices.ContainsFunc(covers, q.overlaps):
				covers = append(covers, q)
				g.add(int(blocker), blocked, fromAbove)
			}
		}
	}
	return g
}

func (g *blockGraph) add(blocker, blocked int, weight blockers) {
	g.edges[blocker] = append(g.edges[blocker], edge{blocked, weight})
	g.blockers[blocked] += weight
}
