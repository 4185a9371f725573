package wordsearch

import (
	"slices"
	"unicode"
)

// A filler draws the letters of squares that no word uses.
type filler struct {
	// letters holds each letter as many times as its weight.
	letters []letterCode
	decoys  []letterCode
}

func newFiller(weights []letterWeight, codes map[rune]letterCode) filler {
	var f filler
	for _, s := range weights {
		f.letters = append(f.letters, slices.Repeat([]letterCode{codes[s.letter]}, s.weight)...)
		if s.decoy {
			f.decoys = append(f.decoys, codes[s.letter])
		}
	}
	return f
}

// A letterWeight is how often a letter fills a square, in about parts per
// thousand.
type letterWeight struct {
	letter rune
	weight int
	// decoy marks a rare or accented letter, which would give its word away unless
	// the filler used it too.
	decoy bool
}

// decoyWeight is the least weight of a decoy.
const decoyWeight = 15

// fillerWeights returns every letter that a grid may hold.
func fillerWeights(spec Spec) []letterWeight {
	used := countLetters(append(slices.Clip(spec.Words), Word{Letters: spec.Message}))
	weights := baseWeights(spec, used)
	for _, use := range used {
		i := slices.IndexFunc(weights, func(s letterWeight) bool { return s.letter == use.letter })
		switch {
		case i < 0:
			weights = append(weights, letterWeight{use.letter, decoyWeight, true})
		case use.letter > unicode.MaxASCII && (weights[i].weight <= decoyWeight || unicode.Is(unicode.Latin, use.letter)):
			weights[i] = letterWeight{use.letter, max(weights[i].weight, decoyWeight), true}
		}
	}
	return weights
}

// countLetters counts the list's letters, in the order in which they first occur.
func countLetters(words []Word) []letterWeight {
	var used []letterWeight
	index := map[rune]int{}
	for _, word := range words {
		for _, letter := range word.Letters {
			if _, known := index[letter]; !known {
				index[letter], used = len(used), append(used, letterWeight{letter: letter})
			}
			used[index[letter]].weight++
		}
	}
	return used
}

// A scriptAlphabet is the filler for lists in one script.
type scriptAlphabet struct {
	script *unicode.RangeTable
	alphabet
}

// scriptAlphabets fill the grid of a list that is not in its language's script, whose
// words would otherwise stand out.
var scriptAlphabets = []scriptAlphabet{
	{unicode.Latin, alphabets[English]},
	{unicode.Cyrillic, alphabets["ru"]},
	{unicode.Greek, alphabets["el"]},
	{&unicode.RangeTable{R16: []unicode.Range16{{Lo: '0', Hi: '9', Stride: 1}}}, alphabet{"0123456789", slices.Repeat([]int{100}, 10)}},
}

// minOwnLetters is how many different letters a list in some other script needs
// to be its own filler. Fewer would spell its words all over the grid.
const minOwnLetters = 10

func baseWeights(spec Spec, used []letterWeight) []letterWeight {
	chosen, known := alphabets[spec.Language]
	if !known {
		chosen = alphabets[English]
	}
	total, other := 0, 0
	uses := make([]int, len(scriptAlphabets))
	for _, use := range used {
		total += use.weight
		if i := scriptIndex(use.letter); i >= 0 {
			uses[i] += use.weight
		} else {
			other += use.weight
		}
	}
	if 2*other > total && len(used) >= minOwnLetters {
		weights := slices.Clone(used)
		for i := range weights {
			weights[i].weight = max(weights[i].weight*1000/total, decoyWeight+1)
		}
		return weights
	}
	if 2*other > total && spec.OwnScript {
		return scriptWeights(used)
	}
	if most := slices.IndexFunc(uses, func(n int) bool { return 2*n > total }); most >= 0 && most != scriptIndex([]rune(chosen.letters)[0]) {
		chosen = scriptAlphabets[most].alphabet
	}
	var weights []letterWeight
	for i, letter := range []rune(chosen.letters) {
		weights = append(weights, letterWeight{letter: letter, weight: chosen.perMille[i]})
	}
	return weights
}

func scriptIndex(letter rune) int {
	return slices.IndexFunc(scriptAlphabets, func(s scriptAlphabet) bool { return unicode.Is(s.script, letter) })
}
