package wordsearch

import (
	"math"
	"math/bits"
	"slices"
)

// Costs that steer a crowded search, tuned on grids with more letters than
// squares. Seeds depend on them, so changing one needs a new engine version.
const (
	// squareCost is paid for each letter that crosses nothing.
	squareCost = 16
	// spreadCost is paid instead for each crossing, while a message leaves squares over.
	spreadCost = 8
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
	at, found := s.chooseSlot(word, turn)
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

func (s *search) chooseSlot(word, turn int) (slot, bool) {
	length := len(s.words[word])
	if s.aim.cross != 0 {
		return s.cheapestSlot(word, s.slotsAcrossMessage(length))
	}
	if s.keepsLane(word) {
		return s.slotInLane(word)
	}
	if turn < len(s.slots) {
		if at, found := s.freeSlot(word, s.starts(length, s.leastUsedDirection())); found {
			return at, true
		}
	}
	s.regions = s.regions[:0]
	for _, direction := range s.spec.Directions {
		s.regions = append(s.regions, s.starts(length, direction))
	}
	return s.cheapestSlot(word, s.regions)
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

// freeSlot draws a slot that evicts nothing.
func (s *search) freeSlot(word int, in region) (slot, bool) {
	s.spent += effort(in.columns * in.rows)
	s.choices = s.choices[:0]
	total := 0
	for row := range in.rows {
		for column := 0; column < in.columns; column += slotsAtOnce {
			first := in.corner + row*s.stride + column
			free, crossings := s.compare(s.words[word], first, s.steps[in.direction])
			for ; free != 0; free &= free - 1 {
				i := bits.TrailingZeros64(free) / 8
				if column+i >= in.columns {
					break
				}
				at, crossed := slot{first + i, in.direction}, int(byte(crossings>>(8*i)))
				if crossed == 0 || !s.isAmbiguous(word, at) {
					total += 1 + crossingOdds*crossed
					s.choices = append(s.choices, weightedSlot{at, total})
				}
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
func (s *search) cheapestSlot(word int, regions []region) (slot, bool) {
	letters := s.words[word]
	best, least, ties := slot{}, math.MaxInt32-1, 0
	for _, in := range regions {
		noise := s.random.IntN(jitter)
		for row := range in.rows {
			for column := range in.columns {
				at := slot{in.corner + row*s.stride + column, in.direction}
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
	newSquare, sharedSquare := squareCost, 0
	if s.aim.spread {
		newSquare, sharedSquare = 0, spreadCost
	}
	for _, letter := range letters {
		switch held := s.letters[square]; {
		case held == letter:
			cost += sharedSquare
		case held != blank && held == s.outside:
			return limit + 1
		default:
			cost += newSquare
			for _, other := range s.owners[square].list() {
				if s.counted[other] != s.spent {
					s.counted[other] = s.spent
					cost += evictionCost + letterCost*len(s.words[other]) + s.movePenalty[other]
				}
			}
			if cost > limit {
				return cost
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
