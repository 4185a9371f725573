package levels

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

// A change is a level before and after. One that is absent has no cells.
type change struct {
	level         int
	before, after comparedCells
}

// compare lists the levels that differ, in order. An earlier level outside the
// range that was asked for was not looked at, and so does not count as removed.
func (p *plan) compare(levels []pack.Line) []change {
	var changes []change
	present := make(map[int]bool, len(levels))
	for _, level := range levels {
		present[level.Number] = true
		before, after := p.earlierCells(level.Number), comparedCellsOf(level)
		if level.Reason == errMissing.Error() && before != after {
			after = comparedCells{} // It has a row only so that it fails the gate.
		}
		if before != after {
			changes = append(changes, change{level.Number, before, after})
		}
	}
	for number := range p.earlier {
		if !present[number] && p.asks(number) {
			changes = append(changes, change{level: number, before: p.earlierCells(number)})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.level, b.level) })
	return changes
}

// earlierCells returns what can be compared of a level of the earlier sweep. The
// files of engine 1 have no columns for the game.
func (p *plan) earlierCells(level int) comparedCells {
	cells := p.earlier[level]
	if !p.extended {
		clear(cells[firstGameCell:])
	}
	return cells
}

// describeGameChange returns a sentence if the earlier sweep had other rules or
// another player, and otherwise "".
func (p *plan) describeGameChange() string {
	if len(p.earlier) == 0 {
		return ""
	}
	describe := func(rules string, player mahjong.Player) string {
		return fmt.Sprintf("%s (%s player)", cmp.Or(rules, mahjong.Rules{}.String()), cmp.Or(player, mahjong.Casual))
	}
	first := p.earlier[slices.Min(slices.Collect(maps.Keys(p.earlier)))]
	before, after := describe(first[firstGameCell], mahjong.Player(first[firstGameCell+1])), describe(p.Rules.String(), p.Player)
	if before == after {
		return ""
	}
	return fmt.Sprintf("Sweep %s was of %s, and this one is of %s.", p.Compare, before, after)
}

// differences returns the names of what changed, and the same in words.
func (c change) differences() (names, phrases []string) {
	switch {
	case c.before == comparedCells{}:
		return []string{"added"}, []string{"added"}
	case c.after == comparedCells{}:
		return []string{"removed"}, []string{"removed"}
	}
	for i, column := range slices.Concat(measuredColumns, gameColumns) {
		if c.before[i] == c.after[i] {
			continue
		}
		name, phrase := column, fmt.Sprintf("%s %s to %s", strings.ReplaceAll(column, "_", " "), c.before[i], c.after[i])
		switch column {
		case "verdict":
		case "board":
			phrase = "another board"
		case "rules":
			phrase = "other rules"
		case "player":
			phrase = "another player"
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

func (p *plan) encodeChanges(changes []change) []byte {
	rows, columns := [][]string{{"level", "changed"}}, measuredColumns
	if p.extended {
		columns = slices.Concat(columns, gameColumns)
	}
	for _, column := range columns {
		rows[0] = append(rows[0], column+"_before", column+"_after")
	}
	for _, c := range changes {
		names, _ := c.differences()
		row := []string{strconv.Itoa(c.level), strings.Join(names, " ")}
		for i := range columns {
			row = append(row, asText(c.before[i]), c.after[i])
		}
		rows = append(rows, row)
	}
	return encodeCSV(rows)
}
