package mahjong

import "github.com/tirada/tirada/pkg/engine/mahjong/internal/sat"

// A link says that a tile may leave with a partner, if a pairing is allowed.
type link struct {
	partner int
	pairing sat.Variable
	// weight is what the tile adds to its partner's blockers. With a tray of two,
	// the first tile of a pair may free the second. It is 0 under the classic rule.
	weight blockers
}

// A relaxedGame is the pruning test of Michiel de Bondt's solver (arXiv
// 1203.6559). A free tile may leave singly as soon as any partner that it is
// allowed is free too, or has left.
//
// No move of this game can spoil another, so one greedy pass plays it
// perfectly. If it is lost, so is every real game that keeps to the allowed
// pairings; and when each tile has one partner, it is the real game.
type relaxedGame struct {
	start *playState
	links [][]link
	// blockedByPartner marks the tiles that a possible partner blocks.
	blockedByPartner []bool
	allowed          []bool // by pairing

	blockers []blockers
	// removed lists the tiles in the order they leave, and via the link each took.
	removed []int
	via     []link
	// saved is where wouldWinWith keeps blockers, to restore it.
	saved []blockers
}

func newRelaxedGame(start *playState, links [][]link, pairings int) *relaxedGame {
	g := &relaxedGame{
		start: start, links: links,
		blockedByPartner: make([]bool, len(links)),
		allowed:          make([]bool, pairings),
		blockers:         make([]blockers, len(links)),
		removed:          make([]int, 0, len(links)),
		via:              make([]link, len(links)),
		saved:            make([]blockers, len(links)),
	}
	for _, ofTile := range links {
		for _, l := range ofTile {
			if l.weight != 0 {
				g.blockedByPartner[l.partner] = true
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
// pairing, of the given tiles, were allowed. If so, nothing changes. If not, the
// pairing stays allowed and the game is stuck further on.
func (g *relaxedGame) wouldWinWith(pairing sat.Variable, tiles []int) bool {
	g.allowed[pairing] = true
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
	g.allowed[pairing] = false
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

// tryRemove removes a free tile if one of its allowed partners is free or
// removed.
func (g *relaxedGame) tryRemove(tile int) {
	for _, l := range g.links[tile] {
		if g.allowed[l.pairing] && (g.blockers[l.partner]&^picked - l.weight).free() {
			g.blockers[tile] |= picked
			g.removed = append(g.removed, tile)
			g.via[tile] = l
			return
		}
	}
}

func (g *relaxedGame) tryRemovePartners(tile int) {
	for _, l := range g.links[tile] {
		if g.blockers[l.partner].free() {
			g.tryRemove(l.partner)
		}
	}
}

// solution returns the picks of a game just won, in which each tile must have had
// one allowed partner.
func (g *relaxedGame) solution() Solution {
	picks := make(Solution, 0, len(g.removed))
	listed := make([]bool, len(g.blockers))
	for _, tile := range g.removed {
		if partner := g.via[tile].partner; !listed[tile] {
			picks = append(picks, tile, partner)
			listed[partner] = true
		}
	}
	return picks
}
