package fragment

import "encoding/binary"

// A Deflater compresses page after page. The zero value is ready to use.
type Deflater struct {
	code   *code
	buffer []byte
	// room is the most of the buffer that the page can take, as far as is known.
	room int
	// sum is the checksum of the page so far, whose first byte has the position start.
	// Positions count the bytes of all pages, with a window's gap before each, so that
	// no page refers to an earlier one.
	sum   checksum
	start uint64
}

// Deflate returns what [Expand] does, in the zlib format. The result is valid until
// the next call.
func (d *Deflater) Deflate(plain []byte, uses []Use) []byte {
	const spare = 16 // for the end, and the last write's eight bytes
	d.code, d.room, d.sum, d.start = pageCode(), 0, checksum{}, d.start+d.sum.size+window+1
	d.reserve(len(d.code.header) + mostPerLiteral*len(plain) + maxBits/8*len(uses) + spare)
	copy(d.buffer, d.code.header)

	at, done := d.code.afterHeader, 0
	for len(uses) > 0 {
		if next := uses[0].At; next > done {
			at, done = d.literals(at, plain[done:next]), next
		}
		var stuck *Fragment
		if at, uses, stuck = d.wholes(at, uses); stuck != nil {
			d.reserve(mostPerLiteral * len(stuck.text))
			at = d.inParts(at, stuck)
		}
	}
	at = d.literals(at, plain[done:])
	at = at.write(d.buffer, d.code.symbols[endOfBlock].then(bits{count: 7})) // the zeros fill the last byte
	return binary.BigEndian.AppendUint32(d.buffer[:at.bytes], d.sum.adler32())
}

// wholes writes fragments up to the next plain byte, or to one for which encodeAt has
// nothing. Most of the time goes here, so it makes no call, which would spill its registers.
func (d *Deflater) wholes(at cursor, uses []Use) (_ cursor, rest []Use, stuck *Fragment) {
	for i, use := range uses {
		if use.At != uses[0].At {
			return at, uses[i:], nil
		}
		whole := use.Fragment.encodeAt(d.start+d.sum.size, d.code)
		if whole.count == 0 {
			return at, uses[i+1:], use.Fragment
		}
		at, d.sum = at.write(d.buffer, whole), d.sum.then(use.Fragment.checksum)
	}
	return at, nil, nil
}

// mostPerLiteral is the most bytes that one byte deflates to.
const mostPerLiteral = 2

func (d *Deflater) reserve(bytes int) {
	if d.room += bytes; d.room > len(d.buffer) {
		d.buffer = append(d.buffer, make([]byte, d.room)...)
	}
}

// encodeAt notes a use of f. It returns a back-reference or the spelling, which may be empty.
func (f *Fragment) encodeAt(position uint64, code *code) bits {
	between := position - f.last - 1
	if f.last = position; between < uint64(f.reach) {
		return f.length.then(code.distances[between%window])
	}
	return f.spelling
}

// inParts writes a fragment for which encodeAt has nothing.
func (d *Deflater) inParts(at cursor, f *Fragment) cursor {
	if f.parts == nil {
		return d.literals(at, f.text)
	}
	for _, part := range f.parts {
		if whole := part.encodeAt(d.start+d.sum.size, d.code); whole.count > 0 {
			at, d.sum = at.write(d.buffer, whole), d.sum.then(part.checksum)
		} else {
			at = d.inParts(at, part)
		}
	}
	return at
}

func (d *Deflater) literals(at cursor, text []byte) cursor {
	buffer, symbols, sum := d.buffer, &d.code.symbols, d.sum
	for ; len(text) >= 3; text = text[3:] {
		at = at.write(buffer, symbols[text[0]].then(symbols[text[1]]).then(symbols[text[2]]))
		sum = sum.thenByte(text[0]).thenByte(text[1]).thenByte(text[2])
	}
	for _, c := range text {
		at, sum = at.write(buffer, symbols[c]), sum.thenByte(c)
	}
	d.sum = sum
	return at
}
