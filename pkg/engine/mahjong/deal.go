package mahjong

import (
	"math/rand/v2"
	"slices"
)

// dealOptions says how to deal a board.
type dealOptions struct {
	symbols int
	// chainPercent is the chance that the next pick is a tile which the last one
	// freed. That puts a tile's match behind or beneath it, which makes a board
	// harder than more symbols can.
	chainPercent int
}

// randomPicks removes every tile, a random free one at a time, and returns the
// sequence. It cannot get stuck, since the leftmost tile of the top layer is
// always free.
func randomPicks(t *playState, chainPercent int, random *rand.Rand) Solution {
	first := len(t.picks)
	t.picks = slices.Grow(t.picks, t.left)
	var freed []int
	for t.left > 0 {
		choices := t.free
		if len(freed) > 0 && random.IntN(100) < chainPercent {
			choices = freed
		}
		freed = t.take(choices[random.IntN(len(choices))])
	}
	return t.picks[first:]
}

// dealSets shuffles the symbols of sets, and gives each to consecutive picks.
func dealSets(board Board, picks Solution, sets []Symbol, random *rand.Rand) {
	shuffle(sets, random)
	for turn, tile := range picks {
		board[tile].Symbol = sets[turn*len(sets)/len(picks)]
	}
}

func shuffle[T any](list []T, random *rand.Rand) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// Deal puts symbols on the skeleton solution first: it draws a sequence in which
// every tile is free when its turn comes, and gives the first and second tile
// the same symbol, then the third and fourth, and so on. That sequence clears
// the board with two slots.
//
// The number of different symbols is brought within 1 and [Symbols], and to no
// more than there are pairs. Of an odd number of positions, the last stays empty.
func (s *Skeleton) Deal(symbols int, random *rand.Rand) (Board, Solution) {
	return s.trimmed(2).deal(dealOptions{symbols: symbols}, random)
}

// Scatter deals as from a shuffled set, four tiles to a symbol, with no care for
// whether the board can be cleared. It is for comparison: no level is made so.
func (s *Skeleton) Scatter(random *rand.Rand) Board { return Rules{}.Scatter(s, random) }

// Scatter is [Skeleton.Scatter] for these rules, with two sets to a symbol.
func (r Rules) Scatter(s *Skeleton, random *rand.Rand) Board {
	board, copies := s.blank(), 2*r.WithDefaults().Match
	for i, drawn := range random.Perm(s.Len()) {
		board[i].Symbol = Symbol(drawn / copies % Symbols)
	}
	return board
}

func (s *Skeleton) deal(options dealOptions, random *rand.Rand) (Board, Solution) {
	board := s.blank()
	picks := randomPicks(newPlayState(Rules{}, s.sides, board), options.chainPercent, random)

	pairs := make([]Symbol, s.Len()/2)
	symbols := random.Perm(Symbols)[:max(1, min(options.symbols, Symbols))]
	for i := range pairs {
		pairs[i] = Symbol(symbols[i%len(symbols)])
	}
	dealSets(board, picks, pairs, random)
	return board, picks
}
