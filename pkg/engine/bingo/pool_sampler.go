package bingo

import (
	"math/rand/v2"
	"slices"
)

// A poolSampler implements the method [Pool]: it searches the combinations of a
// small random pool of layouts.
type poolSampler struct {
	catalogue     *catalogue
	size, perPool int

	pool []layout
	// kept counts the series taken from this pool.
	kept int
}

func (p *poolSampler) sample(random *rand.Rand) layoutSet {
	var six layoutSet
	for p.kept == p.perPool || !p.search(&six, 0, 0, seriesProfile) {
		p.refill(random)
	}
	// Series from one pool share no layout, or they would look alike.
	p.pool = slices.DeleteFunc(p.pool, func(l layout) bool { return slices.Contains(six[:], l) })
	p.kept++
	// The search finds common profiles first, and a sheet should not show that.
	random.Shuffle(len(six), func(i, j int) { six[i], six[j] = six[j], six[i] })
	return six
}

func (p *poolSampler) refill(random *rand.Rand) {
	p.pool, p.kept = p.pool[:0], 0
	for range p.size {
		p.pool = append(p.pool, p.catalogue.layouts[random.IntN(len(p.catalogue.layouts))])
	}
}

// search fills six from the given card on, with layouts from pool[from:].
func (p *poolSampler) search(six *layoutSet, card, from int, remaining profile) bool {
	if card == len(six) {
		return true
	}
	following := len(six) - card - 1
	for i := from; i < len(p.pool)-following; i++ {
		six[card] = p.pool[i]
		taken := six[card].profile()
		if p.catalogue.fits(taken, remaining, following) && p.search(six, card+1, i+1, remaining-taken) {
			return true
		}
	}
	return false
}
