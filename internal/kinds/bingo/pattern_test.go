package bingo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/pkg/engine"
)

// A daubed card has "" for each number that was called, and for the free centre.
// The rows of a 90-ball card are without their blanks.
type daubed [][]string

func (d daubed) marked(has func(row, column int) bool) bool {
	for row := range d {
		for column, number := range d[row] {
			if number != "" && has(row, column) {
				return false
			}
		}
	}
	return true
}

func (d daubed) lines() (count int) {
	var lines []bool
	for i := range d {
		lines = append(lines, d.marked(func(row, _ int) bool { return row == i }))
		if len(d) == len(d[0]) {
			lines = append(lines, d.marked(func(_, column int) bool { return column == i }))
		}
	}
	if last := len(d) - 1; len(d) == len(d[0]) {
		lines = append(lines, d.marked(func(r, c int) bool { return r == c }), d.marked(func(r, c int) bool { return r == last-c }))
	}
	return len(slices.DeleteFunc(lines, func(complete bool) bool { return !complete }))
}

// has says whether the card shows a pattern, as a checker would see it.
func (d daubed) has(pattern string) bool {
	bottom, right := len(d)-1, len(d[0])-1
	block := func(r, c int) bool { return d[r][c]+d[r][c+1]+d[r+1][c]+d[r+1][c+1] == "" }
	switch pattern {
	case "line":
		return d.lines() >= 1
	case "two-lines":
		return d.lines() >= 2
	case "corners":
		return d[0][0]+d[0][right]+d[bottom][0]+d[bottom][right] == ""
	case "stamp":
		return block(0, 0) || block(0, right-1) || block(bottom-1, 0) || block(bottom-1, right-1)
	case "x":
		return d.marked(func(r, c int) bool { return r == c || r == right-c })
	case "blackout":
		return d.marked(func(int, int) bool { return true })
	case "ell.txt":
		return d.marked(func(r, c int) bool { return c == 0 || r == bottom })
	}
	need := map[string]int{"two": 2, "three": 3, "four": 4}[pattern]
	return slices.ContainsFunc(d, func(row []string) bool {
		return len(slices.DeleteFunc(slices.Clone(row), func(number string) bool { return number != "" })) >= need
	})
}

// play marks balls, which count from 0, and returns the call that won a pattern, or 0.
func (d daubed) play(pattern string, balls []int) (called []string, wonOn int) {
	for call, ball := range balls {
		called = append(called, strconv.Itoa(ball+1))
		for _, row := range d {
			if at := slices.Index(row, called[call]); at >= 0 {
				row[at] = ""
			}
		}
		if wonOn == 0 && d.has(pattern) {
			wonOn = call + 1
		}
	}
	return called, wonOn
}

func TestPatternsAgreeWithAPlainSimulation(t *testing.T) {
	t.Parallel()
	for balls, side := range map[int]int{90: 5, 75: 5, 80: 4, 30: 3} {
		f, random := storeOrder(t, fmt.Sprint("--balls=", balls), "--cards=24"), engine.Seed("patterns").Rand("games", balls)
		order, rows, height, patterns := f.open(t), f.rows(t, 1), side, "stamp x"
		if balls == 90 {
			height, patterns = 3, "two three four"
		}
		ell := strings.Repeat("X"+strings.Repeat(".", side-1)+"\n", height-1) + strings.Repeat("X", side)
		files := fstest.MapFS{"ell.txt": {Data: []byte(ell)}}
		for pattern := range strings.FieldsSeq("line two-lines corners blackout ell.txt " + patterns) {
			outcomes := map[bool]int{}
			for range 150 {
				row := slices.Clone(rows[random.IntN(len(rows))])
				if balls == 90 {
					row = slices.DeleteFunc(row[1:], func(field string) bool { return field == "" })
				}
				card := daubed(slices.Collect(slices.Chunk(row[2:], side)))
				called, wonOn := card.play(pattern, random.Perm(balls)[:min(balls, 1+random.IntN(balls*5/4))])
				v := must(Judge(t.Context(), order, files, Claim{Card: row[0], Code: &row[1], Called: strings.Join(called, ","), Pattern: &pattern}))(t)
				if v.Won != (wonOn > 0) || v.Call != wonOn || v.OnLastBall != (wonOn == len(called)) || v.Lines != card.lines() || v.FullHouse != card.has("blackout") {
					t.Fatalf("%d balls, %s: %q after %q gives %+v, want call %d", balls, pattern, card, called, v, wonOn)
				}
				outcomes[v.Won]++
			}
			if len(outcomes) != 2 {
				t.Errorf("%d balls, %s: not every outcome occurred: %v", balls, pattern, outcomes)
			}
		}
	}
}
