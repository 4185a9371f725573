package wordsearch

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// A stream says where in a seed's randomness the puzzles of a list come from.
type stream struct {
	purpose string
	place   int
}

// streams gives each list its place in the order. With even placement its words stand
// for that, so that no other list matters but one with the same words.
func (p parameters) streams(specs []wordsearch.Spec) []stream {
	streams, earlier := make([]stream, len(specs)), map[string]int{}
	for i, spec := range specs {
		if streams[i] = (stream{string(kindName), i}); p.Even {
			var letters strings.Builder
			for _, word := range spec.Words {
				letters.WriteString(word.Letters + " ")
			}
			key := engine.Seed(letters.String()).Key("list")
			streams[i] = stream{string(kindName) + string(key[:]), earlier[string(key[:])]}
			earlier[string(key[:])]++
		}
	}
	return streams
}

// A dealer says which words each puzzle of a list has. It deals the list in shuffled
// rounds, so that no word comes again until all have come. A cycle of rounds ends where a
// round and a puzzle end together, and so a puzzle depends only on its own cycle.
type dealer struct {
	list []wordsearch.Word
	each int
	// randomOf returns the stream of a cycle.
	randomOf func(cycle int) *rand.Rand

	cycle  int
	random *rand.Rand
	// dealt holds the cycle so far, as indexes into list.
	dealt []uint16
}

func (p *plan) dealerOf(list int) *dealer {
	from := p.streams[list]
	return &dealer{
		list: p.specs[list].Words, each: p.wordsEach(p.Lists[list]),
		randomOf: func(cycle int) *rand.Rand { return p.seed.Rand(from.purpose+" words", from.place, cycle) },
	}
}

func (d *dealer) dealsAll() bool { return d.each == len(d.list) }

// words returns those of the puzzle at an index, in the list's order.
func (d *dealer) words(index int) []wordsearch.Word {
	if d.dealsAll() {
		return d.list
	}
	divisor := len(d.list)
	for rest := d.each; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	cycle, first := index/(len(d.list)/divisor), index%(len(d.list)/divisor)*d.each
	if d.random == nil || cycle != d.cycle {
		d.cycle, d.random, d.dealt = cycle, d.randomOf(cycle), d.dealt[:0]
	}
	for len(d.dealt) < first+d.each {
		d.dealRound()
	}
	words := make([]wordsearch.Word, d.each)
	for i, word := range slices.Sorted(slices.Values(d.dealt[first:][:d.each])) {
		words[i] = d.list[word]
	}
	return words
}

// dealRound first completes the puzzle that the last round began, with words that it lacks.
func (d *dealer) dealRound() {
	begun := d.dealt[len(d.dealt)-len(d.dealt)%d.each:]
	var later []uint16
	for _, word := range d.random.Perm(len(d.list)) {
		if len(d.dealt)%d.each != 0 && !slices.Contains(begun, uint16(word)) {
			d.dealt = append(d.dealt, uint16(word))
		} else {
			later = append(later, uint16(word))
		}
	}
	d.dealt = append(d.dealt, later...)
}
