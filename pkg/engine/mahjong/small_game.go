package mahjong

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// The limits of a smallGame. Indexes are bytes, or are taken modulo these, which
// changes nothing and spares the compiler's bounds checks.
const (
	smallTiles   = 256
	smallSymbols = 64
	smallFree    = 64
	smallEdges   = 16
)

// A smallGame plays a board of the usual size much faster than a [playState]. It
// makes the same picks from the same random stream: it keeps the same list of
// free tiles, and finds a player's choices in masks with a bit for each place in
// that list.
//
// A sweep spends most of its time here. Masks of all ones or all zeros stand in for
// several tests that go either way at random, where a branch would cost more.
type smallGame struct {
	smallPosition
	start smallPosition

	match, tray uint8
	classic     bool
	// pairsInTray need neither heldTwice nor atOnce.
	pairsInTray   bool
	playersDiffer bool
	// ifSet is all ones for each number of tiles that is enough for a set.
	ifSet   [smallTiles]uint64
	symbols [smallTiles]uint8
	// edges leave out tiles that are free from the start, and are padded from noEdges.
	edges [smallTiles][smallEdges]smallEdge
	picks [smallTiles]uint8
}

// A smallEdge is an [edge] in two bytes.
type smallEdge struct {
	tile   uint8
	weight blockers
}

// noTile is on no board, and counts as picked. An edge to it changes nothing.
const noTile = smallTiles - 1

var noEdges = [smallEdges]smallEdge(slices.Repeat([]smallEdge{{tile: noTile}}, smallEdges))

// A smallPosition has no pointers, so that one copy starts a game.
type smallPosition struct {
	// blockers marks a tile as picked as soon as it is freed, so that it is freed once.
	blockers  [smallTiles]blockers
	free      [smallFree]uint8
	freeCount uint
	// placesOf marks each symbol's free tiles.
	placesOf [smallSymbols]uint64
	// heldOf counts each symbol's tiles in the tray, and inSightOf its free ones too.
	heldOf, inSightOf [smallSymbols]uint8
	inTray            uint8
	turn              int
	// completable marks the free tiles whose set is in sight, heldTwice those with two
	// matches in the tray, and atOnce those that were free when a classic set was begun.
	completable, heldTwice, atOnce uint64
}

// load reports false if the board is too large. No tile may have been picked.
func (g *smallGame) load(t *playState) bool {
	if len(t.symbols) > noTile || len(t.leftOf) > smallSymbols || len(t.free) > smallFree {
		return false
	}
	g.match, g.tray = uint8(t.rules.Match), uint8(t.rules.Tray)
	g.classic, g.pairsInTray, g.playersDiffer = t.classic, !t.classic && g.match == 2, t.rules.PlayersDiffer()
	for tiles := range g.ifSet {
		g.ifSet[tiles] = ^ifLess(uint8(tiles), g.match)
	}
	g.smallPosition = smallPosition{freeCount: uint(len(t.free))}
	copy(g.blockers[:], t.blockers)
	g.blockers[noTile] = picked
	for tile, symbol := range t.symbols {
		if len(t.graph.edges[tile]) >= smallEdges {
			return false
		}
		g.symbols[tile], g.edges[tile] = uint8(symbol), noEdges
		count := 0
		for _, e := range t.graph.edges[tile] {
			if !t.blockers[e.tile].free() {
				g.edges[tile][count] = smallEdge{uint8(e.tile), e.weight}
				count++
			}
		}
	}
	for place, tile := range t.free {
		symbol := t.symbols[tile]
		g.free[place] = uint8(tile)
		g.placesOf[symbol] |= 1 << place
		g.inSightOf[symbol]++
		if t.completable(tile) {
			g.completable |= 1 << place
		}
	}
	g.start = g.smallPosition
	return true
}

