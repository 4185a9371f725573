package wordsearch

import (
	"encoding/binary"
	"iter"
	"slices"
)

// A draftGrid is a grid while words are being placed. Its squares lie in one
// slice, with a blank border, so that a direction is a constant step and a walk
// stops at the edge.
type draftGrid struct {
	size    Size
	stride  int
	steps   [len(compass)]int
	letters []letterCode
	owners  []owners
	// slots holds each word's place. A word that is off the grid keeps its last.
	slots     []slot
	wordCodes [][]letterCode
}

// A slot is a place for a word.
type slot struct {
	start     int
	direction Direction
}

// owners lists the words through a square. No two share a second square, so
// there is at most one for each direction.
type owners struct {
	count uint16
	words [len(compass)]uint16
}

func (o *owners) list() []uint16 { return o.words[:o.count] }

// newDraftGrid gives the code outside to the squares that the outline lacks.
func newDraftGrid(o outline, outside letterCode, words [][]letterCode) draftGrid {
	b := draftGrid{size: o.Size, stride: o.Columns + 1, wordCodes: words, slots: make([]slot, len(words))}
	for direction, step := range compass {
		b.steps[direction] = step.down*b.stride + step.right
	}
	squares := (o.Rows+2)*b.stride + 1
	b.letters, b.owners = make([]letterCode, squares, squares+slotsAtOnce), make([]owners, squares)
	clear(b.owners) // A fresh page of memory that is read before it is written faults twice.
	for row, marks := range o.shape {
		for column, mark := range marks {
			if mark == Outside {
				b.letters[(row+1)*b.stride+column+1] = outside
			}
		}
	}
	return b
}

// squares yields the squares inside the border.
func (b *draftGrid) squares() iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := 1; row <= b.size.Rows; row++ {
			for column := 1; column <= b.size.Columns; column++ {
				if !yield(row*b.stride + column) {
					return
				}
			}
		}
	}
}

// A region is the slots of one direction that start in a rectangle of squares.
type region struct {
	direction Direction
	// corner is the top left square.
	corner, columns, rows int
}

// starts returns all slots in which a word stays on the grid.
func (b *draftGrid) starts(length int, direction Direction) region {
	r := region{direction: direction, corner: b.stride + 1}
	if compass[direction].right < 0 {
		r.corner += length - 1
	}
	if compass[direction].down < 0 {
		r.corner += (length - 1) * b.stride
	}
	r.columns, r.rows = b.size.starts(length, direction)
	return r
}

// slotsAtOnce is how many neighbouring slots [draftGrid.compare] tries.
const slotsAtOnce = 8

// compare tries a word in the slots that start at a square and to the right of it.
// Each result has a byte for each slot, the lowest for the first: 0x80 if the word
// meets no other letter than its own, and the number of letters that it shares.
func (b *draftGrid) compare(letters []letterCode, square, step int) (free, crossings uint64) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	nonZero := func(bytes uint64) uint64 { return ((bytes&^highBits + ^uint64(highBits)) | bytes) & highBits }
	free = highBits
	for _, letter := range letters {
		squares := binary.LittleEndian.Uint64(b.letters[square : square+slotsAtOnce])
		differs := nonZero(squares ^ ones*uint64(letter))
		free &^= differs & nonZero(squares)
		crossings += (differs ^ highBits) >> 7
		square += step
	}
	return free, crossings
}

func (b *draftGrid) write(word int, at slot) {
	b.slots[word] = at
	for i, letter := range b.wordCodes[word] {
		square := at.start + i*b.steps[at.direction]
		b.letters[square] = letter
		here := &b.owners[square]
		here.words[here.count] = uint16(word)
		here.count++
	}
}

func (b *draftGrid) erase(word int) {
	at := b.slots[word]
	for i := range b.wordCodes[word] {
		square := at.start + i*b.steps[at.direction]
		here := &b.owners[square]
		here.words[slices.Index(here.list(), uint16(word))] = here.words[here.count-1]
		if here.count--; here.count == 0 {
			b.letters[square] = blank
		}
	}
}

// oneWordHolds reports whether a word runs through both squares, and therefore
// through all between them.
func (b *draftGrid) oneWordHolds(first, last int) bool {
	for _, word := range b.owners[first].list() {
		if slices.Contains(b.owners[last].list(), word) {
			return true
		}
	}
	return false
}

// A strayWord is a listed or blocked word that appears by accident: it lies
// inside no hidden word.
type strayWord struct{ start, step, length int }

func (a strayWord) square(i int) int { return a.start + i*a.step }

// appendStrays reads the grid in all eight directions.
func (b *draftGrid) appendStrays(strays []strayWord, patterns *trie) []strayWord {
	for start, letter := range b.letters {
		first := patterns.child(0, letter)
		if first == 0 {
			continue
		}
		for _, step := range b.steps {
			for node, square, length := first, start+step, 2; ; square, length = square+step, length+1 {
				if node = patterns.child(node, b.letters[square]); node == 0 {
					break
				}
				if patterns.ends[node] && !b.oneWordHolds(start, square) {
					strays = append(strays, strayWord{start, step, length})
				}
			}
		}
	}
	return strays
}

func (b *draftGrid) position(word int) Position {
	at := b.slots[word]
	row := (at.start - 1) / b.stride
	return Position{Row: row, Column: at.start - row*b.stride, Direction: at.direction}
}
