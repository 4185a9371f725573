package bingo

import (
	"math/big"
	"math/rand/v2"
	"sync"
)

// Under UK rules an empty series can reach 303,699 states, which is too many to
// count at start-up. But those rules treat all columns alike, so states that
// differ only in the order of their columns have as many completions. This table
// holds only the states whose columns ascend.
var ukTable = sync.OnceValue(func() *countTable { return newUKTable(ukCatalogue()) })

// newUKTable builds ukTable. The true counts exceed 64 bits, so each state keeps
// only the leading 63 bits of its own. No probability is off by as much as 2^-61.
func newUKTable(c *catalogue) *countTable {
	type counted struct {
		id    stateID
		total *big.Int
	}
	const size = 94_068
	t, states := newCountTable(c, size), map[profile]counted{0: {finished, big.NewInt(1)}}
	var count func(remaining profile, cards int) counted
	count = func(remaining profile, cards int) counted {
		remaining, _ = remaining.sorted()
		if known, ok := states[remaining]; ok {
			return known
		}
		var moves []move
		var starts []*big.Int
		total := new(big.Int)
		for i, g := range c.groups {
			if !c.fits(g.profile, remaining, cards-1) {
				continue
			}
			next := count(remaining-g.profile, cards-1)
			starts = append(starts, total)
			moves = append(moves, move{next: next.id, group: uint16(i)})
			ways := big.NewInt(int64(len(g.layouts)))
			total = ways.Add(total, ways.Mul(ways, next.total))
		}
		excess := uint(max(total.BitLen()-63, 0))
		for i, start := range starts {
			moves[i].start = start.Rsh(start, excess).Uint64()
		}
		states[remaining] = counted{t.add(moves, new(big.Int).Rsh(total, excess).Uint64()), total}
		return states[remaining]
	}
	t.start = t.state(count(seriesProfile, CardsPerSeries).id)
	return t
}

// sampleUK draws a layoutSet uniformly under UK rules. It chooses each card for
// the sorted state, and then puts the card's columns back in their real order.
func sampleUK(random *rand.Rand) (six layoutSet) {
	t := ukTable()
	s, remaining := t.start, seriesProfile
	for card := range six {
		layouts, next := t.follow(s.moveAt(random.Uint64N(s.completions())))
		l := layouts[random.IntN(len(layouts))]
		_, columns := remaining.sorted()
		for i, column := range columns {
			six[card] |= l >> (laneBits * i) & laneMask << (laneBits * column)
		}
		s, remaining = next, remaining-six[card].profile()
	}
	return six
}
