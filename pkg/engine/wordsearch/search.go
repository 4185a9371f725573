package wordsearch

import (
	"cmp"
	"context"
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
	outline      outline
	random       *rand.Rand
	spent, limit effort

	queue []int
	// movePenalty says how often each word has been moved lately. Evicting it again
	// costs more, so the hard words stay put and the easy ones move around them.
	movePenalty []int
	inUse       [len(compass)]int // words on the grid, by direction
	// lanes holds each word's, under [Even].
	lanes []lane
	// laneEffort is the part of spent that went on lanes. It counts against no limit,
	// so that a grid holds as much as it does without them.
	laneEffort effort
	aim        messageAim

	// Scratch space, reused to avoid allocations.
	regions []region
	choices []weightedSlot
	strays  []strayWord
	counted []effort // by word, the value of spent when it was last counted
}

func (s *search) charged() effort { return s.spent - s.laneEffort }

// effortLimit gives the whole limit only to a search that has come within one
// word of success, so that a hopeless one fails quickly. A long list always gets
// a few passes over the grid.
func (s *search) effortLimit(leftOut int) effort {
	missing := effort(leftOut)
	return max(s.limit/(missing*missing*missing), s.limit/100, s.passEffort())
}

// passEffort is the cost of trying every word in every slot.
func (s *search) passEffort() effort { return effort(len(compass) * len(s.words) * s.size.area()) }

// restartEffort is the effort after which a search starts again on an empty grid.
// Badly placed long words are never evicted, and could block it for ever.
func (s *search) restartEffort() effort { return 200 * s.passEffort() }

func newSearch(g *Generator, o outline, random *rand.Rand, limit effort) *search {
	s := &search{Generator: g, outline: o, random: random, limit: limit, counted: make([]effort, len(g.words))}
	s.choices = make([]weightedSlot, 0, o.area())
	if s.aim = s.firstAim(); s.aim.hopeless {
		s.limit = 0
	}
	s.restart()
	return s
}

// run returns a puzzle, or the words that its best attempt left out.
func (s *search) run(ctx context.Context) (Puzzle, []int, error) {
	leftOut := slices.Clone(s.queue)
	restart := s.restartEffort()
	for turn := 0; s.charged() < s.effortLimit(len(leftOut)); turn++ {
		if s.charged() >= restart {
			restart, turn = s.charged()+s.restartEffort(), 0
			s.restart()
		}
		if ctx.Err() != nil {
			return Puzzle{}, nil, ctx.Err()
		}
		s.spent += turnEffort
		word := s.queue[0]
		s.queue = s.queue[1:]
		s.place(word, turn)
		if len(s.queue) == 0 && s.suitsMessage() && s.evictStrays() && s.writeMessage() && s.fill() {
			return s.puzzle(), nil, nil
		}
		if len(s.queue) < len(leftOut) {
			leftOut = append(leftOut[:0], s.queue...)
		}
	}
	slices.Sort(leftOut)
	return Puzzle{}, leftOut, nil
}

func (s *search) restart() {
	s.draftGrid, s.inUse = newDraftGrid(s.outline, s.outside, s.words), [len(compass)]int{}
	s.queue, s.movePenalty = s.random.Perm(len(s.words)), make([]int, len(s.words))
	// Long words go first, while there is room for them.
	slices.SortStableFunc(s.queue, func(a, b int) int { return cmp.Compare(len(s.words[b]), len(s.words[a])) })
	// An exact fill is too tight for lanes.
	if s.spec.Placement == Even && s.aim.exactUntil == 0 {
		s.drawLanes()
	}
}

func (s *search) evict(word int) {
	s.erase(word)
	s.inUse[s.slots[word].direction]--
	s.queue = append(s.queue, word)
}

func (s *search) evictAny() { s.evict(s.random.IntN(len(s.slots))) }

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
