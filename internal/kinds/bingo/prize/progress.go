package prize

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// Cells are the numbers of a valid card, as prizes see them. The free centre is blank.
type Cells []bingo.Ball

// CellsOf returns the cells of a card.
func CellsOf(v bingo.Variant, squares *bingo.Squares) Cells {
	cells := slices.Clone(squares[:v.Rows()*v.Columns()])
	if v == bingo.Balls90 {
		return slices.DeleteFunc(cells, func(ball bingo.Ball) bool { return ball == bingo.Blank })
	}
	return cells
}

// under yields the balls that a shape needs.
func (c Cells) under(s shape) iter.Seq[bingo.Ball] {
	return func(yield func(bingo.Ball) bool) {
		for ; s != 0; s &= s - 1 {
			if ball := c[bits.TrailingZeros32(uint32(s))]; ball != bingo.Blank && !yield(ball) {
				return
			}
		}
	}
}

// Progress is how a card stands towards a prize.
type Progress struct {
	// Call won the prize, and counts from 1. It is 0 if the prize is not won.
	Call int
	// ToGo is the fewest further balls that could win it.
	ToGo int
	// Balls are those of the shape that won first or, failing that, of the nearest.
	Balls []bingo.Ball
}

// Won reports whether the card has the prize.
func (p Progress) Won() bool { return p.ToGo == 0 }

// Progress returns how a card stands after some calls.
func (p Prize) Progress(card Cells, calls bingo.Calls) (best Progress) {
	var callOf [bingo.Balls + 1]int
	for i, ball := range calls {
		callOf[ball] = i + 1
	}
	var nearest shape
	for i, s := range p.shapes {
		var this Progress
		for ball := range card.under(s) {
			if this.Call = max(this.Call, callOf[ball]); callOf[ball] == 0 {
				this.ToGo++
			}
		}
		if !this.Won() {
			this.Call = 0
		}
		if i == 0 || this.ToGo < best.ToGo || this.ToGo == best.ToGo && this.Call < best.Call {
			best, nearest = this, s
		}
	}
	best.Balls = slices.Collect(card.under(nearest))
	return best
}
