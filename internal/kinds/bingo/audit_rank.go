package bingo

import (
	"math/bits"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A ballSet has a bit for each ball. The audit tells cards apart by these, and
// not by the keys that the collector trusted.
type ballSet struct{ low, high uint64 }

func (s ballSet) with(ball bingo.Ball) ballSet {
	// A shift by 64 or more gives 0, and ball-64 wraps around for a low ball.
	return ballSet{s.low | 1<<ball, s.high | 1<<(ball-64)}
}

func (s ballSet) len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

type (
	// A setRank numbers the sets of one size without gaps, from 0.
	setRank uint64
	// A lineRank is the rank of a set of five.
	lineRank uint32
)

// choose[n][k] is Pascal's triangle.
var choose = func() (triangle [bingo.Balls + 1][bingo.Rows*bingo.NumbersPerLine + 1]setRank) {
	for n := range triangle {
		triangle[n][0] = 1
		for k := 1; n > 0 && k < len(triangle[n]); k++ {
			triangle[n][k] = triangle[n-1][k-1] + triangle[n-1][k]
		}
	}
	return triangle
}()

// rank counts the sets of this size, with no ball above highest, that come after s
// in dictionary order: for each ball, those that agree before it and have only
// higher balls from there on.
func (s ballSet) rank(highest int) (rank setRank) {
	left := s.len()
	for half, word := range [...]uint64{s.low, s.high} {
		for ; word != 0; word &= word - 1 {
			rank += choose[highest-64*half-bits.TrailingZeros64(word)][left]
			left--
		}
	}
	return rank
}
