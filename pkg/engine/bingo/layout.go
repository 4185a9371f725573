package bingo

import (
	"math/bits"
	"slices"
	"sync"
)

// Layouts and profiles give each column a lane of a word, so that one addition
// or subtraction works on all nine columns.
const (
	laneBits = 6
	laneMask = 1<<laneBits - 1
	// everyLane has a 1 in each lane.
	everyLane = (1<<(laneBits*Columns) - 1) / laneMask
	// laneTopBits has each lane's top bit, which no count reaches.
	laneTopBits = everyLane << (laneBits - 1)
)

// A layout has bit laneBits*column+row set for each numbered square. From the
// lowest bit up, the squares come in the order of their numbers.
type layout uint64

func square(row, column int) layout { return 1 << (laneBits*column + row) }

// A profile counts the numbers in each column, of one card or of several.
type profile uint64

// seriesProfile is 9, then 10 seven times, then 11.
const seriesProfile profile = 10*everyLane - 1 + 1<<(laneBits*(Columns-1))

func (l layout) profile() profile {
	return profile(l&everyLane + l>>1&everyLane + l>>2&everyLane)
}

func (p profile) count(column int) int { return int(p >> (laneBits * column) & laneMask) }

// covers reports whether p is at least q in every column.
func (p profile) covers(q profile) bool { return ((p|laneTopBits)-q)&laneTopBits == laneTopBits }

// sorted returns the profile with its counts in ascending order, and the column
// that each of them came from.
func (p profile) sorted() (sorted profile, columns [Columns]int) {
	for column := range columns {
		columns[column] = p.count(column)<<4 | column
	}
	slices.Sort(columns[:])
	for i, tagged := range columns {
		sorted |= profile(tagged>>4) << (laneBits * i)
		columns[i] = tagged & 0xF
	}
	return sorted, columns
}

// A catalogue lists every layout that some rules allow.
type catalogue struct {
	layouts []layout
	groups  []*profileGroup
	// maxPerColumn is the most numbers in a column.
	maxPerColumn int
}

// A profileGroup is the layouts that have one profile.
type profileGroup struct {
	profile profile
	layouts []layout
}

var (
	spanishCatalogue = sync.OnceValue(func() *catalogue { return newCatalogue(spanishLayouts(), 2) })
	ukCatalogue      = sync.OnceValue(func() *catalogue { return newCatalogue(ukLayouts(), Rows) })
)

func newCatalogue(layouts []layout, maxPerColumn int) *catalogue {
	c := &catalogue{layouts: layouts, maxPerColumn: maxPerColumn}
	byProfile := map[profile]*profileGroup{}
	for _, l := range layouts {
		g := byProfile[l.profile()]
		if g == nil {
			g = &profileGroup{profile: l.profile()}
			byProfile[g.profile] = g
			c.groups = append(c.groups, g)
		}
		g.layouts = append(g.layouts, l)
	}
	return c
}

// fits reports whether, after a card with the given profile, each column of
// remaining has neither too few nor too many numbers for the cards that follow.
func (c *catalogue) fits(card, remaining profile, following int) bool {
	least := profile(following) * everyLane
	return remaining.covers(card+least) && (card + least*profile(c.maxPerColumn)).covers(remaining)
}

// spanishLayouts decides the squares one by one in reading order, and backtracks
// as soon as one breaks a rule.
func spanishLayouts() []layout {
	var all []layout
	var decide func(l layout, decided int)
	decide = func(l layout, decided int) {
		if decided == Rows*Columns {
			all = append(all, l)
			return
		}
		row, column := decided/Columns, decided%Columns
		for _, next := range [...]layout{l, l | square(row, column)} {
			if next.spanishUpTo(row, column) {
				decide(next, decided+1)
			}
		}
	}
	decide(0, 0)
	return all
}

// spanishUpTo applies the rules that become decidable at one square.
func (l layout) spanishUpTo(row, column int) bool {
	const (
		across = 1 | 1<<laneBits | 1<<(2*laneBits)
		down   = 0b111
		block  = 0b11 | 0b11<<laneBits
	)
	alike := func(squares layout) bool { return l&squares == 0 || l&squares == squares }
	switch {
	case column >= 2 && alike(across*square(row, column-2)),
		row >= 2 && alike(down*square(row-2, column)),
		row >= 1 && column >= 1 && alike(block*square(row-1, column-1)):
		return false
	case column == Columns-1:
		// No third is full or empty by now, so five numbers are 2, 2 and 1.
		return bits.OnesCount64(uint64(l>>row&everyLane)) == NumbersPerLine
	}
	return true
}

// ukLayouts stacks any three rows of five that leave no column empty.
func ukLayouts() []layout {
	var rows []layout
	for pattern := range uint(1 << Columns) {
		if bits.OnesCount(pattern) != NumbersPerLine {
			continue
		}
		var row layout
		for column := range Columns {
			row |= layout(pattern>>column&1) * square(0, column)
		}
		rows = append(rows, row)
	}
	const count = 735_210
	all := make([]layout, 0, count)
	for _, top := range rows {
		for _, middle := range rows {
			for _, bottom := range rows {
				if top|middle|bottom == everyLane {
					all = append(all, top|middle<<1|bottom<<2)
				}
			}
		}
	}
	return all
}

// A layoutSet is the six layouts of a series. Together their columns hold all 90
// numbers.
type layoutSet [CardsPerSeries]layout

func (c *layoutSet) distinct() bool {
	for i, l := range c {
		if slices.Contains(c[:i], l) {
			return false
		}
	}
	return true
}
