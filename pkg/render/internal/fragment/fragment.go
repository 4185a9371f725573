// Package fragment deflates pages without searching them for repeats.
//
// A page is some plain bytes with fragments inserted among them. A fragment is a
// few bytes that recur, such as a number or the step to the next square. It is
// encoded once, under a Huffman code that never changes, and remembers where it
// last stood. So each use costs a back-reference or a copy of its bits.
package fragment

// A Fragment is a short text that is used many times. It belongs to the first
// [Deflater] that is given it.
type Fragment struct {
	// last is where it last stood, among all the bytes of its Deflater.
	last uint64
	// A back-reference is worth writing up to this distance.
	reach uint32
	// length starts a back-reference to it.
	length shortBits
	// spelling is its text as literals, or empty if that is too long or it has parts.
	spelling bits
	checksum checksum

	text  []byte
	parts []*Fragment
}

// New returns the fragment of a text, which the caller must not change afterwards.
func New(text []byte) *Fragment { return newFragment(text, nil) }

// Join returns the fragment of some parts in a row. Where it is new to a page, its
// parts may not be.
func Join(parts ...*Fragment) *Fragment {
	var text []byte
	for _, part := range parts {
		text = append(text, part.text...)
	}
	return newFragment(text, parts)
}

func newFragment(text []byte, parts []*Fragment) *Fragment {
	f, code := &Fragment{text: text, parts: parts}, pageCode()
	var spelling bits
	for _, c := range text {
		spelling = spelling.then(code.symbols[c])
		f.checksum = f.checksum.thenByte(c)
	}
	if parts == nil && spelling.count <= maxBits {
		f.spelling = spelling
	}
	if minMatch <= len(text) && len(text) <= maxMatch {
		if length := code.length(len(text)); length.count+usualDistanceBits < spelling.count {
			f.length, f.reach = length.short(), window
		}
	}
	return f
}

// A Use inserts a fragment after a number of a page's plain bytes. A page's uses are
// listed in order.
type Use struct {
	At       int
	Fragment *Fragment
}

// Expand appends the whole text of a page to b.
func Expand(b, plain []byte, uses []Use) []byte {
	done := 0
	for _, use := range uses {
		b, done = append(append(b, plain[done:use.At]...), use.Fragment.text...), use.At
	}
	return append(b, plain[done:]...)
}
