package wordsearch

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// An effort bounds a search by the slots it may look at, so that it ends, and
// ends the same way, on every machine.
type effort int64

const (
	// easyEffort is what a size may cost and still be chosen or suggested.
	easyEffort effort = 2_000_000
	// trialEffort is what a size may cost and still be accepted.
	trialEffort effort = 200_000_000
	// fullEffort leaves an accepted size a wide margin for unlucky seeds.
	fullEffort effort = 10 * trialEffort
	// turnEffort is charged for each turn, which takes time even in a tiny grid.
	turnEffort effort = 64
)

// A search is one attempt at a puzzle. Words wait in a queue, and each takes a
// free slot or evicts the words in its way, which join the queue again.
type search struct {
	*Generator
	draftGrid
	random *rand.Rand
	spent  effort

	queue []int
	// movePenalty says how often each word has been moved lately. Evicting it again
	// costs more, so the hard words stay put and the easy ones move around them.
	movePenalty []int
	inUse       [len(compass)]int // words on the grid, by direction

	// Scratch space, reused to avoid allocations.
	choices []weightedSlot
	strays  []strayWord
	counted []effort // by word, the value of spent when it was last counted
}

// effortLimit gives the whole limit only to a search that has come within one
// word of success, so that a hopeless one fails quickly. A long list always gets
// a few passes over the grid.
func (s *search) effortLimit(limit effort, leftOut int) effort {
	missing := effort(leftOut)
	return max(limit/(missing*missing*missing), limit/100, s.passEffort())
}

// passEffort is the cost of trying every word in every slot.
func (s *search) passEffort() effort { return effort(len(compass) * len(s.words) * s.size.area()) }

// restartEffort is the effort after which a search starts again on an empty grid.
// Badly placed long words are never evicted, and could block it for ever.
func (s *search) restartEffort() effort { return 200 * s.passEffort() }

func newSearch(g *Generator, size Size, random *rand.Rand) *search {
	s := &search{Generator: g, random: random, counted: make([]effort, len(g.words))}
	s.size = size
	s.restart()
	return s
}

func (s *search) restart() {
	s.draftGrid, s.inUse = newDraftGrid(s.size, s.words), [len(compass)]int{}
	s.queue, s.movePenalty = s.random.Perm(len(s.words)), make([]int, len(s.words))
	// Long words go first, while there is room for them.
	slices.SortStableFunc(s.queue, func(a, b int) int { return cmp.Compare(len(s.words[b]), len(s.words[a])) })
}

func (s *search) evict(word int) {
	s.erase(word)
	s.inUse[s.slots[word].direction]--
	s.queue = append(s.queue, word)
}

// evictStrays evicts a word from each stray that hidden words form among
// themselves, which no filler could remove. It reports whether there were none.
func (s *search) evictStrays() bool {
	for _, stray := range s.findStrays() {
		s.evictFrom(stray.square(s.random.IntN(stray.length)))
	}
	return len(s.strays) == 0
}

func (s *search) evictFrom(square int) {
	if words := s.owners[square].list(); len(words) > 0 {
		s.evict(int(words[s.random.IntN(len(words))]))
	}
}

func (s *search) findStrays() []strayWord {
	s.spent += effort(len(compass) * s.size.area())
	s.strays = s.appendStrays(s.strays[:0], &s.patterns)
	return s.strays
}

func (s *search) puzzle() Puzzle {
	puzzle := Puzzle{Grid: make([]string, 0, s.size.Rows), Words: make([]Answer, len(s.slots))}
	row := make([]rune, 0, s.size.Columns)
	for square := range s.squares() {
		if row = append(row, s.runes[s.letters[square]]); len(row) == s.size.Columns {
			puzzle.Grid = append(puzzle.Grid, string(row))
			row = row[:0]
		}
	}
	for i, word := range s.spec.Words {
		puzzle.Words[i] = Answer{word, s.position(i)}
	}
	return puzzle
}

// Costs that steer a crowded search, tuned on grids with more letters than
// squares. Seeds depend on them, so changing one needs a new engine version.
const (
	// squareCost is paid for each letter that crosses nothing.
	squareCost = 16
	// Evicting a word costs evictionCost, letterCost for each of its letters,
	// and its movePenalty.
	evictionCost = 20
	letterCost   = 2
	// A word's movePenalty grows each time it is placed, and is halved now and then.
	penaltyStep     = 2
	penaltyHalfLife = 50 // turns
	// jitter is the range of a random cost that breaks cycles.
	jitter = 2
)

// A weightedSlot is a free slot, with the sum of the odds up to and including it.
type weightedSlot struct {
	slot
	cumulativeOdds int
}

// crossingOdds is how much likelier each crossing makes a free slot. Always
// crossing would heap the words in one part of the grid.
const crossingOdds = 16

