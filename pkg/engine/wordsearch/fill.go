package wordsearch

import "slices"

const (
	// fillRounds bounds the redrawing. An everyday list needs two or three rounds.
	fillRounds = 400
	// decoyRounds is how many rounds require the decoys, as there may be no safe
	// square for one.
	decoyRounds = 50
)

// fill draws a letter for each empty square, then redraws one in each stray until
// there is none. Failing that, it empties those squares again and evicts a word,
// so that the search goes on from another arrangement.
func (s *search) fill() bool {
	free := make([]int, 0, s.size.area())
	for square := range s.squares() {
		if s.letters[square] == blank {
			free = append(free, square)
			s.fillSquare(square)
		}
	}
	for round := range fillRounds {
		if round < decoyRounds {
			s.addDecoys(free)
		}
		if len(s.findStrays()) == 0 {
			return true
		}
		for _, stray := range s.strays {
			s.fillSquare(s.freeSquareOf(stray))
		}
	}
	s.eraseUnused()
	s.evictAny()
	return false
}

// eraseUnused leaves only the words on the grid.
func (s *search) eraseUnused() {
	for square := range s.squares() {
		if s.owners[square].count == 0 && s.letters[square] != s.outside {
			s.letters[square] = blank
		}
	}
}

func (s *search) fillSquare(square int) {
	s.letters[square] = s.filler.letters[s.random.IntN(len(s.filler.letters))]
}

// freeSquareOf returns a random filler square of a stray. After evictStrays and
// writeMessage, every stray has one.
func (s *search) freeSquareOf(a strayWord) int {
	for {
		if square := a.square(s.random.IntN(a.length)); s.owners[square].count == 0 && square > s.aim.lastSquare {
			return square
		}
	}
}

// addDecoys makes sure that each decoy letter also appears outside the words,
// without overwriting another decoy.
func (s *search) addDecoys(free []int) {
	for _, decoy := range s.filler.decoys {
		if slices.ContainsFunc(free, func(square int) bool { return s.letters[square] == decoy }) {
			continue
		}
		plain := slices.DeleteFunc(slices.Clone(free), func(square int) bool {
			return slices.Contains(s.filler.decoys, s.letters[square])
		})
		if len(plain) > 0 {
			s.letters[plain[s.random.IntN(len(plain))]] = decoy
		}
	}
}
