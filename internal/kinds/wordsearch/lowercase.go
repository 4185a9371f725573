package wordsearch

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// checkLowercase refuses letters that would look alike, and so could spell a word twice.
func (p parameters) checkLowercase(spec wordsearch.Spec) error {
	if !p.Book.Lowercase {
		return nil
	}
	capitals := map[string]rune{}
	for _, letter := range spec.Letters() {
		shown := p.shownLetters(string(letter))
		if other, taken := capitals[shown]; taken {
			return problem.Errorf("%c and %c are both %s in small letters; choose the list's {lang}, or leave out {lowercase}", other, letter, shown)
		}
		capitals[shown] = letter
	}
	return nil
}

// shownLetters returns a grid's letters as they are printed, one for one.
func (p parameters) shownLetters(letters string) string {
	switch {
	case !p.Book.Lowercase:
		return letters
	case p.Language == "tr":
		return strings.ToLowerSpecial(unicode.TurkishCase, letters)
	}
	return strings.ToLower(letters)
}

// shownText keeps a user's spelling, unless that is all capitals and the grid has none.
func (p parameters) shownText(text string) string {
	if p.Book.Lowercase && !strings.ContainsFunc(text, unicode.IsLower) {
		return cases.Lower(language.Make(string(p.Language))).String(text)
	}
	return text
}

func (p parameters) shownWord(word wordsearch.Word) wordsearch.Word {
	return wordsearch.Word{Text: p.shownText(word.Text), Letters: p.shownLetters(word.Letters), Clue: word.Clue}
}

// show changes a puzzle into what is printed of it.
func (p parameters) show(puzzle wordsearch.Puzzle) {
	if !p.Book.Lowercase {
		return
	}
	for i, row := range puzzle.Grid {
		puzzle.Grid[i] = p.shownLetters(row)
	}
	for i, answer := range puzzle.Words {
		puzzle.Words[i].Word = p.shownWord(answer.Word)
	}
}
