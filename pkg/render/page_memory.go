package render

import (
	"bytes"
	"sync"
)

// A pageChunk holds the deflated content of about 150 bingo sheets.
type pageChunk [128 << 10]byte

var pageChunks = sync.Pool{New: func() any { return new(pageChunk) }}

// pageMemory holds a document's pages until they are written. Its chunks pass from file
// to file, so the processor's cache still has them, where fresh memory would stall it.
type pageMemory struct {
	chunks []*pageChunk
	free   []byte // the end of the last chunk
}

// clone returns a copy of page that is valid until release.
func (m *pageMemory) clone(page []byte) []byte {
	if len(page) > len(pageChunk{})/8 {
		return bytes.Clone(page)
	}
	if len(page) > len(m.free) {
		chunk := pageChunks.Get().(*pageChunk)
		m.chunks, m.free = append(m.chunks, chunk), chunk[:]
	}
	size := copy(m.free, page)
	page, m.free = m.free[:size:size], m.free[size:]
	return page
}

func (m *pageMemory) release() {
	for _, chunk := range m.chunks {
		pageChunks.Put(chunk)
	}
	*m = pageMemory{}
}
