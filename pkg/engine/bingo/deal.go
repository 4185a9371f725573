package bingo

import (
	"math/bits"
	"math/rand/v2"
)

// deal puts the 90 numbers into six layouts. Every way of sharing a column's
// balls among the cards is equally likely. It shuffles which card owns each ball,
// and then hands the balls out from 1 up, each into its owner's first empty
// square, so that every column ascends without sorting.
func deal(six layoutSet, random *rand.Rand, series *Series) {
	var profiles [CardsPerSeries]profile
	for card, l := range six {
		profiles[card] = l.profile()
	}
	// owners[i] is the card that gets ball i+1. Each card writes a full column
	// of entries, and the next overwrites those that were too many.
	var owners [Balls + Rows]uint8
	end := 0
	for column := range Columns {
		start := end
		for card, p := range &profiles {
			*(*[Rows]uint8)(owners[end:]) = [Rows]uint8{uint8(card), uint8(card), uint8(card)}
			end += p.count(column)
		}
		shuffle(owners[start:end], random)
	}

	*series = Series{}
	for i, card := range owners[:Balls] {
		first := uint(bits.TrailingZeros64(uint64(six[card])))
		six[card] &= six[card] - 1
		series[card][first%laneBits][first/laneBits] = Ball(i + 1)
	}
}

// columnOrders is 11!, a multiple of the number of orders of every column.
const columnOrders = 39_916_800

// shuffle is Fisher and Yates' shuffle for up to 11 values, on one random word.
//
// The swaps are the leading digits of the word, read as a fraction in a mixed
// base. As in Lemire's method for one bounded number, refusing the few words
// that would make some digits likelier leaves them exactly uniform.
func shuffle(values []uint8, random *rand.Rand) {
	const surplus = (1 << 64) % columnOrders
	word := random.Uint64()
	for word*columnOrders < surplus {
		word = random.Uint64()
	}
	for i := len(values) - 1; i > 0; i-- {
		var j uint64
		j, word = bits.Mul64(word, uint64(i+1))
		values[i], values[j] = values[j], values[i]
	}
}
