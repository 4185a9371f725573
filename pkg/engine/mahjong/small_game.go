package mahjong

import (
	"math/bits"
	"math/rand/v2"
)

// The limits of a smallGame. Indexes are taken modulo these, which changes
// nothing and spares the compiler's bounds checks.
const (
	smallTiles   = 256
	smallSymbols = 64
	smallFree    = 64
)

// A smallGame plays a board of the usual size much faster than a [playState]. It
// makes the same picks from the same random stream: it keeps the same list of
// free tiles, and finds a player's choices in masks with a bit for each place in
// that list.
type smallGame struct {
	rules   Rules
	tiles   int
	symbols [smallTiles]uint8
	edges   [smallTiles][]edge
	start   smallPosition

	smallPosition
	picks [smallTiles]uint8
}

// A smallPosition has no pointers, so that one copy starts a game.
type smallPosition struct {
	blockers  [smallTiles]blockers
	free      [smallTiles]uint8
	freeCount uint
	// placesOf marks each symbol's free tiles.
	placesOf [smallSymbols]uint64
	// heldOf counts each symbol's tiles in the tray, and inSightOf its free ones too.
	heldOf, inSightOf [smallSymbols]uint8
	// completable marks the free tiles whose set is in sight.
	completable uint64
}

// load reports false if the board is too large. No tile may have been picked.
func (g *smallGame) load(t *playState) bool {
	if len(t.symbols) > smallTiles || len(t.leftOf) > smallSymbols || len(t.free) > smallFree {
		return false
	}
	g.rules, g.tiles, g.smallPosition = t.rules, len(t.symbols), smallPosition{}
	copy(g.blockers[:], t.blockers)
	copy(g.edges[:], t.graph.edges)
	for tile, symbol := range t.symbols {
		g.symbols[tile] = uint8(symbol)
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
	g.freeCount = uint(len(t.free))
	g.start = g.smallPosition
	return true
}

// play plays one game and returns its picks. The status is [Playing] if too many
// tiles came free, and the game must then go on in a playState.
func (g *smallGame) play(player Player, random *rand.Rand) (Status, []uint8) {
	g.smallPosition = g.start
	match, classic, careful := uint8(g.rules.Match), g.rules.classic(), player == Careful && g.rules.PlayersDiffer()
	count, completable, inTray := g.freeCount, g.completable, 0
	// The free tiles whose symbol is in the tray at least once, and twice; and
	// those that were free when a classic set was begun.
	var held, heldTwice, atOnce uint64

	for turn := range g.tiles {
		choices := completable
		switch {
		case classic && inTray > 0:
			choices = held & atOnce
		case classic && choices == 0:
			return Lost, g.picks[:turn]
		case classic:
			atOnce = 1<<count - 1
		case choices == 0 && careful:
			choices = g.carefulChoices(count)
		case choices == 0:
			choices = 1<<count - 1
		}
		if choices&held != 0 {
			choices &= held
		}
		if choices&heldTwice != 0 {
			choices &= heldTwice
		}
		if choices&(choices-1) != 0 {
			for range intN(random, bits.OnesCount64(choices)) {
				choices &= choices - 1
			}
		}
		place := uint(bits.TrailingZeros64(choices)) % smallFree
		tile := g.free[place]
		symbol := g.symbols[tile] % smallSymbols
		g.picks[uint8(turn)] = tile

		// The last free tile takes the picked one's place.
		count--
		moved := g.free[count%smallFree]
		g.free[place] = moved
		move := bitMove{from: 1 << (count % smallFree), to: 1 << place}
		g.placesOf[symbol] &^= move.to
		movedPlaces := &g.placesOf[g.symbols[moved]%smallSymbols]
		*movedPlaces, completable, held = move.apply(*movedPlaces), move.apply(completable), move.apply(held)
		if heldTwice|atOnce != 0 {
			heldTwice, atOnce = move.apply(heldTwice), move.apply(atOnce)
		}

		inTray++
		g.heldOf[symbol]++
		if places := g.placesOf[symbol]; g.heldOf[symbol] < match {
			if inTray == g.rules.Tray {
				return Lost, g.picks[:turn+1]
			}
			heldTwice |= held & places
			held |= places
		} else {
			inTray -= int(match)
			g.heldOf[symbol] = 0
			g.inSightOf[symbol] -= match
			held, heldTwice = held&^places, heldTwice&^places
			completable &^= places & maskIfLess(g.inSightOf[symbol], match)
		}

		g.blockers[tile] |= picked
		end := count // Every neighbour is stored, and only freed ones are counted.
		for _, e := range g.edges[tile] {
			next := uint8(e.tile)
			before := g.blockers[next]
			g.blockers[next] = before - e.weight
			g.free[uint8(end)] = next
			end += uint(freeness[before-e.weight] - freeness[before])
		}
		if end > smallFree {
			return Playing, g.picks[:turn+1]
		}
		for ; count < end; count++ {
			symbol, bit := g.symbols[g.free[uint8(count)]]%smallSymbols, uint64(1)<<(count%smallFree)
			g.placesOf[symbol] |= bit
			g.inSightOf[symbol]++
			completable |= g.placesOf[symbol] &^ maskIfLess(g.inSightOf[symbol], match)
			held |= bit & maskIfLess(0, g.heldOf[symbol])
			heldTwice |= bit & maskIfLess(1, g.heldOf[symbol])
		}
	}
	return Won, g.picks[:g.tiles]
}

// carefulChoices returns the picks that [Careful] prefers, or else all of them.
func (g *smallGame) carefulChoices(count uint) (choices uint64) {
	for place, tile := range g.free[:count] {
		for _, e := range g.edges[tile] {
			next := uint8(e.tile)
			if e.weight != fromAbove && g.blockers[next].freedBy(e.weight) && g.inSightOf[g.symbols[next]%smallSymbols] > 0 {
				choices |= 1 << place
			}
		}
	}
	if choices == 0 {
		return 1<<count - 1
	}
	return choices
}

// A bitMove overwrites one bit of a mask with another, which it clears.
type bitMove struct{ from, to uint64 }

func (m bitMove) apply(mask uint64) uint64 {
	mask &^= m.to
	return mask ^ (m.from|m.to)&maskIfSet(mask&m.from)
}

// intN is random.IntN, draw for draw, without its unpredictable branch.
func intN(random *rand.Rand, n int) int {
	size := uint64(n)
	for {
		draw := random.Uint64()
		index, rest := bits.Mul64(draw, size)
		if size&(size-1) == 0 {
			index = draw & (size - 1)
		}
		if rest >= size || rest >= -size%size {
			return int(index)
		}
	}
}

// maskIfSet and maskIfLess return all ones or all zeros. The compiler would turn
// an if into a branch, which no processor can predict here.
func maskIfSet(bit uint64) uint64 { return uint64(-int64(bit) >> 63) }

func maskIfLess(a, b uint8) uint64 { return uint64((int64(a) - int64(b)) >> 63) }
