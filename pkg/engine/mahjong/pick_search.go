package mahjong

import (
	"math/rand/v2"
	"slices"
)

// maxDeadEnds keeps a search's memory under about 100 MB. Past it the search
// is slower and still right.
const maxDeadEnds = 1 << 22

// A pickSearch tries picks depth first, the likeliest first and otherwise at
// random, so its first descent is a random playout. It remembers lost positions
// from one round to the next.
type pickSearch struct {
	state  *playState
	slots  int
	random *rand.Rand
	steps  *stepBudget

	solution Solution
	// The picked tiles determine the tray too, so the XOR of their keys
	// identifies the whole position.
	keys     []uint64
	position uint64
	deadEnds map[uint64]struct{}
	// pending holds the picks still to try, for every depth.
	pending []int
	ranked  [ranks][]int
}

// How promising a pick is, the best first.
const (
	rankMatch = iota
	rankFreeSet
	rankUncovers
	rankOther
	ranks
)

func newPickSearch(t *playState, slots int, random *rand.Rand, steps *stepBudget) *pickSearch {
	keys := make([]uint64, len(t.blockers))
	for i := range keys {
		keys[i] = random.Uint64()
	}
	return &pickSearch{
		state: t.clone(), slots: slots, random: random, steps: steps,
		keys: keys, deadEnds: make(map[uint64]struct{}),
	}
}

// search leaves its picks in s.solution if it succeeds, and otherwise restores
// s.state.
func (s *pickSearch) search() Verdict {
	if s.state.left == 0 {
		return Solved
	}
	// Halfway through a classic set, what may follow depends on the last picks.
	settled := !s.state.classic || s.state.inTray == 0
	if _, dead := s.deadEnds[s.position]; dead && settled {
		return Unsolvable
	}
	if !s.steps.spend() {
		return Undecided
	}

	start := len(s.pending)
	s.listPicks()
	verdict := Unsolvable
	for i, end := start, len(s.pending); i < end && verdict == Unsolvable; i++ {
		verdict = s.try(s.pending[i])
	}
	s.pending = s.pending[:start]
	if verdict == Unsolvable && settled && len(s.deadEnds) < maxDeadEnds {
		s.deadEnds[s.position] = struct{}{}
	}
	return verdict
}

func (s *pickSearch) try(tile int) Verdict {
	s.state.take(tile)
	s.position ^= s.keys[tile]
	s.solution = append(s.solution, tile)
	verdict := s.search()
	if verdict != Solved {
		s.solution = s.solution[:len(s.solution)-1]
		s.position ^= s.keys[tile]
		s.state.putBack()
	}
	return verdict
}

// listPicks adds the picks worth trying to pending.
func (s *pickSearch) listPicks() {
	t := s.state
	for rank := range s.ranked {
		s.ranked[rank] = s.ranked[rank][:0]
	}
	leastLack := t.rules.Match - slices.Max(t.heldOf)
	for _, tile := range t.free {
		// A pick must leave room for some set to be completed.
		if !t.allows(tile) || t.inTray+min(t.lacks(tile), 1+leastLack) > s.slots {
			continue
		}
		if s.clearsSymbol(tile) {
			s.pending = append(s.pending, tile)
			return
		}
		rank := s.rank(tile)
		s.ranked[rank] = append(s.ranked[rank], tile)
	}
	if t.inTray == s.slots-2 && len(s.ranked[rankMatch]) == 0 && t.rules.Match == 2 {
		// Such a pick would leave one slot, and no match to fill it with.
		s.ranked[rankOther] = s.ranked[rankOther][:0]
	}
	for _, tiles := range s.ranked {
		shuffle(tiles, s.random)
		s.pending = append(s.pending, tiles...)
	}
}

// clearsSymbol reports whether all the tiles with this one's symbol are free, and
// the tray has room for them. Taking them can then never do harm.
func (s *pickSearch) clearsSymbol(tile int) bool {
	t, symbol := s.state, s.state.symbols[tile]
	return t.freeOf[symbol] == t.leftOf[symbol] && t.inTray+t.lacks(tile) <= s.slots
}

func (s *pickSearch) rank(tile int) int {
	t := s.state
	switch {
	case t.lacks(tile) == 1:
		return rankMatch
	case t.completable(tile):
		return rankFreeSet
	}
	for _, e := range t.graph.edges[tile] {
		if (t.symbols[e.tile] == t.symbols[tile] || t.held(e.tile) > 0) && t.frees(e) {
			return rankUncovers
		}
	}
	return rankOther
}
