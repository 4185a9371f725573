package wordsearch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Check solves a puzzle afresh, and returns an error unless it keeps every
// promise that [Generator.Generate] makes. The puzzle may come from anywhere.
func (g *Generator) Check(puzzle Puzzle) error {
	if err := g.checkGrid(puzzle.Grid); err != nil {
		return err
	}
	hidden, err := g.checkAnswers(puzzle.Words)
	if err != nil {
		return err
	}
	// A find is excused if it lies inside the answer of a word other than its own.
	excused := func(find segment, own int) bool {
		for i, answer := range hidden {
			if i != own && answer.contains(find) {
				return true
			}
		}
		return false
	}

	index := newGridIndex(puzzle.Grid)
	defer index.release()
	for i, word := range g.spec.Words {
		found := false
		for _, find := range index.find(word.Letters) {
			switch own := find.forward() == hidden[i].forward(); {
			case own && excused(find, i):
				return fmt.Errorf("%q has no place of its own", word.Text)
			case own:
				found = find == hidden[i] || isPalindrome([]rune(word.Letters))
			case !excused(find, i):
				return fmt.Errorf("%q occurs again at row %d, column %d, going %v", word.Text, find.Row, find.Column, find.Direction)
			}
		}
		if !found {
			return fmt.Errorf("%q is not where its answer says", word.Text)
		}
	}
	for _, word := range g.blocked {
		for _, find := range index.find(word) {
			if !excused(find, -1) {
				return fmt.Errorf("a blocked word starts at row %d, column %d, going %v", find.Row, find.Column, find.Direction)
			}
		}
	}
	if g.spec.Message != "" && !strings.HasPrefix(puzzle.Unused(), g.spec.Message) {
		return errors.New("the unused letters do not begin with the message")
	}
	return nil
}

func (g *Generator) checkGrid(grid []string) error {
	if len(grid) != g.spec.Size.Rows {
		return fmt.Errorf("the grid has %d rows and should have %d", len(grid), g.spec.Size.Rows)
	}
	for i, row := range grid {
		if columns := utf8.RuneCountInString(row); columns != g.spec.Size.Columns {
			return fmt.Errorf("row %d has %d letters and should have %d", i+1, columns, g.spec.Size.Columns)
		}
		column := 0
		for _, r := range row {
			column++
			switch inside := g.outline.has(i+1, column); {
			case !inside && r != Outside:
				return fmt.Errorf("row %d, column %d has a letter outside the shape", i+1, column)
			case inside && g.codes[r] == blank:
				return fmt.Errorf("row %d has %#U, which is in neither the language nor the list", i+1, r)
			}
		}
	}
	return nil
}

func (g *Generator) checkAnswers(answers []Answer) ([]segment, error) {
	if len(answers) != len(g.spec.Words) {
		return nil, fmt.Errorf("the puzzle has %d words and should have %d", len(answers), len(g.spec.Words))
	}
	hidden := make([]segment, len(answers))
	for i, answer := range answers {
		if answer.Word != g.spec.Words[i] {
			return nil, fmt.Errorf("word %d is %.80q and should be %q", i+1, answer.Text, g.spec.Words[i].Text)
		}
		if !slices.Contains(g.spec.Directions, answer.Direction) {
			return nil, fmt.Errorf("%q runs %v, which is not allowed", answer.Text, answer.Direction)
		}
		hidden[i] = segment{answer.Position, len(g.words[i])}
	}
	return hidden, nil
}
