package prize

import (
	"math/bits"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// Cards holds the cells of many cards of one game, end to end.
type Cards struct {
	size  int
	cells []bingo.Ball
}

// Add appends a card.
func (c *Cards) Add(card Cells) { c.size, c.cells = len(card), append(c.cells, card...) }

// At returns a card by its place, from 0.
func (c *Cards) At(place int) Cells { return c.cells[place*c.size:][:c.size] }

// A Standing is how many cards stand towards a prize. It names cards by their places.
type Standing struct {
	// Now won on the last call, and Before on an earlier one.
	Now, Before []int
	// OneAway counts the cards that one more ball could make winners.
	OneAway int
}

// Standing is [Prize.Progress] for many cards at once. It keeps nothing between calls, so
// a ball that is taken back leaves no trace.
func (p Prize) Standing(cards *Cards, calls bingo.Calls) (s Standing) {
	// One pass over a card gives two shapes: its marks now in the low half of a word, and
	// its marks before the last call in the high half.
	const markedNow, markedBefore = 1, 1 << 32
	marks := [1 << 8]uint64{bingo.Blank: markedNow | markedBefore}
	for i, ball := range calls {
		if marks[ball] = markedNow; i < len(calls)-1 {
			marks[ball] |= markedBefore
		}
	}
	for place := 0; place*cards.size < len(cards.cells); place++ {
		var marked uint64
		for cell, ball := range cards.At(place) {
			marked |= marks[ball] << (cell & 31)
		}
		switch toGo := p.toGo(shape(marked)); {
		case toGo == 1:
			s.OneAway++
		case toGo > 1:
		case p.toGo(shape(marked>>32)) == 0:
			s.Before = append(s.Before, place)
		default:
			s.Now = append(s.Now, place)
		}
	}
	return s
}

// toGo returns the fewest cells that any shape lacks.
func (p Prize) toGo(marked shape) int {
	fewest := 32
	for _, s := range p.shapes {
		fewest = min(fewest, bits.OnesCount32(uint32(s&^marked)))
	}
	return fewest
}
