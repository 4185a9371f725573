package wordsearch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits of a [Spec].
const (
	// MaxWords is the most words in one puzzle.
	MaxWords = 1000
	// MaxBlocked is the most words that a spec may block.
	MaxBlocked = 20_000
	// maxMessage is the most letters in a message.
	maxMessage = 400
)

// A Spec describes the puzzles to make from one list.
type Spec struct {
	// Words must differ in their letters.
	Words []Word
	Size  Size
	// Directions defaults to all eight.
	Directions []Direction
	// Language defaults to English.
	Language Language
	// Blocked holds words, in grid letters, to keep out of the grid as well as
	// those of [Language.Offensive].
	Blocked []string
	// OwnScript fills the grid of a short list in a script that has no [Language]
	// with letters of that script. Without it, a list of fewer than 10 different
	// letters gets the language's filler.
	OwnScript bool
	Placement Placement
	// Shape, unless nil, leaves the squares outside it without letters.
	Shape Shape
	// Message is in grid letters, as [Language.Spell] gives them. The letters that
	// no word uses, read row by row, begin with it, and are no more than it if the
	// search finds a way.
	Message string
}

// A Placement is a way to choose where words go.
type Placement uint8

const (
	// Dense prefers crossings. The middle fills first, so about half of the straight
	// words end up along the edges.
	Dense Placement = iota
	// Even draws a row or column for each straight word, and moves it from there only
	// as far as a crowded grid demands.
	Even
)

// Validate returns the error that [New] would for a spec that is malformed or
// past a limit, at a small part of the cost.
func (s Spec) Validate() error {
	switch {
	case len(s.Words) == 0:
		return errors.New("the list has no words")
	case len(s.Words) > MaxWords:
		return fmt.Errorf("the list has %d words and a puzzle holds at most %d; split the list", len(s.Words), MaxWords)
	case len(s.Blocked) > MaxBlocked:
		return fmt.Errorf("%d words are blocked and the limit is %d; shorten the blocklist", len(s.Blocked), MaxBlocked)
	case slices.ContainsFunc(s.Directions, func(d Direction) bool { return !d.valid() }):
		return fmt.Errorf("the directions %v are not all points of the compass", s.Directions)
	case s.Placement > Even:
		return fmt.Errorf("there is no placement %d", s.Placement)
	case utf8.RuneCountInString(s.Message) > maxMessage || strings.ContainsRune(s.Message, Outside):
		return fmt.Errorf("the message must be at most %d letters, and nothing else", maxMessage)
	}
	seen := make(map[string]bool, len(s.Words))
	for _, word := range s.Words {
		if !hasWordLength(word.Letters) {
			return fmt.Errorf("%.80q must have 2 to %d letters", word.Text, MaxSide)
		}
		if seen[word.Letters] {
			return fmt.Errorf("%s is in the list twice", word.Letters)
		}
		seen[word.Letters] = true
	}
	for _, word := range s.Blocked {
		if !hasWordLength(word) {
			return fmt.Errorf("the blocked word %.80q must have 2 to %d letters", word, MaxSide)
		}
	}
	if s.Language != "" {
		if err := s.Language.validate(); err != nil {
			return err
		}
	}
	return cmp.Or(s.Shape.validate(), s.Size.validate())
}

func hasWordLength(letters string) bool {
	length := utf8.RuneCountInString(letters)
	return 2 <= length && length <= MaxSide
}

// Letters returns every letter that a grid may hold, so that a caller can see
// whether a font has them.
func (s Spec) Letters() string {
	var letters []rune
	for _, w := range fillerWeights(s) {
		letters = append(letters, w.letter)
	}
	return string(letters)
}
