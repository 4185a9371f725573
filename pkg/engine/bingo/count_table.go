package bingo

import (
	"math/rand/v2"
	"sync"
)

// A countTable counts the ways to finish a series from each of its states.
type countTable struct {
	groups []*profileGroup
	// states begins with the finished series, and ends with the empty one.
	states []state
}

// A state is a partly built series, identified by how many numbers each column
// still needs.
type state struct {
	completions uint64
	// Completions are numbered from 0, and those that begin with moves[i] start
	// at starts[i].
	starts []uint64
	moves  []move
}

// A move gives the next card one profile. Its fields are indexes into the table:
// as pointers, they would be most of what the garbage collector has to scan.
type move struct{ group, next uint16 }

func newCountTable(c *catalogue) *countTable {
	return &countTable{groups: c.groups, states: []state{{completions: 1}}}
}

// add returns the index of a state that is new to the table.
func (t *countTable) add(s state) uint16 {
	t.states = append(t.states, s)
	return uint16(len(t.states) - 1)
}

// start returns the state of a series with no cards yet.
func (t *countTable) start() *state { return &t.states[len(t.states)-1] }

// follow returns the layouts that a move allows, and the state after it.
func (t *countTable) follow(m move) ([]layout, *state) {
	return t.groups[m.group].layouts, &t.states[m.next]
}

// spanishTable's completions, about 1.7e19, just fit into 64 bits.
var spanishTable = sync.OnceValue(func() *countTable { return newSpanishTable(spanishCatalogue()) })

// newSpanishTable returns a table of every state that an empty series can reach.
func newSpanishTable(c *catalogue) *countTable {
	t, indexes := newCountTable(c), map[profile]uint16{0: 0}
	var count func(remaining profile, cards int) uint16
	count = func(remaining profile, cards int) uint16 {
		if known, ok := indexes[remaining]; ok {
			return known
		}
		var s state
		for i, g := range c.groups {
			if !c.fits(g.profile, remaining, cards-1) {
				continue
			}
			next := count(remaining-g.profile, cards-1)
			if ways := t.states[next].completions; ways > 0 {
				s.starts = append(s.starts, s.completions)
				s.moves = append(s.moves, move{uint16(i), next})
				s.completions += uint64(len(g.layouts)) * ways
			}
		}
		indexes[remaining] = t.add(s)
		return indexes[remaining]
	}
	count(seriesProfile, CardsPerSeries)
	return t
}

// moveAt returns the index of the move that a completion begins with.
func (s *state) moveAt(number uint64) int {
	// A binary search written to compile without branches: the processor could
	// predict none of them.
	at := 0
	for left := len(s.starts); left > 1; left -= left / 2 {
		step := 0
		if s.starts[at+left/2] <= number {
			step = 1
		}
		at += -step & (left / 2)
	}
	return at
}

// completion returns the layoutSet with a given number. Each set has exactly one
// number, so a uniform number gives a uniform set.
func (t *countTable) completion(number uint64) (c layoutSet) {
	s := t.start()
	for card := range c {
		at := s.moveAt(number)
		number -= s.starts[at]
		layouts, next := t.follow(s.moves[at])
		c[card] = layouts[number%uint64(len(layouts))]
		number /= uint64(len(layouts))
		s = next
	}
	return c
}

// sampleSpanish draws a layoutSet uniformly under Spanish rules.
func sampleSpanish(random *rand.Rand) layoutSet {
	t := spanishTable()
	return t.completion(random.Uint64N(t.start().completions))
}
