package wordsearch_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

const (
	champions = "Steinitz,Lasker,Capablanca,Alekhine,Euwe,Botvinnik,Smyslov,Tal,Petrosian,Spassky," +
		"Fischer,Karpov,Kasparov,Kramnik,Anand,Carlsen,Ding,Gukesh,Topalov,Ponomariov"
	animals = "cat,dog,ant,bee,owl,pig,cow,hen,fox,rat"
)

// specOf describes a square grid, or no size if side is 0.
func specOf(t testing.TB, language wordsearch.Language, side int, list string) wordsearch.Spec {
	t.Helper()
	spec := wordsearch.Spec{Language: language, Size: wordsearch.Size{Columns: side, Rows: side}}
	for text := range strings.SplitSeq(list, ",") {
		word, err := language.Word(text)
		if err != nil {
			t.Fatal(err)
		}
		spec.Words = append(spec.Words, word)
	}
	return spec
}

func generatorOf(t testing.TB, spec wordsearch.Spec) *wordsearch.Generator {
	t.Helper()
	generator, err := wordsearch.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return generator
}

// generate makes puzzles, each of which passes Check and the brute-force check.
func generate(t testing.TB, spec wordsearch.Spec, count int) []wordsearch.Puzzle {
	t.Helper()
	generator := generatorOf(t, spec)
	blocked := append(spec.Language.Offensive(), spec.Blocked...)
	puzzles := make([]wordsearch.Puzzle, count)
	for i := range puzzles {
		puzzle, err := generator.Generate(t.Context(), engine.Seed("test").Rand("wordsearch", i))
		if err == nil {
			err = generator.Check(puzzle)
		}
		if err != nil {
			t.Fatalf("puzzle %d: %v", i, err)
		}
		if fault := bruteForce(puzzle, blocked); fault != "" || len(puzzle.Words) != len(spec.Words) {
			t.Fatalf("puzzle %d has %d words: %s\n%s", i, len(puzzle.Words), fault, strings.Join(puzzle.Grid, "\n"))
		}
		puzzles[i] = puzzle
	}
	return puzzles
}

func runs(quick, long int) int {
	if testutil.Long() {
		return long
	}
	return quick
}

type square struct{ row, column int }

var steps = map[string]square{
	"N": {-1, 0}, "NE": {-1, 1}, "E": {0, 1}, "SE": {1, 1}, "S": {1, 0}, "SW": {1, -1}, "W": {0, -1}, "NW": {-1, -1},
}

// readings is the slow, obvious twin of the solver: it yields every run of
// squares in the grid, with what it spells.
func readings(grid []string, yield func(text []rune, squares []square, direction string)) {
	rows := make([][]rune, len(grid))
	for i, row := range grid {
		rows[i] = []rune(row)
	}
	var text []rune
	var squares []square
	for direction, step := range steps {
		for row := range rows {
			for column := range rows[row] {
				text, squares = text[:0], squares[:0]
				for r, c := row, column; r >= 0 && r < len(rows) && c >= 0 && c < len(rows[r]); r, c = r+step.row, c+step.column {
					text, squares = append(text, rows[r][c]), append(squares, square{r + 1, c + 1})
					yield(text, squares, direction)
				}
			}
		}
	}
}

// bruteForce returns what is wrong with a puzzle, or "".
func bruteForce(puzzle wordsearch.Puzzle, blocked []string) (fault string) {
	watched, longest := map[string]bool{}, 0
	for _, word := range blocked {
		watched[word], longest = true, max(longest, len(word))
	}
	answers := make([][]square, len(puzzle.Words))
	for i, word := range puzzle.Words {
		watched[word.Letters], longest = true, max(longest, len(word.Letters))
		step := steps[word.Direction.String()]
		for n := range len([]rune(word.Letters)) {
			answers[i] = append(answers[i], square{word.Row + n*step.row, word.Column + n*step.column})
		}
	}
	found := make([]bool, len(answers))
	readings(puzzle.Grid, func(text []rune, squares []square, _ string) {
		if len(text) > longest || !watched[string(text)] {
			return
		}
		var holders []int
		for i, answer := range answers {
			if slices.Contains(answer, squares[0]) && slices.Contains(answer, squares[len(squares)-1]) {
				holders = append(holders, i)
			}
		}
		if len(holders) == 0 {
			fault = "a stray " + string(text)
		} else if own := holders[0]; len(holders) == 1 && puzzle.Words[own].Letters == string(text) && slices.Equal(answers[own], squares) {
			found[own] = true
		}
	})
	if i := slices.Index(found, false); i >= 0 {
		return puzzle.Words[i].Letters + " has no place of its own"
	}
	return fault
}
