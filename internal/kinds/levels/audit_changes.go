package levels

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func (f *sweepFacts) changesHeader() []string {
	header := []string{
		"level", "changed", "verdict_before", "verdict_after", "board_before", "board_after", "moves_before", "moves_after",
		"three_slots_before", "three_slots_after", "win_rate_before", "win_rate_after",
	}
	if f.extended {
		header = append(header, "rules_before", "rules_after", "player_before", "player_after")
	}
	return header
}

// A changeFact is a level that differs from the earlier sweep's.
type changeFact struct {
	level         int
	before, after comparedCells
}

func (f *sweepFacts) cellsByLevel() map[int]comparedCells {
	cells := make(map[int]comparedCells, len(f.levels))
	for _, level := range f.levels {
		cells[level.Number] = level.cells
	}
	return cells
}

// changes returns the levels of the range that differ, in order.
func (f *sweepFacts) changes() []changeFact {
	if f.earlier == nil {
		return nil
	}
	now, then := f.cellsByLevel(), maps.Clone(f.earlier)
	for number, cells := range then {
		if !f.extended { // It cannot show that the game was another.
			then[number] = comparedCells{cells[0], cells[1], cells[2], cells[3], cells[4]}
		}
	}
	for _, level := range f.levels {
		// A level that the pack lacks counts as absent, unless it was lacking before.
		if level.Reason == errMissing.Error() && then[level.Number] != level.cells {
			delete(now, level.Number)
		}
	}
	numbers := slices.AppendSeq(slices.Collect(maps.Keys(now)), maps.Keys(f.earlier))
	slices.Sort(numbers)
	var changes []changeFact
	for _, number := range slices.Compact(numbers) {
		if f.asks(number) && then[number] != now[number] {
			changes = append(changes, changeFact{number, then[number], now[number]})
		}
	}
	return changes
}

// explain returns what changes.csv calls the change, and what the report says of it.
func (c changeFact) explain() (names, words string) {
	const verdict, board, firstMeasure, rules, player = 0, 1, 2, 5, 6
	var none comparedCells
	switch none {
	case c.before:
		return "added", "added"
	case c.after:
		return "removed", "removed"
	}
	var named, said []string
	if c.before[verdict] != c.after[verdict] {
		named, said = append(named, "verdict"), append(said, "verdict "+c.before[verdict]+" to "+c.after[verdict])
	}
	if c.before[board] != c.after[board] {
		named, said = append(named, "board"), append(said, "another board")
	}
	measured := c.before[verdict] != string(mahjong.Invalid) && c.after[verdict] != string(mahjong.Invalid)
	for i, measure := range []string{"moves", "three slots", "win rate"} {
		if before, after := c.before[firstMeasure+i], c.after[firstMeasure+i]; measured && before != after {
			named, said = append(named, "difficulty"), append(said, measure+" "+before+" to "+after)
		}
	}
	if c.before[rules] != c.after[rules] {
		named, said = append(named, "rules"), append(said, "other rules")
	}
	if c.before[player] != c.after[player] {
		named, said = append(named, "player"), append(said, "another player")
	}
	return strings.Join(slices.Compact(named), " "), strings.Join(said, ", ")
}

func (f *sweepFacts) checkChanges(data []byte) error {
	var want [][]string
	header := f.changesHeader()
	for _, c := range f.changes() {
		names, _ := c.explain()
		row := []string{strconv.Itoa(c.level), names}
		for i := range c.before {
			row = append(row, textCell(c.before[i]), c.after[i])
		}
		want = append(want, row[:len(header)])
	}
	return checkRows(data, header, want)
}

// assumeEarlier takes the earlier sweep to be as changes.csv says, for a copy of
// a folder that came without it. The rest of each row can then still be checked.
func (f *sweepFacts) assumeEarlier(changes []byte) error {
	rows, err := readRows(changes, f.changesHeader())
	if err != nil {
		return err
	}
	f.earlier = f.cellsByLevel()
	for i, row := range rows {
		number, err := strconv.Atoi(row[0])
		if err != nil {
			return fmt.Errorf("row %d: %.20q is not a level's number", i+2, row[0])
		}
		var before comparedCells
		for column := range len(row)/2 - 1 {
			before[column] = row[2+2*column]
		}
		f.earlier[number] = before
	}
	return nil
}
