package fragment

// A checksum is the Adler-32 of some bytes in a form that adds up, so that a
// fragment's share is worked out once. It is exact for up to 256 MiB.
type checksum struct {
	size, sum uint64
	// sums is the total of what sum was after each byte.
	sums uint64
}

func (c checksum) then(next checksum) checksum {
	return checksum{c.size + next.size, c.sum + next.sum, c.sums + c.sum*next.size + next.sums}
}

func (c checksum) thenByte(b byte) checksum { return c.then(checksum{1, uint64(b), uint64(b)}) }

func (c checksum) adler32() uint32 {
	const modulus = 65521
	return uint32((c.sums+c.size)%modulus<<16 | (c.sum+1)%modulus)
}
