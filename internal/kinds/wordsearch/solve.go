package wordsearch

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

type solveCommand struct {
	Grid string `arg:"" help:"A text file with a line for each row, with or without spaces between letters."`
	List string `arg:"" help:"The words, as text, CSV or .xlsx."`
	JSON bool   `name:"json" help:"Print an array with each word and where it is found."`

	Reading readingFlags `embed:""`
}

func (*solveCommand) Help() string {
	return `It shows the solution, every occurrence of each word, and the words that are absent. Rows and columns count from 1. An absent word is a result, so the exit status is still 0.

Example:

	puzzle solve words examples/grid.txt examples/animals.txt`
}

func (c *solveCommand) Run(ctx context.Context, console cli.Console) error {
	grid, words, err := c.read(ctx)
	if err != nil {
		return problem.BadInput(err)
	}
	results := make([]result, len(words))
	var absent []string
	for i, found := range wordsearch.Solve(grid, words) {
		results[i] = result{words[i], append([]wordsearch.Find{}, found...)} // JSON gets [], never null.
		if len(found) == 0 {
			absent = append(absent, words[i].Text)
		}
	}
	if c.JSON {
		encoder := json.NewEncoder(console.Out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(results)
	}
	var text bytes.Buffer
	writeSolution(&text, grid, results)
	fmt.Fprintf(&text, "\nFound %d of %s.", len(words)-len(absent), phrase.Counted(len(words), "word"))
	if len(absent) > 0 {
		fmt.Fprintf(&text, " Absent: %s.", strings.Join(absent, ", "))
	}
	_, err = fmt.Fprintln(console.Out, text.String())
	return err
}

func (c *solveCommand) read(ctx context.Context) ([]string, []wordsearch.Word, error) {
	reader, err := c.Reading.reader()
	if err != nil {
		return nil, nil, err
	}
	defer logWarnings(ctx, reader.Warnings)
	grid, err := reader.Grid(c.Grid)
	if err != nil {
		return nil, nil, err
	}
	entries, err := reader.Entries(c.List)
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
