package wordsearch

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A letterCode stands for a letter while a puzzle is being made. It is a plain byte,
// so that eight can be read as one number.
type letterCode = byte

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
	message []letterCode
	// outside is the code of the squares beyond the spec's shape, if it has one.
	outside letterCode
	// outline is that of the spec's size, and longestRun what it holds in one line.
	outline    outline
	longestRun int
	// nested lists, for each word, those that contain it or that it contains.
	nested   [][]uint16
	filler   filler
	patterns trie
}

// New prepares a generator. It does not try whether the words fit; [Fit] does.
func New(spec Spec) (*Generator, error) {
	spec.Words, spec.Shape = slices.Clone(spec.Words), slices.Clone(spec.Shape)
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
	mostLetters := math.MaxUint8
	if spec.Shape != nil {
		mostLetters--
	}
	if len(weights) > mostLetters {
		return nil, fmt.Errorf("the list and its language have %d different letters and the limit is %d; split the list", len(weights), mostLetters)
	}
	for _, w := range weights {
		g.codes[w.letter] = letterCode(len(g.runes))
		g.runes = append(g.runes, w.letter)
	}
	if spec.Shape != nil {
		g.outside, g.runes = letterCode(len(g.runes)), append(g.runes, Outside)
	}
	g.filler = newFiller(weights, g.codes)
	g.message, _ = g.encode(spec.Message)
	g.outline = spec.Shape.outline(spec.Size)
	g.longestRun = g.outline.longestRun(spec.Directions)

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
	outline, longestRun := g.outline, g.longestRun
	if size != g.spec.Size {
		outline = g.spec.Shape.outline(size)
		longestRun = outline.longestRun(g.spec.Directions)
	}
	if tooLong := g.longerThan(longestRun); len(tooLong) > 0 {
		return Puzzle{}, tooLong, nil
	}
	return newSearch(g, outline, random, limit).run(ctx)
}

func (g *Generator) longerThan(letters int) []int {
	var words []int
	for word := range g.words {
		if len(g.words[word]) > letters {
			words = append(words, word)
		}
	}
	return words
}

// letterCount counts those of the words.
func (g *Generator) letterCount() int {
	letters := 0
	for _, word := range g.words {
		letters += len(word)
	}
	return letters
}
