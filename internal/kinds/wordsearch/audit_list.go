package wordsearch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// A knownList is what the audit holds a list's puzzles to. Without the order's inputs,
// it learns the words and the outline from the puzzles as they come.
type knownList struct {
	words []wordsearch.Word
	// indexes has the place of each word in words, by its letters, and uses how many
	// puzzles have had it.
	indexes map[string]int
	uses    []int
	allUses int
	// outline is a grid with "#" for each letter.
	outline []string
	message string
}

func (l *knownList) learn(spec wordsearch.Spec) {
	l.outline = spec.Shape.At(spec.Size)
	for _, word := range spec.Words {
		l.add(word)
	}
}

func (l *knownList) add(word wordsearch.Word) {
	if l.indexes == nil {
		l.indexes = map[string]int{}
	}
	l.indexes[word.Letters], l.words, l.uses = len(l.words), append(l.words, word), append(l.uses, 0)
}

func (a *auditor) checkOutline(grid []string, list int) error {
	known := &a.lists[list]
	outline := make([]string, len(grid))
	for i, row := range grid {
		if a.Shape == "" && strings.Contains(row, ".") {
			return fmt.Errorf("row %d has a square without a letter", i+1)
		}
		outline[i] = strings.Map(func(square rune) rune {
			if square == '.' {
				return square
			}
			return '#'
		}, row)
		if known.outline != nil && outline[i] != known.outline[i] {
			return fmt.Errorf("row %d is not in the order's shape", i+1)
		}
	}
	known.outline = outline
	return nil
}

func (a *auditor) checkWords(ctx context.Context, answers []storedAnswer, list int) error {
	known, draws := &a.lists[list], a.draws(a.Lists[list])
	for i, answer := range answers {
		index, isKnown := known.indexes[answer.Letters]
		if !isKnown && len(known.words) < a.Lists[list].Words {
			word, err := a.word(answer.Word)
			if err != nil {
				return err
			}
			word.Clue, index, isKnown = answer.Clue, len(known.words), true
			known.add(word)
		}
		switch {
		case !draws && i < len(known.words):
			index = i
		case !isKnown:
			return fmt.Errorf("%.80q is not in its list", answer.Word)
		}
		if err := a.checkWord(i+1, answer, known.words[index]); err != nil {
			return err
		}
		known.uses[index]++
	}
	if err := known.checkUses(answers, a.Lists[list].Words); err != nil && !a.replacedGrids(ctx) {
		return err
	}
	return nil
}

func (a *auditor) checkWord(number int, answer storedAnswer, want wordsearch.Word) error {
	switch {
	case answer.Word != want.Text || answer.Letters != want.Letters:
		return fmt.Errorf("word %d is %.80q, as %.80s, and should be %q, as %s", number, answer.Word, answer.Letters, want.Text, want.Letters)
	case answer.Clue != want.Clue:
		return fmt.Errorf("the clue of %q is %.80q and should be %q", answer.Word, answer.Clue, want.Clue)
	case !slices.ContainsFunc(a.Directions, func(d wordsearch.Direction) bool { return d.String() == answer.Direction }):
		return fmt.Errorf("%q runs %.20s, which the order does not allow", answer.Word, answer.Direction)
	}
	return nil
}

// checkUses returns an error if the latest puzzle has a word again before all have been used.
func (l *knownList) checkUses(latest []storedAnswer, words int) error {
	roundsBefore := l.allUses / words
	l.allUses += len(latest)
	for _, answer := range latest {
		if l.uses[l.indexes[answer.Letters]] > (l.allUses+words-1)/words {
			return fmt.Errorf("%q comes again before all words of its list have been used", answer.Word)
		}
	}
	if rounds := l.allUses / words; rounds > roundsBefore && (len(l.uses) < words || slices.Min(l.uses) < rounds) {
		return errors.New("a word comes again before all words of its list have been used")
	}
	return nil
}

// replacedGrids reports whether the order dropped a repeated grid. The puzzle that took
// its place has words of its own draw.
func (a *auditor) replacedGrids(ctx context.Context) bool {
	if !a.hasReplacedGrids {
		manifest, err := a.order.Manifest(ctx)
		a.hasReplacedGrids = err == nil && manifest.Duplicates > 0
	}
	return a.hasReplacedGrids
}
