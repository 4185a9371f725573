package registry

import (
	"math/bits"

	"github.com/tirada/tirada/pkg/jobs"
)

// A keySet is a set of keys at 10 to 15 bytes each, a third of what a map takes.
// Ten million series have sixty million keys. The zero value is empty.
type keySet struct {
	// Shards grow one at a time, so growing never doubles the whole set.
	shards [1 << shardBits]keyTable
	// fetched keeps the compiler from dropping the loads of prefetch.
	fetched uint64
}

const shardBits = 8

func (s *keySet) shardOf(key jobs.Key) *keyTable { return &s.shards[mix(key)>>(64-shardBits)] }

func (s *keySet) has(key jobs.Key) bool { return s.shardOf(key).has(key) }
func (s *keySet) add(key jobs.Key)      { s.shardOf(key).add(key) }

// prefetch brings a key's slot into the processor's cache. It has no branch on what it
// loads, so the misses of a whole batch overlap, where those of has and add would not.
func (s *keySet) prefetch(key jobs.Key) {
	if t := s.shardOf(key); len(t.slots) > 0 {
		s.fetched += t.slots[t.home(mix(key))]
	}
}

func (s *keySet) len() (count int) {
	for i := range s.shards {
		if count += s.shards[i].used; s.shards[i].hasZero {
			count++
		}
	}
	return count
}

func (s *keySet) memoryBytes() (bytes int) {
	for i := range s.shards {
		bytes += keySize * len(s.shards[i].slots)
	}
	return bytes
}

// A keyTable is an open-addressed table of mixed keys, in which 0 is an empty slot.
// The zero value is empty.
type keyTable struct {
	slots   []uint64
	used    int
	hasZero bool
}

// newKeyTable returns one that takes count keys without growing.
func newKeyTable(count int) keyTable { return keyTable{slots: newSlots(2 * count)} }

// newSlots writes to its memory at once. A search reads a slot before it writes, and on
// a fresh page that would cost two page faults, one of which stops every core.
func newSlots(count int) []uint64 {
	slots := make([]uint64, count)
	clear(slots)
	return slots
}

// mix spreads keys evenly, which ranks of cards are not. It is a bijection that
// keeps only 0 at 0, so a mixed key is as exact as the key.
func mix(key jobs.Key) uint64 {
	x := uint64(key)
	x = (x ^ x>>32) * 0x9E3779B97F4A7C15
	return (x ^ x>>29) * 0xBF58476D1CE4E5B9
}

func (t *keyTable) has(key jobs.Key) bool {
	if key == 0 {
		return t.hasZero
	}
	mixed := mix(key)
	return t.used > 0 && *t.slot(mixed) == mixed
}

func (t *keyTable) add(key jobs.Key) {
	if key == 0 {
		t.hasZero = true
		return
	}
	if (t.used+1)*5 > len(t.slots)*4 {
		t.grow()
	}
	mixed := mix(key)
	if slot := t.slot(mixed); *slot == 0 {
		*slot = mixed
		t.used++
	}
}

// home returns where the search for a mixed key starts. It skips the bits that choose a shard.
func (t *keyTable) home(mixed uint64) uint64 {
	i, _ := bits.Mul64(mixed<<shardBits, uint64(len(t.slots)))
	return i
}

// slot returns where a mixed key is, or where it belongs.
func (t *keyTable) slot(mixed uint64) *uint64 {
	i := t.home(mixed)
	for t.slots[i] != 0 && t.slots[i] != mixed {
		if i++; i == uint64(len(t.slots)) {
			i = 0
		}
	}
	return &t.slots[i]
}

func (t *keyTable) grow() {
	old := t.slots
	t.slots = newSlots(max(64, len(old)*3/2))
	for _, mixed := range old {
		if mixed != 0 {
			*t.slot(mixed) = mixed
		}
	}
}
