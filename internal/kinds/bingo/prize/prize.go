// Package prize says what wins at bingo, when a card has won it, and how likely
// that is on each call.
//
// Prizes are drawn on a card's cells. The cells of a column grid are its squares.
// Those of a 90-ball card are its numbers, five to a row, so that "the corners"
// means the same on every layout.
package prize

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A Prize is won by a card that has every cell of any one of its shapes.
type Prize struct {
	Name   string
	shapes []shape
}

// A shape has a bit for each of its cells, row by row from the top left.
type shape uint32

// A grid is the cells of a game.
type grid struct {
	bingo.Variant
	rows, columns int
}

func gridOf(v bingo.Variant) grid {
	if v == bingo.Balls90 {
		return grid{v, v.Rows(), bingo.NumbersPerLine}
	}
	return grid{v, v.Rows(), v.Columns()}
}

// where returns the shape of the cells that pass a test.
func (g grid) where(has func(row, column int) bool) (s shape) {
	for cell := range g.rows * g.columns {
		if has(cell/g.columns, cell%g.columns) {
			s |= 1 << cell
		}
	}
	return s
}

// A Line is a row, a column or a diagonal.
type Line struct {
	Prize
	// Row counts from 1, and is 0 if the line is not a row.
	Row int
}

// Lines returns what counts as a line in a game: for 90 balls the rows alone.
func Lines(v bingo.Variant) (lines []Line) {
	g := gridOf(v)
	add := func(name string, row int, has func(row, column int) bool) {
		lines = append(lines, Line{Prize{name, []shape{g.where(has)}}, row})
	}
	for i := range g.rows {
		add(fmt.Sprint("row ", i+1), i+1, func(row, _ int) bool { return row == i })
	}
	if v == bingo.Balls90 {
		return lines
	}
	for i := range g.columns {
		add(fmt.Sprint("column ", i+1), 0, func(_, column int) bool { return column == i })
	}
	add("diagonal from the top left", 0, func(row, column int) bool { return row == column })
	add("diagonal from the top right", 0, func(row, column int) bool { return row+column == g.columns-1 })
	return lines
}

// Stages returns the prizes that a game is usually played for, in turn.
func Stages(v bingo.Variant) []Prize {
	g := gridOf(v)
	if v == bingo.Balls90 {
		return []Prize{g.line(), g.twoLines(), g.blackout()}
	}
	return []Prize{g.line(), g.blackout()}
}

// builtIn lists the prizes that have names. The first name of each is the usual one.
var builtIn = []struct {
	names []string
	// fits is nil for a prize of every game.
	fits func(bingo.Variant) bool
	draw func(grid) Prize
}{
	{names: []string{"line", "one-line", "five", "cinquina"}, draw: grid.line},
	{names: []string{"two-lines"}, draw: grid.twoLines},
	{names: []string{"corners", "four-corners"}, draw: grid.corners},
	{names: []string{"stamp", "postage-stamp"}, fits: isColumnGrid, draw: grid.stamp},
	{names: []string{"x"}, fits: isColumnGrid, draw: grid.cross},
	{names: []string{"blackout", "full-house", "coverall", "tombola"}, draw: grid.blackout},
	{names: []string{"two", "two-in-a-row", "ambo"}, fits: is90, draw: inARow("two", 2)},
	{names: []string{"three", "three-in-a-row", "terno"}, fits: is90, draw: inARow("three", 3)},
	{names: []string{"four", "four-in-a-row", "quaterna"}, fits: is90, draw: inARow("four", 4)},
}

func is90(v bingo.Variant) bool         { return v == bingo.Balls90 }
func isColumnGrid(v bingo.Variant) bool { return v != bingo.Balls90 }

// Names returns the usual name of each prize that a game has.
func Names(v bingo.Variant) (usual []string) {
	for _, b := range builtIn {
		if b.fits == nil || b.fits(v) {
			usual = append(usual, b.names[0])
		}
	}
	return usual
}

// Named returns the prize of a game that has a name, in any case.
func Named(v bingo.Variant, name string) (Prize, error) {
	if p, known, err := named(v, name); known && err == nil {
		return p, nil
	}
	return Prize{}, fmt.Errorf("cards of %d balls have no prize %.40q; use %s, or draw one", v, name, strings.Join(Names(v), ", "))
}

// named returns the prize with a name, in any case. It returns false if no game
// has such a prize, and an error if only other games do.
func named(v bingo.Variant, name string) (p Prize, known bool, err error) {
	name = strings.Join(strings.Fields(strings.ToLower(name)), "-")
	for _, b := range builtIn {
		switch {
		case !slices.Contains(b.names, name):
		case slices.Contains(Names(v), b.names[0]):
			return b.draw(gridOf(v)), true, nil
		default:
			return Prize{}, true, fmt.Errorf("cards of %d balls have no prize %q; use %s, or a file", v, name, strings.Join(Names(v), ", "))
		}
	}
	return Prize{}, false, nil
}

func (g grid) line() Prize {
	p := Prize{Name: "line"}
	for _, line := range Lines(g.Variant) {
		p.shapes = append(p.shapes, line.shapes...)
	}
	return p
}

func (g grid) twoLines() Prize {
	p, lines := Prize{Name: "two lines"}, g.line().shapes
	for i, first := range lines {
		for _, second := range lines[i+1:] {
			p.shapes = append(p.shapes, first|second)
		}
	}
	return p
}

func (g grid) corners() Prize {
	return Prize{"corners", []shape{g.where(func(row, column int) bool { return row%(g.rows-1) == 0 && column%(g.columns-1) == 0 })}}
}

// stamp is a block of 2 × 2 in any corner.
func (g grid) stamp() Prize {
	block, right, down := g.where(func(row, column int) bool { return max(row, column) < 2 }), g.columns-2, (g.rows-2)*g.columns
	return Prize{"stamp", []shape{block, block << right, block << down, block << (down + right)}}
}

func (g grid) cross() Prize {
	return Prize{"x", []shape{g.where(func(row, column int) bool { return row == column || row+column == g.columns-1 })}}
}

func (g grid) blackout() Prize {
	p := Prize{"blackout", []shape{1<<(g.rows*g.columns) - 1}}
	if g.Variant == bingo.Balls90 {
		p.Name = "full house"
	}
	return p
}

// inARow is tombola's prize for some numbers of one row, side by side or not.
func inARow(word string, count int) func(grid) Prize {
	return func(g grid) Prize {
		p := Prize{Name: word + " in a row"}
		for row := range g.rows {
			for s := range shape(1) << g.columns {
				if bits.OnesCount32(uint32(s)) == count {
					p.shapes = append(p.shapes, s<<(row*g.columns))
				}
			}
		}
		return p
	}
}
