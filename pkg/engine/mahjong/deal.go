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
