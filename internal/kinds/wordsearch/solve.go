package wordsearch

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// Solve finds the words of a list in anyone's grid. Any error is the user's to mend.
func Solve(files fs.FS, gridPath, listPath string, reading ReadingOptions) (Solution, problem.Warnings, error) {
	reader, err := reading.reader(files)
	if err != nil {
		return Solution{}, nil, err
	}
	grid, words, err := readGridAndWords(reader, gridPath, listPath)
	if err != nil {
		return Solution{}, *reader.Warnings, err
	}
	solution := Solution{Grid: grid, Results: make([]Result, len(words))}
	for i, found := range wordsearch.Solve(grid, words) {
		solution.Results[i] = Result{words[i], append([]wordsearch.Find{}, found...)} // JSON gets [], never null.
	}
	return solution, *reader.Warnings, nil
}

func readGridAndWords(reader wordlist.Reader, gridPath, listPath string) ([]string, []wordsearch.Word, error) {
	grid, err := reader.Grid(gridPath)
	if err != nil {
		return nil, nil, err
	}
	entries, err := reader.Entries(listPath)
	if err != nil {
		return nil, nil, err
	}
	s := gridSpeller{language: reader.Language, squares: map[rune]rune{}}
	for i, row := range grid {
		grid[i] = strings.Map(s.square, row)
	}
	list, err := spellList(reader, wordlist.List{Entries: entries}, s.word)
	return grid, list.words, err
}

// A gridSpeller spells words to match a grid that somebody else made.
type gridSpeller struct {
	language wordsearch.Language
	squares  map[rune]rune
	// whole holds, in lower case, the letters that have a square in this grid
	// although the language spells them with two, such as ß and œ.
	whole []rune
}

// square returns a grid's letter in capitals. What is no letter stays as it is.
func (s *gridSpeller) square(letter rune) rune {
	if known, ok := s.squares[letter]; ok {
		return known
	}
	lower := unicode.ToLower(letter)
	expanded, _ := s.language.Spell(string(lower))
	spelled, _ := s.language.Spell(string(letter))
	switch {
	case utf8.RuneCountInString(expanded) > 1:
		s.whole, s.squares[letter] = append(s.whole, lower), lower
	case utf8.RuneCountInString(spelled) == 1:
		s.squares[letter], _ = utf8.DecodeRuneInString(spelled)
	default:
		s.squares[letter] = letter
	}
	return s.squares[letter]
}

func (s *gridSpeller) word(text string) (wordsearch.Word, error) {
	letters, err := s.language.Spell(text)
	if err != nil {
		return wordsearch.Word{}, err
	}
	if letters == "" {
		return wordsearch.Word{}, fmt.Errorf("%.80q has no letters; remove it", text)
	}
	if len(s.whole) > 0 {
		letters = ""
		for _, letter := range text {
			part, _ := s.language.Spell(string(letter)) // The whole text passed.
			if lower := unicode.ToLower(letter); slices.Contains(s.whole, lower) {
				part = string(lower)
			}
			letters += part
		}
	}
	return wordsearch.Word{Text: text, Letters: letters}, nil
}
