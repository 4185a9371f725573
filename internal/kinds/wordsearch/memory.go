package wordsearch

import (
	"unsafe"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

var _ orders.Sizer = (*plan)(nil)

// JobBytes implements [catalogue.JobSizer].
func (p *plan) JobBytes() (making, rendering, finishing int) {
	// These are for each unit of [parameters.weight], and each word of a blocklist.
	const perMade, perPrinted, perBlocked = 4, 30, 1 << 10
	heaviest, total, svgBytes := 0, 0, 0
	for _, list := range p.Lists {
		heaviest, total, svgBytes = max(heaviest, p.weight(list)), total+p.weight(list), svgBytes+p.svgBytes(list)
	}
	if p.Book != nil {
		if finishing = perPrinted*total*p.Count + 2*p.fontBytes; p.Book.SVG {
			finishing += 2 * svgBytes * p.Count
		}
	}
	return perMade*heaviest*min(p.Batch, p.Count) + perBlocked*len(p.specs[0].Blocked), 0, finishing
}

// MemoryBytes implements [orders.Sizer].
func (p *plan) MemoryBytes() int {
	bytes := p.fontBytes + cap(p.batches)*int(unsafe.Sizeof(share{})) + cap(p.streams)*int(unsafe.Sizeof(stream{}))
	for _, spec := range p.specs {
		bytes += int(unsafe.Sizeof(spec)) + cap(spec.Words)*int(unsafe.Sizeof(wordsearch.Word{}))
		for _, word := range spec.Words {
			const rounding = 16 // of its strings, by the allocator
			bytes += len(word.Text) + len(word.Letters) + len(word.Clue) + rounding
		}
	}
	for _, word := range p.specs[0].Blocked { // which all lists share
		bytes += int(unsafe.Sizeof(word)) + len(word)
	}
	return bytes
}
