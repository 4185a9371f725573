package bingo

import (
	"fmt"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// An itemReader gives the cards of some items, with their codes. It decodes only the
// series that are asked for, and holds one at a time.
type itemReader struct {
	plan  *plan
	items []jobs.Item
	// series starts with the card whose index is first.
	series []bingo.Face
	first  int
	// err is the first fault. The cards of an item that has one are not to be used.
	err error
}

func (p *plan) newItemReader(items []jobs.Item) *itemReader {
	return &itemReader{plan: p, items: items, series: make([]bingo.Face, p.perSeries()), first: -p.perSeries()}
}

// face returns the card with an index from 0, which is valid until the next call.
func (r *itemReader) face(index int) *bingo.Face {
	if index < r.first || index >= r.first+len(r.series) {
		item := index / len(r.series)
		r.first = item * len(r.series)
		if err := r.plan.game.Parse(r.items[item], r.series); err != nil && r.err == nil {
			r.err = fmt.Errorf("item %d: %w", item+1, err)
		}
		for i := range r.series {
			r.series[i].Code = r.plan.coder.CodeOf(&r.series[i].Squares)
		}
	}
	return &r.series[index-r.first]
}
