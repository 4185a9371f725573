package registry

import (
	"math/bits"

	"github.com/tirada/tirada/pkg/jobs"
)

// A keySet is a set of keys at 10 to 15 bytes each, a third of what a map takes.
// Ten million series have sixty million keys. The zero value is empty.
type keySet struct {
	// Shards grow one at a time, so growing never doubles the whole set.
	shards  [1 << shardBits]shard
	hasZero bool
}

const shardBits = 8

// A shard is an open-addressed table of mixed keys, in which 0 is an empty slot.
type shard struct {
	slots []uint64
	used  int
}

// mix spreads keys evenly, which ranks of cards are not. It is a bijection that
// keeps only 0 at 0, so a mixed key is as exact as the key.
func mix(key jobs.Key) uint64 {
	x := uint64(key)
	x = (x ^ x>>32) * 0x9E3779B97F4A7C15
	return (x ^ x>>29) * 0xBF58476D1CE4E5B9
}

func (s *keySet) has(key jobs.Key) bool {
	if key == 0 {
		return s.hasZero
	}
	mixed := mix(key)
	shard := &s.shards[mixed>>(64-shardBits)]
	return shard.used > 0 && *shard.slot(mixed) == mixed
}

func (s *keySet) len() (count int) {
	for i := range s.shards {
		count += s.shards[i].used
	}
	if s.hasZero {
		count++
	}
	return count
}

func (s *keySet) add(key jobs.Key) {
	if key == 0 {
		s.hasZero = true
		return
	}
	mixed := mix(key)
	shard := &s.shards[mixed>>(64-shardBits)]
	if shard.used*5 >= len(shard.slots)*4 {
		shard.grow()
	}
	if slot := shard.slot(mixed); *slot == 0 {
		*slot = mixed
		shard.used++
	}
}

// slot returns where a mixed key is, or where it belongs.
func (s *shard) slot(mixed uint64) *uint64 {
	i, _ := bits.Mul64(mixed<<shardBits, uint64(len(s.slots)))
	for s.slots[i] != 0 && s.slots[i] != mixed {
		if i++; i == uint64(len(s.slots)) {
			i = 0
		}
	}
	return &s.slots[i]
}

func (s *shard) grow() {
	old := s.slots
	s.slots = make([]uint64, max(64, len(old)*3/2))
	for _, mixed := range old {
		if mixed != 0 {
			*s.slot(mixed) = mixed
		}
	}
}