// play plays one game, whose picks are then g.picks[:g.turn]. The status is [Playing]
// if too many tiles came free, and the game must then go on in a playState.
func (g *smallGame) play(player Player, random *rand.Rand) Status {
	g.smallPosition = g.start
	count, completable := g.freeCount, g.completable
	var held uint64 // The free tiles whose symbol is in the tray.

	for count > 0 {
		choices := prefer(completable, held)
		if choices == 0 || !g.pairsInTray {
			choices = g.choices(player, count, completable, held)
		}
		if choices == 0 {
			return Lost
		}
		if withoutLowest(choices) != 0 {
			choices = drawLowestBit(choices, random)
		}
		place := uint(bits.TrailingZeros64(choices)) % smallFree
		tile := g.free[place]
		symbol := uint(g.symbols[tile]) % smallSymbols
		g.picks[uint8(g.turn)] = tile
		g.turn++

		// Few tiles have more than three edges, so the end of this loop is predictable.
		edges := &g.edges[tile]
		freed := g.unblock(edges[0]) | g.unblock(edges[1])<<1 | g.unblock(edges[2])<<2
		for i := 3; edges[i].tile != noTile; i++ {
			freed |= g.unblock(edges[i]) << i
		}

		// The last free tile takes the picked one's place.
		count--
		moved := g.free[count%smallFree]
		g.free[place] = moved
		move := bitMove{from: count, to: choices & -choices}
		g.placesOf[symbol] ^= move.to
		g.placesOf[g.symbols[moved]%smallSymbols] ^= move.both()
		completable, held = move.apply(completable), move.apply(held)
		places := g.placesOf[symbol]
		if !g.pairsInTray {
			g.heldTwice, g.atOnce = move.apply(g.heldTwice)&^places, move.apply(g.atOnce)
			if g.heldOf[symbol] == 1 && g.match > 2 {
				g.heldTwice |= places
			}
		}

		if g.heldOf[symbol]+1 < g.match {
			g.heldOf[symbol]++
			if g.inTray++; g.inTray == g.tray {
				return Lost
			}
			held |= places
		} else {
			g.inTray -= g.heldOf[symbol]
			g.heldOf[symbol] = 0
			g.inSightOf[symbol] -= g.match
			held &^= places
			completable ^= places &^ g.ifSet[g.inSightOf[symbol]]
		}

		for ; freed != 0; freed = withoutLowest(freed) {
			next := edges[bits.TrailingZeros64(freed)%smallEdges].tile
			if count >= smallFree {
				return Playing
			}
			g.blockers[next] |= picked
			g.free[count] = next
			symbol, bit := uint(g.symbols[next])%smallSymbols, uint64(1)<<count
			count++
			g.placesOf[symbol] |= bit
			g.inSightOf[symbol]++
			completable |= g.placesOf[symbol] & g.ifSet[g.inSightOf[symbol]]
			held |= bit & ifLess(0, g.heldOf[symbol])
			if g.heldOf[symbol] > 1 {
				g.heldTwice |= bit
			}
		}
	}
	return Won
}

// unblock removes an edge, and returns 1 if that frees its tile.
func (g *smallGame) unblock(e smallEdge) uint64 {
	g.blockers[e.tile] -= e.weight
	return uint64(freeness[g.blockers[e.tile]])
}

// choices is [chooser.choices] as a mask.
func (g *smallGame) choices(player Player, count uint, completable, held uint64) uint64 {
	choices, all := completable, uint64(1)<<count-1
	switch {
	case g.classic && g.inTray > 0:
		choices = held & g.atOnce
	case g.classic:
		g.atOnce = all
	case choices == 0 && g.playersDiffer && player == Careful:
		choices = prefer(all, g.freeingVisibleMatch(count))
	case choices == 0:
		choices = all
	}
	return prefer(prefer(choices, held), g.heldTwice)
}

// freeingVisibleMatch marks the picks that [Careful] prefers.
func (g *smallGame) freeingVisibleMatch(count uint) (picks uint64) {
	for place, tile := range g.free[:count] {
		for i := 0; g.edges[tile][i].tile != noTile; i++ {
			if e := g.edges[tile][i]; e.weight != fromAbove && (g.blockers[e.tile] - e.weight).free() && g.inSightOf[g.symbols[e.tile]%smallSymbols] > 0 {
				picks |= 1 << place
			}
		}
	}
	return picks
}

// prefer narrows choices to the better ones, if there are any.
func prefer(choices, better uint64) uint64 {
	if choices&better != 0 {
		return choices & better
	}
	return choices
}

// A bitMove overwrites one bit of a mask with the last place's, which it clears.
type bitMove struct {
	from uint
	to   uint64
}

func (m bitMove) both() uint64 { return m.to ^ 1<<(m.from%smallFree) }

func (m bitMove) apply(mask uint64) uint64 {
	mask &^= m.to
	return mask ^ m.both()&-(mask>>(m.from%smallFree))
}

// drawLowestBit clears as many of a mask's low bits as random.IntN of their number
// gives. It draws just as that does, without its unpredictable branch.
func drawLowestBit(mask uint64, random *rand.Rand) uint64 {
	draw, size := random.Uint64(), uint64(bits.OnesCount64(mask))
	index, rest := bits.Mul64(draw, size)
	if size&(size-1) == 0 {
		index = draw & (size - 1)
	}
	if rest < size && rest < -size%size {
		return drawLowestBit(mask, random)
	}
	for ; index >= 8; index-- {
		mask = withoutLowest(mask)
	}
	// A loop would end at an unpredictable time. There are seldom more than eight choices.
	m1 := withoutLowest(mask)
	m2 := withoutLowest(m1)
	m3 := withoutLowest(m2)
	m4 := withoutLowest(m3)
	m5 := withoutLowest(m4)
	m6 := withoutLowest(m5)
	return [8]uint64{mask, m1, m2, m3, m4, m5, m6, withoutLowest(m6)}[index]
}

func withoutLowest(mask uint64) uint64 { return mask & (mask - 1) }

// ifLess returns all ones or all zeros.
func ifLess(a, b uint8) uint64 { return uint64((int64(a) - int64(b)) >> 63) }
