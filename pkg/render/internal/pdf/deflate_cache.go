package pdf

import "sync"

// These bound the cache. The forms of a book of six games take about 600 KiB.
const (
	maxCachedBytes       = 4 << 20
	maxCachedStreamBytes = 64 << 10
)

// A deflateCache holds deflated streams by their data, and forgets them all when it is full.
type deflateCache struct {
	mu     sync.Mutex
	byData map[string]Deflated
	bytes  int
}

var recurring deflateCache

// DeflateRecurring is [Deflate] for data that the next file is likely to have too, such
// as a form's. The result must not be changed.
func DeflateRecurring(data []byte) Deflated { return recurring.deflate(data) }

func (c *deflateCache) deflate(data []byte) Deflated {
	if len(data) <= maxStoredBytes || len(data) > maxCachedStreamBytes {
		return Deflate(data)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	deflated, found := c.byData[string(data)]
	if !found {
		if c.byData == nil || c.bytes > maxCachedBytes {
			c.byData, c.bytes = map[string]Deflated{}, 0
		}
		deflated = Deflate(data)
		c.byData[string(data)] = deflated
		c.bytes += len(data) + len(deflated)
	}
	return deflated
}
