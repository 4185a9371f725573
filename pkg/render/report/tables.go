package report

import (
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

type column struct {
	title string
	width render.Length
	align render.Align
}

// A table is a list of columns. Text wraps in the last, and is cut short in the
// others.
type table []column

func (t table) addTo(pages *pageFlow, rows [][]string) {
	titles := make([]string, len(t))
	for i, c := range t {
		titles[i] = c.title
	}
	header := t.row(titles, bold(8*pt, darkGrey))
	header.keepWithNext = true
	pages.add(header)
	for _, cells := range rows {
		row := t.row(cells, bodyStyle)
		row.header = &header
		pages.add(row)
	}
}

func (t table) row(cells []string, style render.Style) block {
	const padding, mostLines = 2 * mm, 6
	last := len(t) - 1
	wrapped := wrap(cells[last], style, t[last].width-padding)
	wrapped = wrapped[:min(len(wrapped), mostLines)]
	height := lineHeight*render.Length(max(len(wrapped), 1)) + 4*pt
	return block{height: height, draw: func(c *render.Canvas, box render.Rect) {
		left := box.X
		for i, column := range t {
			x, lines := left, cells[i:i+1]
			if left += column.width; column.align == render.Right {
				x = left - padding
			}
			if i == last {
				lines = wrapped
			}
			for n, line := range lines {
				drawText(c, x, box.Y+lineHeight*render.Length(n+1)-pt/2, column.width-padding, line, aligned(style, column.align))
			}
		}
		drawRule(c, box.X, box.Right(), box.Bottom(), hairline)
	}}
}

func addFailures(pages *pageFlow, failed []Level) {
	if len(failed) == 0 {
		return
	}
	pages.addHeading("Levels that did not pass",
		"Unsolvable: no two-slot order exists. Undecided: a search ran out of steps. Invalid: the board or its stored solution is wrong.")
	var rows [][]string
	for _, level := range failed[:min(len(failed), MaxListed)] {
		rows = append(rows, []string{strconv.Itoa(level.Number), string(level.Verdict), level.Reason})
	}
	table{{"Level", 20 * mm, render.Left}, {"Verdict", 24 * mm, render.Left}, {"Reason", textWidth - 44*mm, render.Left}}.addTo(pages, rows)
	pages.addOmittedNote(len(failed)-MaxListed, "levels.csv")
}

func addChanges(pages *pageFlow, comparison *Comparison) {
	if comparison == nil {
		return
	}
	title, changes := "Changes since sweep "+comparison.Earlier, comparison.Changes
	if len(changes) == 0 {
		pages.addHeading(title, "No level's board, verdict or difficulty changed.")
		return
	}
	pages.addHeading(title, "")
	var rows [][]string
	for _, change := range changes[:min(len(changes), MaxListed)] {
		rows = append(rows, []string{strconv.Itoa(change.Level), change.What})
	}
	table{{"Level", 20 * mm, render.Left}, {"Change", textWidth - 20*mm, render.Left}}.addTo(pages, rows)
	pages.addOmittedNote(len(changes)-MaxListed, "changes.csv")
}

// addStages adds the figures behind the curves, for about fifteen runs of levels.
func addStages(pages *pageFlow, levels []Level) {
	const mostStages = 15
	size := roundUp((len(levels) + mostStages - 1) / mostStages)
	var rows [][]string
	for start := 0; start < len(levels); start += size {
		rows = append(rows, describeStage(levels[start:min(start+size, len(levels))]))
	}
	pages.addHeading("Difficulty by stage", "Means over each stage's valid boards.")
	const width = (textWidth - 38*mm) / 7
	table{
		{"Levels", 38 * mm, render.Left}, {"Tiles", width, render.Right}, {"Symbols", width, render.Right},
		{"Win rate", width, render.Right}, {"Moves", width, render.Right}, {"Three slots", width, render.Right},
		{"Outlying", width, render.Right}, {"Failed", width, render.Right},
	}.addTo(pages, rows)
}

func describeStage(levels []Level) []string {
	cells := []string{strconv.Itoa(levels[0].Number), "–", "–", "–", "–", "–"}
	if len(levels) > 1 {
		cells[0] += fmt.Sprintf("–%d", levels[len(levels)-1].Number)
	}
	stage := Sweep{Levels: levels}
	if valid := stage.filter(isValid); len(valid) > 0 {
		cells[1] = fmt.Sprintf("%.0f", mean(valid, func(l Level) int { return len(l.Board) }))
		cells[2] = fmt.Sprintf("%.0f", mean(valid, func(l Level) int { return l.Board.Symbols() }))
		cells[3] = fmt.Sprintf("%.0f%%", mean(valid, winRate.value)/float64(winRate.unit))
		cells[4] = fmt.Sprintf("%.0f", mean(valid, moves.value))
		cells[5] = fmt.Sprintf("%.1f", mean(valid, threeSlots.value))
	}
	return append(cells, formatCount(len(stage.filter(isOutlier))), formatCount(len(stage.filter(hasFailed))))
}

func isValid(level Level) bool { return level.Verdict != mahjong.Invalid }

func mean(levels []Level, of func(Level) int) float64 {
	sum := 0
	for _, level := range levels {
		sum += of(level)
	}
	return float64(sum) / float64(len(levels))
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
