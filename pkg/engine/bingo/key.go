package bingo

// A Key stands for a set of numbers exactly: it is the set's rank among all sets
// of its size, and not a hash.
type Key uint64

const (
	numbersPerCard = Rows * NumbersPerLine
	// lineKeyBit lies above every card's key, since there are fewer than 2^56 ways
	// to choose 15 of 90.
	lineKeyBit Key = 1 << 56
)

// rankTerms[k][ball] is what a ball adds to a rank if k smaller ones precede it:
// ball-1 choose k+1. A blank adds nothing.
var rankTerms = func() (terms [numbersPerCard + 1][Balls + 1]Key) {
	for ball := 2; ball <= Balls; ball++ {
		terms[0][ball] = Key(ball - 1)
		for k := 1; k < numbersPerCard; k++ {
			terms[k][ball] = terms[k][ball-1] + terms[k-1][ball-1]
		}
	}
	return terms
}()
