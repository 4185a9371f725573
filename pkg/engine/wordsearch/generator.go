package wordsearch

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A letterCode stands for a letter while a puzzle is being made.
type letterCode uint8

// blank is the code of an empty square, and of the squares around the grid.
const blank letterCode = 0

// A Generator makes and checks the puzzles of one spec. It is safe for
// concurrent use.
type Generator struct {
	spec Spec
	// blocked leaves out the words that need a letter which no grid can hold.
	blocked []string
	runes   []rune // by code
	codes   map[rune]letterCode
	words   [][]letterCode
	// nested lists, for each word, those that contain it or that it contains.
	nested   [][]uint16
	filler   filler
	patterns trie
}

// New prepares a generator. It does not try whether the words fit; [Fit] does.
func New(spec Spec) (*Generator, error) {
	spec.Words = slices.Clone(spec.Words)
	spec.Directions = slices.Compact(slices.Sorted(slices.Values(spec.Directions)))
	if len(spec.Directions) == 0 {
		spec.Directions = allDirections()
	}
	if spec.Language == "" {
		spec.Language = English
	}
	if err := spec.Validate(); err != nil {
		return nil, err
	}

	g := &Generator{spec: spec, runes: []rune{blank: 0}, codes: map[rune]letterCode{}}
	weights := fillerWeights(spec)
	if len(weights) > math.MaxUint8 {
		return nil, fmt.Errorf("the list and its language have %d different letters and the limit is %d; split the list", len(weights), math.MaxUint8)
	}
	for _, w := range weights {
		g.codes[w.letter] = letterCode(len(g.runes))
		g.runes = append(g.runes, w.letter)
	}
	g.filler = newFiller(weights, g.codes)

	g.nested = findNested(spec.Words)
	g.patterns = newTrie(len(g.runes))
	for _, word := range spec.Words {
		codes, _ := g.encode(word.Letters)
		g.words = append(g.words, codes)
		g.patterns.add(codes)
	}
	for _, word := range slices.Concat(spec.Language.Offensive(), spec.Blocked) {
		if codes, possible := g.encode(word); possible {
			g.blocked = append(g.blocked, word)
			g.patterns.add(codes)
		}
	}
	return g, nil
}

func (g *Generator) encode(word string) (codes []letterCode, possible bool) {
	for _, r := range word {
		letter, known := g.codes[r]
		if !known {
			return nil, false
		}
		codes = append(codes, letter)
	}
	return codes, true
}

func findNested(words []Word) [][]uint16 {
	nested := make([][]uint16, len(words))
	for i, inner := range words {
		letters := []rune(inner.Letters)
		slices.Reverse(letters)
		backwards := string(letters)
		for j, outer := range words {
			if i != j && (strings.Contains(outer.Letters, inner.Letters) || strings.Contains(outer.Letters, backwards)) {
				nested[i], nested[j] = append(nested[i], uint16(j)), append(nested[j], uint16(i))
			}
		}
	}
	return nested
}

// Generate makes a puzzle, which depends on the spec and the random stream
// alone. If the words will not go in after a fixed number of steps, the error
// is a [*FitError].
func (g *Generator) Generate(ctx context.Context, random *rand.Rand) (Puzzle, error) {
	puzzle, leftOut, err := g.search(ctx, g.spec.Size, random, fullEffort)
	if len(leftOut) > 0 {
		return Puzzle{}, g.fitError(ctx, leftOut)
	}
	return puzzle, err
}

// search returns a puzzle, or the words that its best attempt left out.
func (g *Generator) search(ctx context.Context, size Size, random *rand.Rand, limit effort) (Puzzle, []int, error) {
	if tooLong := g.tooLong(size); len(tooLong) > 0 {
		return Puzzle{}, tooLong, nil
	}
	s := newSearch(g, size, random)
	leftOut := slices.Clone(s.queue)
	restart := s.restartEffort()
	for turn := 0; s.spent < s.effortLimit(limit, len(leftOut)); turn++ {
		if s.spent >= restart {
			restart, turn = s.spent+s.restartEffort(), 0
			s.restart()
		}
		if ctx.Err() != nil {
			return Puzzle{}, nil, ctx.Err()
		}
		s.spent += turnEffort
		word := s.queue[0]
		s.queue = s.queue[1:]
		s.place(word, turn)
		if len(s.queue) == 0 && s.evictStrays() && s.fill() {
			return s.puzzle(), nil, nil
		}
		if len(s.queue) < len(leftOut) {
			leftOut = append(leftOut[:0], s.queue...)
		}
	}
	slices.Sort(leftOut)
	return Puzzle{}, leftOut, nil
}

func (g *Generator) tooLong(size Size) []int {
	var words []int
	for word, letters := range g.words {
		if !size.holds(len(letters), g.spec.Directions) {
			words = append(words, word)
		}
	}
	return words
}

func (g *Generator) fitError(ctx context.Context, leftOut []int) error {
	size := g.spec.Size
	failure := &FitError{Size: size, TooLong: len(g.tooLong(size)) > 0}
	if larger := size.grown(); larger != size {
		var err error
		if failure.Enough, err = g.growFrom(ctx, larger); err != nil {
			return err
		}
	}
	for _, word := range leftOut {
		failure.LeftOut = append(failure.LeftOut, g.spec.Words[word])
	}
	return failure
}

// growFrom returns the first size, from the given one up, in which several trials
// in a row succeed within easyEffort, or zero if there is none.
func (g *Generator) growFrom(ctx context.Context, size Size) (Size, error) {
	const trials = 3
	largest := Size{MaxSide, MaxSide}
	for letters := g.letterCount(); size.area() < letters && size != largest; {
		size = size.grown()
	}
	for trial := 0; trial < trials; trial++ {
		_, leftOut, err := g.search(ctx, size, trialSeed.Rand("wordsearch size", trial), easyEffort)
		switch {
		case err != nil:
			return Size{}, err
		case len(leftOut) == 0:
		case size == largest:
			return Size{}, nil
		default:
			size, trial = size.grown(), -1
		}
	}
	return size, nil
}

// initialSide leaves about two squares in five to the filler, and the
// longest word a little room to move.
func (g *Generator) initialSide() int {
	const smallest = 8
	side := smallest
	for _, word := range g.words {
		side = max(side, len(word)+1)
	}
	for letters := g.letterCount(); side*side*5 < letters*8; {
		side++
	}
	return min(side, MaxSide)
}

func (g *Generator) letterCount() int {
	letters := 0
	for _, word := range g.words {
		letters += len(word)
	}
	return letters
}
