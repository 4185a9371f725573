package wordsearch

import (
	"slices"
	"unicode/utf8"
)

// A gridIndex knows where each letter of a grid stands. The rows lie in one
// slice, inside a border that no letter equals, so a reading stops at the edge.
type gridIndex struct {
	letters []rune
	stride  int
	squares map[rune][]int
}

const border rune = -1

func newGridIndex(grid []string) gridIndex {
	g := gridIndex{squares: make(map[rune][]int, 32)}
	for _, row := range grid {
		g.stride = max(g.stride, utf8.RuneCountInString(row)+2)
	}
	g.letters = slices.Repeat([]rune{border}, (len(grid)+2)*g.stride)
	for i, row := range grid {
		square := (i + 1) * g.stride
		for _, letter := range row {
			square++
			g.letters[square], g.squares[letter] = letter, append(g.squares[letter], square)
		}
	}
	return g
}

func (g gridIndex) find(word string) []segment {
	letters := []rune(word)
	if len(letters) == 0 {
		return nil
	}
	symmetric := isPalindrome(letters)
	var found []segment
	for _, start := range g.squares[letters[0]] {
		for i := range compass {
			if !g.reads(start, compass[i].down*g.stride+compass[i].right, letters[1:]) {
				continue
			}
			direction := Direction(i)
			if symmetric && !direction.forward() || len(letters) == 1 && direction != East {
				continue
			}
			found = append(found, segment{Position{start / g.stride, start % g.stride, direction}, len(letters)})
		}
	}
	return found
}

// reads reports whether the letters follow a square.
func (g gridIndex) reads(square, step int, letters []rune) bool {
	for _, letter := range letters {
		if square += step; g.letters[square] != letter {
			return false
		}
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
