package registry

import (
	"slices"

	"github.com/tirada/tirada/pkg/jobs"
)

// A Proposal gathers candidates until there are enough for a batch.
type Proposal struct {
	owner Owner
	batch jobs.Batch
	// open holds the candidates that are not known to be taken, out of offered.
	open    []candidate
	offered int
	// chosen is the result of the last call to choose.
	chosen []candidate
}

type candidate struct {
	item jobs.Item
	keys []jobs.Key
	// rank counts from 1 through all that were offered.
	rank int
}

// Propose starts the batch with the given index, first number and count.
func Propose(owner Owner, batch jobs.Batch) *Proposal {
	return &Proposal{owner: owner, batch: batch}
}

// Add offers more candidates, each with its keys.
func (p *Proposal) Add(items []jobs.Item, keys [][]jobs.Key) {
	p.open = slices.Grow(p.open, len(items))
	for i, item := range items {
		p.offered++
		p.open = append(p.open, candidate{item, keys[i], p.offered})
	}
}

// Missing returns how far short the last [Registry.Admit] left the batch.
func (p *Proposal) Missing() int { return p.batch.Count - len(p.chosen) }

func (p *Proposal) id() batchID { return batchID{p.owner, p.batch.Index} }

// choose picks the first candidates that repeat neither a taken key, nor a reserved
// one, nor each other, up to a full batch. Those left over do not count as duplicates.
//
// It chooses afresh each time, and a reserved key may be free again by then. So the
// batch depends on what precedes it in the log, and not on the races that it lost.
func (p *Proposal) choose(taken *keySet, reserved *keyTable) {
	for _, c := range p.open {
		for _, key := range c.keys {
			taken.prefetch(key)
		}
	}
	p.open = slices.DeleteFunc(p.open, func(c candidate) bool { return slices.ContainsFunc(c.keys, taken.has) })
	p.chosen = make([]candidate, 0, p.batch.Count)
	if len(p.open) == 0 {
		return
	}
	own := newKeyTable(p.batch.Count * len(p.open[0].keys))
	for _, c := range p.open {
		if slices.ContainsFunc(c.keys, own.has) || slices.ContainsFunc(c.keys, reserved.has) {
			continue
		}
		for _, key := range c.keys {
			own.add(key)
		}
		if p.chosen = append(p.chosen, c); p.Missing() == 0 {
			p.batch.Duplicates = c.rank - p.batch.Count
			return
		}
	}
}
