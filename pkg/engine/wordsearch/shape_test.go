package wordsearch_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

var ring = wordsearch.Shape{".###.", "#####", "##.##", "#####", ".###."}

func TestAShapeKeepsItsProportions(t *testing.T) {
	corner := wordsearch.Shape{"#.", "##"}
	for size, want := range map[wordsearch.Size]string{
		{Columns: 2, Rows: 2}: "#. ##",
		{Columns: 4, Rows: 4}: "##.. ##.. #### ####",
		{Columns: 4, Rows: 2}: ".#.. .##.",
		{Columns: 1, Rows: 1}: "#",
	} {
		if got := corner.At(size); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("at %v it is %q, want %s", size, got, want)
		}
	}
}

func TestCheckRejectsAFaultyShapeOrMessage(t *testing.T) {
	spec := specOf(t, wordsearch.English, 10, animals)
	spec.Shape, spec.Message = ring, "WELLDONE"
	// put returns the puzzle with another letter in the first square of row 1 that suits.
	put := func(letter byte, suits func(byte) bool) wordsearch.Puzzle {
		puzzle := generate(t, spec, 1)[0]
		row := []byte(puzzle.Grid[0])
		row[slices.IndexFunc(row, suits)] = letter
		puzzle.Grid[0] = string(row)
		return puzzle
	}
	isOutside := func(square byte) bool { return square == wordsearch.Outside }
	for name, puzzle := range map[string]wordsearch.Puzzle{
		"a letter outside":  put('Q', isOutside),
		"a hole inside":     put(wordsearch.Outside, func(square byte) bool { return !isOutside(square) }),
		"a changed message": put('Q', func(square byte) bool { return square == 'W' }),
	} {
		if generatorOf(t, spec).Check(puzzle) == nil {
			t.Errorf("%s passes:\n%s", name, strings.Join(puzzle.Grid, "\n"))
		}
	}
}
