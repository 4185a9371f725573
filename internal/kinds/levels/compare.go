package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"

	"github.com/tirada/tirada/pkg/render/report"
)

// A change is a level before and after. One that is absent has no cells.
type change struct {
	level         int
	before, after comparedCells
}

// compare lists the levels that differ, in order. An earlier level outside the
// range that was asked for was not looked at, and so does not count as removed.
func compare(earlier map[int]comparedCells, levels []report.Level, asked *options.Range) []change {
	var changes []change
	present := make(map[int]bool, len(levels))
	for _, level := range levels {
		present[level.Number] = true
		before, after := earlier[level.Number], comparedCellsOf(level.Result)
		if level.Reason == errMissing.Error() && before != after {
			after = comparedCells{} // It has a row only so that it fails the gate.
		}
		if before != after {
			changes = append(changes, change{level.Number, before, after})
		}
	}
	for number, before := range earlier {
		if !present[number] && asked.Has(number) {
			changes = append(changes, change{level: number, before: before})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.level, b.level) })
	return changes
}

// differences returns the names of what changed, and the same in words.
func (c change) differences() (names, phrases []string) {
	switch {
	case c.before == comparedCells{}:
		return []string{"added"}, []string{"added"}
	case c.after == comparedCells{}:
		return []string{"removed"}, []string{"removed"}
	}
	for i, column := range comparedColumns {
		if c.before[i] == c.after[i] {
			continue
		}
		name, phrase := column, fmt.Sprintf("%s %s to %s", strings.ReplaceAll(column, "_", " "), c.before[i], c.after[i])
		switch column {
		case "verdict":
		case "board":
			phrase = "another board"
		default:
			if c.before.invalid() || c.after.invalid() {
				continue // An invalid level has no difficulty.
			}
			name = "difficulty"
		}
		names, phrases = append(names, name), append(phrases, phrase)
	}
	return slices.Compact(names), phrases
}

func describeChanges(earlier string, changes []change) *report.Comparison {
	comparison := &report.Comparison{Earlier: earlier}
	for _, c := range changes {
		_, phrases := c.differences()
		comparison.Changes = append(comparison.Changes, report.Change{Level: c.level, What: strings.Join(phrases, ", ")})
	}
	return comparison
}

func encodeChanges(changes []change) []byte {
	rows := [][]string{{"level", "changed"}}
	for _, column := range comparedColumns {
		rows[0] = append(rows[0], column+"_before", column+"_after")
	}
	for _, c := range changes {
		names, _ := c.differences()
		row := []string{strconv.Itoa(c.level), strings.Join(names, " ")}
		for i := range comparedColumns {
			row = append(row, asText(c.before[i]), c.after[i])
		}
		rows = append(rows, row)
	}
	return encodeCSV(rows)
}