// place puts a word on the grid, or back in the queue if it has nowhere to go.
func (s *search) place(word, turn int) {
	var at slot
	found := false
	if turn < len(s.slots) {
		at, found = s.freeSlot(word, s.leastUsedDirection())
	}
	if !found {
		at, found = s.cheapestSlot(word)
	}
	if (turn+1)%penaltyHalfLife == 0 {
		for other := range s.movePenalty {
			s.movePenalty[other] /= 2
		}
	}
	if !found {
		s.slots[word] = slot{}
		s.queue = append(s.queue, word)
		return
	}
	s.movePenalty[word] += penaltyStep
	for i, letter := range s.words[word] {
		square := at.start + i*s.steps[at.direction]
		for s.letters[square] != letter && s.letters[square] != blank {
			s.evict(int(s.owners[square].words[0]))
		}
	}
	s.write(word, at)
	s.inUse[at.direction]++
}

func (s *search) leastUsedDirection() Direction {
	directions := s.spec.Directions
	best, ties := directions[0], 1
	for _, direction := range directions[1:] {
		switch {
		case s.inUse[direction] < s.inUse[best]:
			best, ties = direction, 1
		case s.inUse[direction] == s.inUse[best]:
			if ties++; s.random.IntN(ties) == 0 {
				best = direction
			}
		}
	}
	return best
}

// freeSlot draws a slot in one direction that evicts nothing.
func (s *search) freeSlot(word int, direction Direction) (slot, bool) {
	letters, squares, step := s.words[word], s.letters, s.steps[direction]
	corner, columns, rows := s.starts(len(letters), direction)
	s.spent += effort(columns * rows)
	s.choices = s.choices[:0]
	total := 0
	for row := range rows {
	slots:
		for column := range columns {
			at := slot{corner + row*s.stride + column, direction}
			crossings := 0
			for i, letter := range letters {
				switch squares[at.start+i*step] {
				case blank:
				case letter:
					crossings++
				default:
					continue slots
				}
			}
			if crossings == 0 || !s.isAmbiguous(word, at) {
				total += 1 + crossingOdds*crossings
				s.choices = append(s.choices, weightedSlot{at, total})
			}
		}
	}
	if total == 0 {
		return slot{}, false
	}
	draw := s.random.IntN(total)
	return s.choices[slices.IndexFunc(s.choices, func(c weightedSlot) bool { return c.cumulativeOdds > draw })].slot, true
}

// cheapestSlot returns the slot, other than the word's last, that evicts the
// least and crosses the most.
func (s *search) cheapestSlot(word int) (slot, bool) {
	letters := s.words[word]
	best, least, ties := slot{}, math.MaxInt32, 0
	for _, direction := range s.spec.Directions {
		corner, columns, rows := s.starts(len(letters), direction)
		noise := s.random.IntN(jitter)
		for row := range rows {
			for column := range columns {
				at := slot{corner + row*s.stride + column, direction}
				cost := noise + s.cost(letters, at, least-noise)
				if cost > least || at == s.slots[word] || s.isAmbiguous(word, at) {
					continue
				}
				if cost < least {
					least, ties = cost, 0
				}
				if ties++; s.random.IntN(ties) == 0 {
					best = at
				}
			}
		}
	}
	return best, ties > 0
}

// cost returns what a slot costs, or any figure above limit if it costs more.
func (s *search) cost(letters []letterCode, at slot, limit int) int {
	s.spent++
	cost, square, step := 0, at.start, s.steps[at.direction]
	for _, letter := range letters {
		if s.letters[square] != letter {
			cost += squareCost
			for _, other := range s.owners[square].list() {
				if s.counted[other] != s.spent {
					s.counted[other] = s.spent
					cost += evictionCost + letterCost*len(s.words[other]) + s.movePenalty[other]
				}
			}
			if cost > limit {
				break
			}
		}
		square += step
	}
	return cost
}

// isAmbiguous reports whether a slot would make two answers hard to tell apart: by
// sharing two squares, or one square if either word is inside the other.
func (s *search) isAmbiguous(word int, at slot) bool {
	letters, step := s.words[word], s.steps[at.direction]
	for i, letter := range letters {
		square := at.start + i*step
		if s.letters[square] != letter {
			continue
		}
		if i > 0 && s.letters[square-step] == letters[i-1] && s.oneWordHolds(square-step, square) {
			return true
		}
		for _, other := range s.owners[square].list() {
			if slices.Contains(s.nested[word], other) {
				return true
			}
		}
	}
	return false
}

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
	var free []int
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
	for _, square := range free {
		s.letters[square] = blank
	}
	s.evict(s.random.IntN(len(s.slots)))
	return false
}

func (s *search) fillSquare(square int) {
	s.letters[square] = s.filler.letters[s.random.IntN(len(s.filler.letters))]
}

// freeSquareOf returns a random filler square of a stray. After evictStrays,
// every stray has one.
func (s *search) freeSquareOf(a strayWord) int {
	for {
		if square := a.square(s.random.IntN(a.length)); s.owners[square].count == 0 {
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
