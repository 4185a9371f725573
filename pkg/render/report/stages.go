package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/render"
)

// A stageColumn gives its cell for a run of levels.
type stageColumn struct {
	title string
	cell  func(stage Sweep) string
}

// addStages adds the figures behind the curves, for about fifteen runs of levels.
func addStages(pages *pageFlow, g game, levels []Level) {
	const mostStages, labelWidth = 15, 38 * mm
	columns := stageColumns(g, slices.ContainsFunc(levels, isPlanned))
	t := table{{"Levels", labelWidth, render.Left}}
	for _, c := range columns {
		t = append(t, column{c.title, (textWidth - labelWidth) / render.Length(len(columns)), render.Right})
	}
	var rows [][]string
	for stage := range slices.Chunk(levels, roundUp((len(levels)+mostStages-1)/mostStages)) {
		cells := []string{strconv.Itoa(stage[0].Number)}
		if len(stage) > 1 {
			cells[0] += fmt.Sprintf("–%d", stage[len(stage)-1].Number)
		}
		for _, c := range columns {
			cells = append(cells, c.cell(Sweep{Levels: stage}))
		}
		rows = append(rows, cells)
	}
	pages.addHeading("Difficulty by stage", "Means over each stage's valid boards, with one game of the virtual player on each.")
	t.addTo(pages, rows)
}

func stageColumns(g game, planned bool) []stageColumn {
	columns := []stageColumn{
		{"Tiles", meanCell("%.0f", 1, Level.tiles)},
		{"Symbols", meanCell("%.0f", 1, Level.symbols)},
		{g.nameOf(WinRate), meanCell("%.0f%%", winRate.unit, winRate.value)},
		{g.nameOf(Moves), meanCell("%.0f", 1, func(l Level) int { return l.Moves })},
	}
	if g.hasTray() {
		columns = append(columns, stageColumn{g.nameOf(ThreeSlots), meanCell("%.1f", 1, func(l Level) int { return l.ThreeSlots })})
	}
	if planned {
		columns = append(columns, stageColumn{"Off target", countCell(Level.OffTarget)})
	}
	return append(columns, stageColumn{"Outlying", countCell(isOutlier)}, stageColumn{"Failed", countCell(hasFailed)})
}

func meanCell(format string, unit int, of func(Level) int) func(Sweep) string {
	return func(stage Sweep) string {
		valid, sum := stage.filter(isValid), 0
		if len(valid) == 0 {
			return "–"
		}
		for _, level := range valid {
			sum += of(level)
		}
		return fmt.Sprintf(format, float64(sum)/float64(len(valid))/float64(unit))
	}
}

func countCell(keep func(Level) bool) func(Sweep) string {
	return func(stage Sweep) string { return formatCount(len(stage.filter(keep))) }
}

// roundUp returns the first of 1, 2, 5, 10, 20, 50, … that is at least n.
func roundUp(n int) int {
	for power := 1; ; power *= 10 {
		for _, round := range []int{power, 2 * power, 5 * power} {
			if round >= n {
				return round
			}
		}
	}
}
