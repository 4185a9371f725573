package truetype

import "sync"

const maxCachedSubsets = 64

// A subsetCache keeps a font's latest subsets. The files of one order use the
// same characters, and a subset costs as much as some hundreds of pages.
type subsetCache struct {
	mu           sync.Mutex
	byCharacters map[string]*Subset
}

func (c *subsetCache) get(characters string) (*Subset, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, ok := c.byCharacters[characters]
	return s, ok
}

// put empties the cache first if it is full.
func (c *subsetCache) put(characters string, s *Subset) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byCharacters == nil || len(c.byCharacters) >= maxCachedSubsets {
		c.byCharacters = make(map[string]*Subset)
	}
	c.byCharacters[characters] = s
}
