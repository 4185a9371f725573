package wordsearch

import (
	"unsafe"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

var _ orders.Sizer = (*plan)(nil)

// MemoryBytes implements [orders.Sizer].
func (p *plan) MemoryBytes() int {
	bytes := p.fontBytes + cap(p.batches)*int(unsafe.Sizeof(share{}))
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
