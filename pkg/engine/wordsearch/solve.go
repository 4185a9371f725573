package wordsearch

import "unicode/utf8"

// A Find is one occurrence of a word.
type Find struct {
	Position
	// Inside is the text of a longer listed word that wholly contains this
	// occurrence, or empty if it stands free.
	Inside string `json:"inside,omitempty"`
}

// Solve returns every occurrence of each word, in reading order. A palindrome's
// two readings are one find. Rows may differ in length. Letters must match
// exactly, so spell the grid and the words with the same [Language].
func Solve(grid []string, words []Word) [][]Find {
	index := newGridIndex(grid)
	defer index.release()
	finds := make([][]Find, len(words))
	// longest holds, for a square and an axis, the find that starts there and
	// reaches furthest. Only these need be tried as containers.
	type container struct {
		length int
		text   string
	}
	longest := map[Position]container{}
	reach := 0
	for i, word := range words {
		for _, found := range index.find(word.Letters) {
			finds[i] = append(finds[i], Find{Position: found.Position})
			if start := found.forward().Position; found.length > longest[start].length {
				longest[start] = container{found.length, word.Text}
			}
			reach = max(reach, found.length)
		}
	}
	for i, word := range words {
		length := utf8.RuneCountInString(word.Letters)
		for j, find := range finds[i] {
			start := segment{find.Position, length}.forward()
			for back := 0; back+length <= reach; back++ {
				if outer := longest[start.Advance(-back)]; outer.length > length && outer.length >= back+length {
					finds[i][j].Inside = outer.text
					break
				}
			}
		}
	}
	return finds
}

// A segment is a straight run of squares.
type segment struct {
	Position
	length int
}

// forward returns the same squares, read in the forward direction of their axis.
func (s segment) forward() segment {
	if !s.Direction.forward() {
		s.Position = s.Advance(s.length - 1)
		s.Direction = (s.Direction + 4) % 8
	}
	return s
}

// contains reports whether inner lies wholly within s, either way round.
func (s segment) contains(inner segment) bool {
	s, inner = s.forward(), inner.forward()
	for offset := 0; offset+inner.length <= s.length; offset++ {
		if s.Advance(offset) == inner.Position {
			return true
		}
	}
	return false
}
