package fragment

// A Cache holds fragments by a key, and forgets them all when it is full.
// It is several times as fast as a map. The zero value is empty.
type Cache struct {
	slots [1 << slotBits]slot
	count int
}

type slot struct {
	key      uint64
	fragment *Fragment
}

const slotBits = 12

// Get returns nil if the cache has no such fragment.
func (c *Cache) Get(key uint64) *Fragment { return c.find(key).fragment }

// Put adds a fragment under a key that the cache lacks. It keeps nothing under 0.
func (c *Cache) Put(key uint64, f *Fragment) {
	if key == 0 {
		return
	}
	if c.count == len(c.slots)/2 {
		*c = Cache{}
	}
	*c.find(key) = slot{key, f}
	c.count++
}

// find returns where a key is, or where it belongs.
func (c *Cache) find(key uint64) *slot {
	for i := key * 0x9E3779B97F4A7C15 >> (64 - slotBits); ; i++ {
		if s := &c.slots[i%(1<<slotBits)]; s.key == key || s.key == 0 {
			return s
		}
	}
}
