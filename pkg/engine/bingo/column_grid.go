package bingo

import (
	"math/bits"
	"math/rand/v2"
)

// A ColumnGrid makes the cards of 75, 80 or 30 balls. Every set of numbers that
// a card can hold has a [Key] from 0 to [ColumnGrid.Sets] − 1, so a uniform key
// gives a uniform card. It is safe for concurrent use.
type ColumnGrid struct {
	variant Variant
	// span is how many balls belong to each column.
	span int
	// sets lists, for each column and in order of rank, the sets that it can hold.
	sets [][]columnSet
}

// A columnSet has a bit for each ball of a column, from the column's lowest.
type columnSet uint32

// NewColumnGrid returns the grid of a variant other than [Balls90].
func NewColumnGrid(v Variant) *ColumnGrid {
	g := &ColumnGrid{variant: v, span: int(v) / v.Columns()}
	full := allColumnSets(g.span, v.Rows())
	for range v.Columns() {
		g.sets = append(g.sets, full)
	}
	if v.HasFreeCentre() {
		g.sets[v.Columns()/2] = allColumnSets(g.span, v.Rows()-1)
	}
	return g
}

// allColumnSets returns the ways to choose size balls of span, in ascending order,
// which is the order of their ranks.
func allColumnSets(span, size int) (sets []columnSet) {
	for set := columnSet(1)<<size - 1; set < 1<<span; {
		sets = append(sets, set)
		// Gosper's step gives the next larger word with as many bits.
		carried := set + set&-set
		set = carried | (set^carried)>>(2+bits.TrailingZeros32(uint32(set)))
	}
	return sets
}

// Sets returns how many different sets of numbers a card can hold.
func (g *ColumnGrid) Sets() uint64 {
	count := uint64(1)
	for _, sets := range g.sets {
		count *= uint64(len(sets))
	}
	return count
}

// Deal returns a card with the set of numbers that key stands for. Every order
// of a column's numbers is equally likely.
func (g *ColumnGrid) Deal(key Key, random *rand.Rand) (squares Squares) {
	rows, columns := g.variant.Rows(), g.variant.Columns()
	for column := columns - 1; column >= 0; column-- {
		count := Key(len(g.sets[column]))
		balls := make([]uint8, 0, 5)
		for set := g.sets[column][key%count]; set != 0; set &= set - 1 {
			balls = append(balls, uint8(column*g.span+bits.TrailingZeros32(uint32(set))+1))
		}
		key /= count
		shuffle(balls, random)
		for row, ball := range balls {
			if len(balls) < rows && row >= rows/2 {
				row++ // past the free centre
			}
			squares[row*columns+column] = Ball(ball)
		}
	}
	return squares
}

// Key returns the key of a valid card's numbers. Cards with equal keys always
// tie for the blackout.
func (g *ColumnGrid) Key(squares *Squares) (key Key) {
	rows, columns := g.variant.Rows(), g.variant.Columns()
	for column, sets := range g.sets {
		var set columnSet
		for row := range rows {
			if ball := int(squares[row*columns+column]); ball != int(Blank) {
				set |= 1 << (ball - column*g.span - 1)
			}
		}
		key *= Key(len(sets))
		for smaller := 0; set != 0; smaller, set = smaller+1, set&(set-1) {
			key += rankTerms[smaller][bits.TrailingZeros32(uint32(set))+1]
		}
	}
	return key
}
