package fragment

import (
	"encoding/binary"
	"slices"
)

// A Deflater compresses page after page. The zero value is ready to use.
type Deflater struct {
	code   *code
	buffer []byte
	// start is the position of the page's first byte. Positions count the bytes of all
	// pages, with a window's gap before each, so that no page refers to an earlier one.
	start uint64
}

// Deflate returns what [Expand] does, in the zlib format. The result is valid until
// the next call.
func (d *Deflater) Deflate(plain []byte, uses []Use) []byte {
	sum := checksumOf(plain, uses)
	const bytesPerByte, spare = 2, 16 // at worst
	d.code, d.start = pageCode(), d.start+window+1
	d.buffer = slices.Grow(append(d.buffer[:0], d.code.header...), bytesPerByte*int(sum.size)+spare)
	d.buffer = d.buffer[:cap(d.buffer)]

	buffer, code := d.buffer, d.code
	at, position, done := code.afterHeader, d.start, 0
	for _, use := range uses {
		if use.At > done {
			at = d.literals(at, plain[done:use.At])
			position, done = position+uint64(use.At-done), use.At
		}
		if whole := use.Fragment.encodeAt(position, code); whole.count > 0 {
			at = at.write(buffer, whole)
		} else {
			at = d.inParts(at, position, use.Fragment)
		}
		position += use.Fragment.checksum.size
	}
	at = d.literals(at, plain[done:])
	at = at.write(buffer, code.symbols[endOfBlock].then(bits{count: 7})) // the zeros fill the last byte
	d.start = position + uint64(len(plain)-done)
	return binary.BigEndian.AppendUint32(buffer[:at.bytes], sum.adler32())
}

// encodeAt notes a use of f. It returns a back-reference or the spelling, which may be empty.
func (f *Fragment) encodeAt(position uint64, code *code) bits {
	distance := position - f.last
	if f.last = position; distance < f.reach {
		return f.length.then(code.distances[(distance-1)%window])
	}
	return f.spelling
}

// inParts writes a fragment for which encodeAt has nothing.
func (d *Deflater) inParts(at cursor, position uint64, f *Fragment) cursor {
	if f.parts == nil {
		return d.literals(at, f.text)
	}
	for _, part := range f.parts {
		if whole := part.encodeAt(position, d.code); whole.count > 0 {
			at = at.write(d.buffer, whole)
		} else {
			at = d.inParts(at, position, part)
		}
		position += part.checksum.size
	}
	return at
}

func (d *Deflater) literals(at cursor, text []byte) cursor {
	buffer, symbols := d.buffer, &d.code.symbols
	for ; len(text) >= 3; text = text[3:] {
		at = at.write(buffer, symbols[text[0]].then(symbols[text[1]]).then(symbols[text[2]]))
	}
	for _, c := range text {
		at = at.write(buffer, symbols[c])
	}
	return at
}
