package wordsearch

import (
	"slices"
	"sync"
	"unicode/utf8"
)

// A gridIndex knows where each pair of letters of a grid stands. The rows lie in one
// slice, inside a border that no letter equals, so a reading stops at the edge.
type gridIndex struct {
	letters []rune
	stride  int
	// A reading is a square times eight, plus a direction. Those that start with pairs
	// of one hash form a list, in rising order, which ends with 0.
	first [pairHashes]int32
	next  []int32
}

const border rune = -1

const pairHashes = 2048

func hashPair(a, b rune) uint32 { return uint32(a*37+b) % pairHashes }

// gridIndexes holds those that are done with. A new one for each puzzle would be a
// sixth of all the memory that a book takes.
var gridIndexes = sync.Pool{New: func() any { return new(gridIndex) }}

func (g *gridIndex) release() { gridIndexes.Put(g) }

func newGridIndex(grid []string) *gridIndex {
	g := gridIndexes.Get().(*gridIndex)
	g.stride, g.first = 0, [pairHashes]int32{}
	for _, row := range grid {
		g.stride = max(g.stride, utf8.RuneCountInString(row)+2)
	}
	g.letters = slices.Repeat([]rune{border}, (len(grid)+2)*g.stride)
	for i, row := range grid {
		square := (i + 1) * g.stride
		for _, letter := range row {
			square++
			g.letters[square] = letter
		}
	}
	var steps [len(compass)]int
	for direction := range steps {
		steps[direction] = g.step(Direction(direction))
	}
	g.next = slices.Grow(g.next[:0], len(g.letters)*len(compass))[:len(g.letters)*len(compass)]
	for square, letter := range slices.Backward(g.letters) {
		for direction := len(steps) - 1; letter != border && direction >= 0; direction-- {
			reading, first := square*len(compass)+direction, &g.first[hashPair(letter, g.letters[square+steps[direction]])]
			g.next[reading], *first = *first, int32(reading)
		}
	}
	return g
}

func (g *gridIndex) step(d Direction) int { return compass[d].down*g.stride + compass[d].right }

func (g *gridIndex) find(word string) (found []segment) {
	letters := []rune(word)
	add := func(start int, direction Direction) {
		found = append(found, segment{Position{start / g.stride, start % g.stride, direction}, len(letters)})
	}
	if len(letters) < 2 {
		for square, letter := range g.letters {
			if len(letters) == 1 && letter == letters[0] {
				add(square, East)
			}
		}
		return found
	}
	for reading := int(g.first[hashPair(letters[0], letters[1])]); reading != 0; reading = int(g.next[reading]) {
		start, direction := reading/len(compass), Direction(reading%len(compass))
		if g.reads(start, g.step(direction), letters) && (direction.forward() || !isPalindrome(letters)) {
			add(start, direction)
		}
	}
	return found
}

// reads reports whether the letters start at a square.
func (g *gridIndex) reads(square, step int, letters []rune) bool {
	for _, letter := range letters {
		if g.letters[square] != letter {
			return false
		}
		square += step
	}
	return true
}

func isPalindrome(letters []rune) bool {
	for i := range len(letters) / 2 {
		if letters[i] != letters[len(letters)-1-i] {
			return false
		}
	}
	return true
}
