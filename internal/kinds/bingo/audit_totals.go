package bingo

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// totals adds up the batches of one game.
type totals struct {
	variant        bingo.Variant
	count          int // of cards
	series         int
	lineCount      int
	sheets         int
	cards          rankBag
	lines, layouts bitSet
	ballCounts     ballCounts
}

func newTotals(variant bingo.Variant) *totals {
	t := &totals{variant: variant}
	if variant == bingo.Balls90 {
		t.lines, t.layouts = newBitSet(int(choose[bingo.Balls][bingo.NumbersPerLine])), newBitSet(1<<(bingo.Rows*bingo.Columns))
	}
	return t
}

func (t *totals) add(batch *checkedBatch) {
	t.count += len(batch.cards)
	t.sheets += batch.sheets
	t.lineCount += len(batch.lines)
	for _, rank := range batch.cards {
		t.cards.add(rank)
	}
	for _, layout := range batch.layouts {
		t.layouts.add(int(layout))
	}
	for _, line := range batch.lines {
		t.lines.add(int(line))
	}
	if batch.order.oneByOne() {
		// Its cards have no places in a series.
		return
	}
	t.series += len(batch.cards) / t.variant.CardsPerSeries()
	for place := range t.ballCounts {
		for ball, count := range &batch.ballCounts[place] {
			t.ballCounts[place][ball] += count
		}
	}
}

func (t *totals) findings() GameFindings {
	return GameFindings{
		Balls: t.variant, Cards: t.count, Series: t.series, Layouts: t.layouts.len(),
		Lines: t.lineCount, RepeatedLines: t.lineCount - t.lines.len(), Evenness: t.ballCounts.evenness(t.variant, t.series),
		Sheets: t.sheets,
	}
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (s bitSet) add(n int) { s[n/64] |= 1 << (n % 64) }

func (s bitSet) len() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// A rankBag holds ranks, repeats included. Its many small parts grow without
// copying much at once, and sort within a core's cache.
type rankBag [1021][]setRank

func (b *rankBag) add(rank setRank) {
	part := &b[rank%setRank(len(b))]
	*part = append(*part, rank)
}

// repeated returns the ranks that were added more than once.
func (b *rankBag) repeated() map[setRank]bool {
	var sorting sync.WaitGroup
	for parts := range slices.Chunk(b[:], len(b)/runtime.GOMAXPROCS(0)+1) {
		sorting.Go(func() {
			for _, part := range parts {
				slices.Sort(part)
			}
		})
	}
	sorting.Wait()
	repeated := map[setRank]bool{}
	for _, part := range b {
		for i := 1; i < len(part); i++ {
			if part[i] == part[i-1] {
				repeated[part[i]] = true
			}
		}
	}
	return repeated
}
