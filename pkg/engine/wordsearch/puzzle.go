// Package wordsearch makes word searches, checks them and solves them.
//
// A [Generator] hides every word of a [Spec] so that it can be found exactly
// once, and keeps blocked words out of all eight directions. Two readings of a
// palindrome are one find, and whatever lies wholly inside a hidden word, such
// as TIN in PLATINUM, does not count. [Fit] chooses or tries a size, and
// [Solve] searches any grid.
package wordsearch

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Word is an entry of a list. [Language.Word] makes one.
type Word struct {
	// Text is the user's spelling, such as "ice cream".
	Text string `json:"word"`
	// Letters is what stands in the grid, a rune to a square, such as "ICECREAM".
	Letters string `json:"letters"`
	// Clue describes the word, or is empty. It has no effect on the grid.
	Clue string `json:"clue,omitempty"`
}

// A Position is where a word starts and which way it runs. Rows and columns
// count from 1, from the top left.
type Position struct {
	Row       int       `json:"row"`
	Column    int       `json:"column"`
	Direction Direction `json:"direction"`
}

// Advance returns the position that lies some squares further on.
func (p Position) Advance(squares int) Position {
	step := compass[p.Direction]
	return Position{p.Row + squares*step.down, p.Column + squares*step.right, p.Direction}
}

// An Answer says where a word is hidden.
type Answer struct {
	Word
	Position
}

// A Puzzle is a grid with its answers.
type Puzzle struct {
	// Grid holds the rows from the top, a rune to a square. Beyond a shape that is [Outside].
	Grid []string `json:"grid"`
	// Words follows the order of the list.
	Words []Answer `json:"words"`
}

// Unused returns the letters that belong to no word, row by row. The puzzle must
// pass [Generator.Check].
func (p Puzzle) Unused() string {
	rows := make([][]rune, len(p.Grid))
	for i, row := range p.Grid {
		rows[i] = []rune(row)
	}
	for _, answer := range p.Words {
		for i := range utf8.RuneCountInString(answer.Letters) {
			at := answer.Advance(i)
			rows[at.Row-1][at.Column-1] = Outside
		}
	}
	return strings.ReplaceAll(string(slices.Concat(rows...)), string(Outside), "")
}
