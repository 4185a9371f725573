package game

import (
	"fmt"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
	"github.com/tirada/tirada/pkg/jobs"
)

// columns is 75, 80 or 30 balls, whose cards are made one at a time.
type columns struct {
	variant bingo.Variant
	grid    *bingo.ColumnGrid
}

func (g columns) Variant() bingo.Variant { return g.variant }
func (g columns) Sets() uint64           { return g.grid.Sets() }
func (g columns) Uniqueness() string     { return fmt.Sprintf("%d-ball cards", g.variant) }

func (g columns) Candidates(r Request) (int, func([]byte) []byte, error) {
	random := r.Seed.Rand(fmt.Sprintf("%s %d", r.Purpose, g.variant), r.Batch, r.TopUp)
	sets := g.Sets()
	count, nextKey := r.size(leastTopUp), func() bingo.Key { return bingo.Key(random.Uint64N(sets)) }
	if r.TopUp > 0 && sets <= mostSetsToSweep {
		count, nextKey = sweep(r, int(sets))
	}
	return count, func(item []byte) []byte {
		squares := g.grid.Deal(nextKey(), random)
		return squares.AppendNumbers(item)
	}, nil
}

// mostSetsToSweep takes in 30 balls, the one game that an order can use up.
const mostSetsToSweep = 1 << 21

// sweep tops up a batch of a game with few sets, where drawing at random would
// miss the last free ones. The batch's top-ups offer ever longer stretches of one
// shuffle of all the keys, and so have offered each by the twentieth.
func sweep(r Request, sets int) (count int, next func() bingo.Key) {
	start := 0
	for topUp := range r.TopUp {
		// The collector rejects fewer candidates than the batch has places, so the
		// last stretch overlaps the one before and is not cut short.
		start, count = (start+count)%sets, max(r.Count, leastTopUp<<min(topUp, 7))
		start = min(start, sets-count)
	}
	keys := make([]uint32, sets)
	for i := range keys {
		keys[i] = uint32(i)
	}
	random := r.Seed.Rand(r.Purpose+" sweep", r.Batch)
	next = func() bingo.Key {
		i := random.IntN(len(keys))
		key := keys[i]
		keys[i], keys = keys[0], keys[1:]
		return bingo.Key(key)
	}
	for range start {
		next()
	}
	return count, next
}

func (g columns) Parse(item jobs.Item, series []bingo.Face) error {
	if len(item) != g.variant.Numbers() {
		return fmt.Errorf("a card has %d numbers, not %d", g.variant.Numbers(), len(item))
	}
	series[0].Squares = bingo.Squares{}
	for i, number := range item {
		if g.variant.HasFreeCentre() && i >= len(item)/2 {
			i++
		}
		series[0].Squares[i] = bingo.Ball(number)
	}
	return nil
}

func (g columns) Check(series []bingo.Face) error {
	return check.ColumnGrid(&series[0].Squares, g.variant)
}

func (g columns) AppendKeys(keys []jobs.Key, series []bingo.Face) []jobs.Key {
	return append(keys, jobs.Key(g.grid.Key(&series[0].Squares)))
}
