package fragment

import "encoding/binary"

// bits is a string of bits, with the first in the lowest place.
type bits struct {
	value uint64
	count uint
}

// maxBits is the most that a cursor writes at once.
const maxBits = 56

func (b bits) then(next bits) bits {
	return bits{b.value | next.value<<(b.count%64), b.count + next.count}
}

// shortBits holds up to 24 bits and their count, so that more fit the processor's cache.
type shortBits uint32

func (b bits) short() shortBits { return shortBits(b.value<<8) | shortBits(b.count) }

func (s shortBits) then(next shortBits) bits {
	return bits{uint64(s>>8) | uint64(next>>8)<<(s%32), uint(uint8(s + next))}
}

// A cursor has written some whole bytes of a buffer and rest, which is less than a byte.
// It is passed by value, so that it stays in registers.
type cursor struct {
	bytes uint
	rest  bits
}

// write stores eight bytes and counts the whole ones, which takes no branch. The
// buffer must have room.
func (c cursor) write(buffer []byte, b bits) cursor {
	value, count := c.rest.value|b.value<<(c.rest.count%8), c.rest.count+b.count
	binary.LittleEndian.PutUint64(buffer[c.bytes:c.bytes+8], value)
	return cursor{c.bytes + count/8, bits{value >> (count & 56), count % 8}}
}
