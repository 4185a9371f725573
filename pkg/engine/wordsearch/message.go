package wordsearch

import (
	"context"
	"slices"
)

const (
	// exactEffort is spent on leaving no square beyond the message, before any is allowed.
	exactEffort effort = 8_000_000
	// exactTrialEffort is the limit of a trial for [Generator.exactSize].
	exactTrialEffort effort = 24_000_000
	// exactShare keeps a trial's attempts at an exact fill to that part of its limit, so
	// a size that passes has a margin for unlucky seeds.
	exactShare = 16
	// smallestExactSide keeps a short list from a grid that has too few fillings for a class.
	smallestExactSide = 6
)

// A messageAim steers a search towards the unused squares that its message needs.
// Without a message it stays zero.
type messageAim struct {
	// hopeless says that not even the longest word has room beside the message.
	hopeless bool
	// exactUntil is the effort up to which only an exact fill will do.
	exactUntil effort
	// spread says that the words last left too many squares, and should cross less.
	spread bool
	// cross is a square that the next word must run through, or 0.
	cross int
	// lastSquare is that of the message's last letter, once it is written.
	lastSquare int
}

func (s *search) firstAim() (aim messageAim) {
	if len(s.message) == 0 {
		return aim
	}
	forWords := s.outline.room() - len(s.message)
	if forWords <= s.letterCount() {
		aim.exactUntil = min(exactEffort, s.limit/exactShare)
	}
	aim.hopeless = len(s.longerThan(forWords)) > 0
	return aim
}

// suitsMessage reports whether the words leave the squares that the message wants.
// If not, it evicts one, to come back with more crossings or fewer.
func (s *search) suitsMessage() bool {
	if len(s.message) == 0 {
		return true
	}
	s.spent += effort(s.size.area())
	over := -len(s.message)
	for square := range s.squares() {
		if s.letters[square] == blank {
			over++
		}
	}
	if over == 0 || over > 0 && s.spent >= s.aim.exactUntil {
		return true
	}
	s.aim.spread = over > 0
	s.evictAny()
	return false
}

// writeMessage fills the first unused squares. If that spells a listed or blocked
// word, it erases the message again, and evicts a word to run through that one.
func (s *search) writeMessage() bool {
	if len(s.message) == 0 {
		return true
	}
	rest := s.message
	for square := range s.squares() {
		if len(rest) > 0 && s.letters[square] == blank {
			s.letters[square], rest, s.aim.lastSquare = rest[0], rest[1:], square
		}
	}
	strays := s.findStrays()
	if len(strays) == 0 {
		return true
	}
	s.eraseUnused()
	s.evictAny()
	s.aim.cross = strays[0].square(s.random.IntN(strays[0].length))
	return false
}

// slotsAcrossMessage returns the slots that run through the square which writeMessage
// has chosen, and forgets that square.
func (s *search) slotsAcrossMessage(length int) []region {
	s.regions = s.regions[:0]
	row := (s.aim.cross - 1) / s.stride
	for _, direction := range s.spec.Directions {
		for letter := range length {
			first := Position{row, s.aim.cross - row*s.stride, direction}.Advance(-letter)
			if last := first.Advance(length - 1); s.outline.has(first.Row, first.Column) && s.outline.has(last.Row, last.Column) {
				s.regions = append(s.regions, region{direction, first.Row*s.stride + first.Column, 1, 1})
			}
		}
	}
	s.aim.cross = 0
	return s.regions
}

// exactSize returns a size in which the trials leave no square beyond the message,
// or zero if it finds none.
func (g *Generator) exactSize(ctx context.Context) (Size, error) {
sizes:
	for _, size := range g.tightSizes() {
		for trial := range trials {
			puzzle, leftOut, err := g.search(ctx, size, trialSeed.Rand("wordsearch size", trial), exactTrialEffort)
			if err != nil {
				return Size{}, err
			}
			if len(leftOut) > 0 || puzzle.Unused() != g.spec.Message {
				continue sizes
			}
		}
		return size, nil
	}
	return Size{}, nil
}

// tightSizes returns the grids, nearly square or else in the shape's proportions, that
// the words and the message might fill exactly. Those that need the likeliest number of
// crossings come first.
func (g *Generator) tightSizes() (sizes []Size) {
	if len(g.message) == 0 {
		return nil
	}
	letters, shape := g.letterCount(), g.spec.Shape
	crossings := func(size Size) int { return letters + len(g.message) - shape.outline(size).room() }
	for side := smallestExactSide; side <= MaxSide && crossings(shape.sized(side-1)) >= 0; side++ {
		candidates := []Size{{side, side}, {side, side - 1}, {side + 1, side - 1}}
		if shape != nil {
			candidates = []Size{shape.sized(side)}
		}
		for _, size := range candidates {
			if n := crossings(size); n >= 0 && n <= letters/4 && size.validate() == nil && (shape == nil || side >= smallestShapedSide) {
				sizes = append(sizes, size)
			}
		}
	}
	distance := func(size Size) int { return max(crossings(size)-letters/10, letters/10-crossings(size)) }
	slices.SortStableFunc(sizes, func(a, b Size) int { return distance(a) - distance(b) })
	return sizes
}
