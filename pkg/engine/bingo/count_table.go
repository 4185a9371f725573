package bingo

import (
	"math/bits"
	"math/rand/v2"
	"sync"
)

// A countTable counts the ways to finish a series from each of its states.
type countTable struct {
	groups []*profileGroup
	// moves holds state after state, so that a step from one to the next reads one place.
	moves []move
	// start is the series with no cards yet.
	start state
}

// A state is a partly built series, identified by how many numbers each column
// still needs. It lists its moves, and then one that only marks their end.
type state []move

func (s state) completions() uint64 { return s[len(s)-1].start }

// A move gives the next card one profile. It has no pointers, which would be most of
// what the garbage collector has to scan.
type move struct {
	// A state's completions are numbered from 0, and those with this move begin at start.
	start uint64
	next  stateID
	group uint16
}

// A stateID is where a state begins in its table, above lengthBits for its length.
type stateID uint32

const (
	lengthBits = 11
	// finished is the series with all its cards.
	finished stateID = 1
)

func newCountTable(c *catalogue, capacity int) *countTable {
	return &countTable{groups: c.groups, moves: append(make([]move, 0, capacity), move{start: 1})}
}

// add takes a state that is new to the table.
func (t *countTable) add(moves []move, completions uint64) stateID {
	id := stateID(len(t.moves)<<lengthBits | (len(moves) + 1))
	t.moves = append(append(t.moves, moves...), move{start: completions})
	return id
}

func (t *countTable) state(id stateID) state { return t.moves[id>>lengthBits:][:id%(1<<lengthBits)] }

// follow returns the layouts that a move allows, and the state after it.
func (t *countTable) follow(m move) ([]layout, state) {
	return t.groups[m.group].layouts, t.state(m.next)
}

// spanishTable's completions, about 1.7e19, just fit into 64 bits.
var spanishTable = sync.OnceValue(func() *countTable { return newSpanishTable(spanishCatalogue()) })

// newSpanishTable returns a table of every state that an empty series can reach.
func newSpanishTable(c *catalogue) *countTable {
	const size = 128_230
	t, ids := newCountTable(c, size), map[profile]stateID{0: finished}
	var count func(remaining profile, cards int) stateID
	count = func(remaining profile, cards int) stateID {
		if known, ok := ids[remaining]; ok {
			return known
		}
		var moves []move
		var completions uint64
		for i, g := range c.groups {
			if !c.fits(g.profile, remaining, cards-1) {
				continue
			}
			next := count(remaining-g.profile, cards-1)
			if ways := t.state(next).completions(); ways > 0 {
				moves = append(moves, move{completions, next, uint16(i)})
				completions += uint64(len(g.layouts)) * ways
			}
		}
		ids[remaining] = t.add(moves, completions)
		return ids[remaining]
	}
	t.start = t.state(count(seriesProfile, CardsPerSeries))
	return t
}

// moveAt returns the move that a completion begins with.
func (s state) moveAt(number uint64) move {
	// The table is larger than the processor's cache, where each load of a binary search
	// would wait for the last. This search goes eight ways at once, so its loads overlap.
	const ways, waysBits = 8, 3
	at := 0
	for stride := 1 << (bits.Len(uint(len(s)/2)) / waysBits * waysBits); stride > 0; stride >>= waysBits {
		for i, end := at+stride, min(at+ways*stride, len(s)); i < end; i += stride {
			at += stride * atMost(s[i].start, number)
		}
	}
	return s[at]
}

// atMost returns 1 if a <= b and otherwise 0, without a branch to mispredict.
func atMost(a, b uint64) int {
	_, borrow := bits.Sub64(b, a, 0)
	return int(1 - borrow)
}

// completion returns the layoutSet with a given number. Each set has exactly one
// number, so a uniform number gives a uniform set.
func (t *countTable) completion(number uint64) (c layoutSet) {
	s := t.start
	for card := range c {
		m := s.moveAt(number)
		number -= m.start
		layouts, next := t.follow(m)
		c[card] = layouts[number%uint64(len(layouts))]
		number /= uint64(len(layouts))
		s = next
	}
	return c
}

// sampleSpanish draws a layoutSet uniformly under Spanish rules.
func sampleSpanish(random *rand.Rand) layoutSet {
	t := spanishTable()
	return t.completion(random.Uint64N(t.start.completions()))
}
