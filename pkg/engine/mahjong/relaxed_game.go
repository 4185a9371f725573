package mahjong

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong/internal/sat"
)

// A link says that a tile may leave with its partners, if a grouping is allowed.
type link struct {
	grouping sat.Variable
	// partners are the rest of the set. A pair's one partner is there twice.
	partners [2]partner
}

// A partner is a tile, with what the set's first tile and its other partner add to
// its blockers. In a tray, a set's earlier picks may free its later ones. Under the
// classic rule they may not, and both weights are 0.
type partner struct {
	tile             int32
	byFirst, byOther blockers
}

// A relaxedGame is the pruning test of Michiel de Bondt's solver (arXiv
// 1203.6559). A free tile may leave singly as soon as the rest of any set that
// it is allowed is free too, or has left.
//
// No move of this game can spoil another, so one greedy pass plays it
// perfectly. If it is lost, so is every real game that keeps to the allowed
// groupings; and when each tile has one set, it is the real game.
type relaxedGame struct {
	start *playState
	links [][]link
	// peers lists the tiles that each tile has a link to.
	peers [][]int
	// blockedByPartner marks the tiles that a possible partner blocks.
	blockedByPartner []bool
	allowed          []bool // by grouping

	blockers []blockers
	// removed lists the tiles in the order they leave, and via the link each took.
	removed []int
	via     []link
	// saved is where wouldWinWith keeps blockers, to restore it.
	saved []blockers
}

func newRelaxedGame(start *playState, links [][]link, groupings int) *relaxedGame {
	g := &relaxedGame{
		start: start, links: links,
		peers:            make([][]int, len(links)),
		blockedByPartner: make([]bool, len(links)),
		allowed:          make([]bool, groupings),
		blockers:         make([]blockers, len(links)),
		removed:          make([]int, 0, len(links)),
		via:              make([]link, len(links)),
		saved:            make([]blockers, len(links)),
	}
	for tile, ofTile := range links {
		for _, l := range ofTile {
			for _, p := range l.partners {
				if p.byFirst != 0 {
					g.blockedByPartner[p.tile] = true
				}
				if !slices.Contains(g.peers[tile], int(p.tile)) {
					g.peers[tile] = append(g.peers[tile], int(p.tile))
				}
			}
		}
	}
	return g
}

// play reports whether the board clears from the start.
func (g *relaxedGame) play() bool {
	g.removed = g.removed[:0]
	copy(g.blockers, g.start.blockers)
	for _, tile := range g.start.free {
		g.tryRemove(tile)
	}
	return g.playFrom(0)
}

// wouldWinWith reports whether a game that is stuck would be won if one more
// grouping, of the given tiles, were allowed. If so, nothing changes. If not, the
// grouping stays allowed and the game is stuck further on.
func (g *relaxedGame) wouldWinWith(grouping sat.Variable, tiles []int) bool {
	g.allowed[grouping] = true
	stuckAt := len(g.removed)
	copy(g.saved, g.blockers)
	for _, tile := range tiles {
		if g.blockers[tile].free() {
			g.tryRemove(tile)
		}
	}
	if !g.playFrom(stuckAt) {
		return false
	}
	g.allowed[grouping] = false
	g.removed = g.removed[:stuckAt]
	copy(g.blockers, g.saved)
	return true
}

// playFrom unblocks the neighbours of removed[next:], removing more tiles as they
// become free, and reports whether the board clears.
func (g *relaxedGame) playFrom(next int) bool {
	counts, edges := g.blockers, g.start.graph.edges
	for ; next < len(g.removed); next++ {
		for _, e := range edges[g.removed[next]] {
			before := counts[e.tile]
			after := before - e.weight
			counts[e.tile] = after
			switch {
			case (before &^ picked).free():
			case after.free():
				g.tryRemove(e.tile)
				g.tryRemovePartners(e.tile)
			case g.blockedByPartner[e.tile]:
				g.tryRemovePartners(e.tile)
			}
		}
	}
	return len(g.removed) == g.start.left
}

// tryRemove removes a free tile if the rest of one of its allowed sets is free or
// removed.
func (g *relaxedGame) tryRemove(tile int) {
	for _, l := range g.links[tile] {
		if !g.allowed[l.grouping] {
			continue
		}
		if a, b := l.partners[0], l.partners[1]; g.follows(a, b) {
			g.remove(tile, l)
			return
		} else if g.follows(b, a) {
			g.remove(tile, link{l.grouping, [2]partner{b, a}})
			return
		}
	}
}

// follows reports whether two partners can follow their set's first tile in
// this order.
func (g *relaxedGame) follows(second, third partner) bool {
	if !(g.blockers[second.tile]&^picked - second.byFirst).free() {
		return false
	}
	left := g.blockers[third.tile]&^picked - third.byFirst
	// A removed tile's own edges take its weight off.
	return left.free() || g.blockers[second.tile]&picked == 0 && (left-third.byOther).free()
}

func (g *relaxedGame) remove(tile int, via link) {
	g.blockers[tile] |= picked
	g.removed = append(g.removed, tile)
	g.via[tile] = via
}

func (g *relaxedGame) tryRemovePartners(tile int) {
	for _, peer := range g.peers[tile] {
		if g.blockers[peer].free() {
			g.tryRemove(peer)
		}
	}
}

// solution returns the picks of a game just won, in which each tile must have had
// one allowed set.
func (g *relaxedGame) solution() Solution {
	picks := make(Solution, 0, len(g.removed))
	listed := make([]bool, len(g.blockers))
	for _, tile := range g.removed {
		if listed[tile] {
			continue
		}
		picks = append(picks, tile)
		for _, p := range g.via[tile].partners[:g.start.rules.Match-1] {
			picks, listed[p.tile] = append(picks, int(p.tile)), true
		}
	}
	return picks
}
