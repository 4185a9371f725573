package wordsearch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The audit solves puzzles again in its own way, with nothing from the engine's
// search or solver: it writes out every line of the grid, both ways round, and
// looks for the words in those as text.

// A storedPuzzle is a line of a batch's file, as anyone's program would read it.
type storedPuzzle struct {
	Puzzle         int
	Title, Message string
	Grid           []string
	Words          []storedAnswer
}

type storedAnswer struct {
	Word, Letters string
	Clue          string
	Row, Column   int
	Direction     string
}

type square struct{ row, column int }

// A compassPoint is a step from one square to the next.
type compassPoint struct {
	name string
	step square
}

var compass = []compassPoint{
	{"E", square{0, 1}}, {"SE", square{1, 1}}, {"S", square{1, 0}}, {"SW", square{1, -1}},
	{"W", square{0, -1}}, {"NW", square{-1, -1}}, {"N", square{-1, 0}}, {"NE", square{-1, 1}},
}

// square returns where an answer has a letter, counted from 0.
func (a storedAnswer) square(letter int) square {
	step := stepOf(a.Direction)
	return square{a.Row + letter*step.row, a.Column + letter*step.column}
}

func stepOf(direction string) square {
	return compass[slices.IndexFunc(compass, func(c compassPoint) bool { return c.name == direction })].step
}

// An occurrence is where some letters can be read.
type occurrence struct {
	first, last square
	direction   string
}

func (s occurrence) String() string {
	return fmt.Sprintf("row %d, column %d, going %s", s.first.row, s.first.column, s.direction)
}

// A gridText is all lines of a grid as one text, with the origin of each byte.
type gridText struct {
	text       string
	squares    []square
	directions []string
}

func textOfGrid(grid []string) gridText {
	rows := make([][]rune, len(grid))
	for i, row := range grid {
		rows[i] = []rune(row)
	}
	inside := func(s square) bool {
		return 1 <= s.row && s.row <= len(rows) && 1 <= s.column && s.column <= len(rows[s.row-1])
	}
	var t gridText
	var text []byte
	add := func(letter rune, at square, direction string) {
		for text = utf8.AppendRune(text, letter); len(t.squares) < len(text); {
			t.squares, t.directions = append(t.squares, at), append(t.directions, direction)
		}
	}
	for _, h := range compass {
		for row := range rows {
			for column := range rows[row] {
				at := square{row + 1, column + 1}
				if inside(square{at.row - h.step.row, at.column - h.step.column}) {
					continue // A line starts at an edge.
				}
				for ; inside(at); at = (square{at.row + h.step.row, at.column + h.step.column}) {
					add(rows[at.row-1][at.column-1], at, h.name)
				}
				add('\n', square{}, "")
			}
		}
	}
	t.text = string(text)
	return t
}

// find returns overlapping occurrences too. The letters must not be empty.
func (t gridText) find(letters string) []occurrence {
	var occurrences []occurrence
	for from := 0; ; from++ {
		at := strings.Index(t.text[from:], letters)
		if at < 0 {
			return occurrences
		}
		from += at
		occurrences = append(occurrences, occurrence{t.squares[from], t.squares[from+len(letters)-1], t.directions[from]})
	}
}

// holds reports whether both ends of inner are among the squares of s.
func (s occurrence) holds(inner occurrence) bool {
	step := stepOf(s.direction)
	first, last := false, false
	for at := s.first; ; at = (square{at.row + step.row, at.column + step.column}) {
		first, last = first || at == inner.first, last || at == inner.last
		if at == s.last {
			return first && last
		}
	}
}

// checkAnswers returns an error unless each word stands where its answer says, on
// squares of its own, and neither it nor a blocked word stands anywhere else
// but inside an answer.
func (p storedPuzzle) checkAnswers(blocked []string) error {
	lines := textOfGrid(p.Grid)
	answers, occurrences := make([]occurrence, len(p.Words)), make([][]occurrence, len(p.Words))
	for i, word := range p.Words {
		if word.Letters == "" || strings.Contains(word.Letters, "\n") {
			return errors.New("a word has no letters, or a line break among them")
		}
		occurrences[i] = lines.find(word.Letters)
		own := slices.IndexFunc(occurrences[i], func(s occurrence) bool {
			return s.first == square{word.Row, word.Column} && s.direction == word.Direction
		})
		if own < 0 {
			return fmt.Errorf("%q is not at row %d, column %d, going %s", word.Word, word.Row, word.Column, word.Direction)
		}
		answers[i] = occurrences[i][own]
	}
	stray := func(s occurrence) bool {
		return !slices.ContainsFunc(answers, func(answer occurrence) bool { return answer.holds(s) })
	}
	for i, word := range p.Words {
		for j, other := range answers {
			if i != j && other.holds(answers[i]) {
				return fmt.Errorf("%q has no place of its own: it lies inside %q", word.Word, p.Words[j].Word)
			}
		}
		if at := slices.IndexFunc(occurrences[i], stray); at >= 0 {
			return fmt.Errorf("%q occurs again at %v", word.Word, occurrences[i][at])
		}
	}
	for _, word := range blocked {
		for _, s := range lines.find(word) {
			if stray(s) {
				return fmt.Errorf("a blocked word starts at %v", s)
			}
		}
	}
	return nil
}

// checkMessage returns an error unless the letters of no answer begin with those given.
// The answers must have passed checkAnswers.
func (p storedPuzzle) checkMessage(letters string) error {
	if letters == "" {
		return nil
	}
	var unused []rune
	used := p.answerSquares()
	for row, squares := range p.squares() {
		for column, letter := range squares {
			if letter != '.' && used[row][column] == '.' {
				unused = append(unused, letter)
			}
		}
	}
	if !strings.HasPrefix(string(unused), letters) {
		return fmt.Errorf("its unused letters begin with %.*s and should begin with %s", utf8.RuneCountInString(letters), string(unused), letters)
	}
	return nil
}
