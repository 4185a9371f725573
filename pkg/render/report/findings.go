package report

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

// findingLooks has each finding's word, the same as a title, and its colour.
var findingLooks = map[Finding]struct {
	word, title string
	colour      render.Colour
}{
	Duplicate: {"duplicate", "Duplicate", curveBlue},
	OffTarget: {"off target", "Off target", offTargetPurple},
	Changed:   {"changed", "Changed", curveBlue},
	Outlying:  {"outlying", "Outlying", outlierAmber},
}

var levelColumn = column{"Level", 20 * mm, render.Left}

// addList adds a table under a heading, unless it has no rows. file has those
// that do not fit.
func (t table) addList(pages *pageFlow, title, note string, rows [][]string, file string) {
	if len(rows) == 0 {
		return
	}
	pages.addHeading(title, note)
	t.addTo(pages, rows[:min(len(rows), MaxListed)])
	pages.addOmittedNote(len(rows)-MaxListed, file)
}

// rowsOf returns a row for each level, which starts with its number.
func rowsOf(levels []Level, cells func(Level) []string) (rows [][]string) {
	for _, level := range levels {
		rows = append(rows, append([]string{strconv.Itoa(level.Number)}, cells(level)...))
	}
	return rows
}

func addFailures(pages *pageFlow, g game, failed []Level) {
	note := "Unsolvable: there is no " + g.order() + ". Undecided: a search ran out of steps. Invalid: the board or its stored solution is wrong."
	rows := rowsOf(failed, func(l Level) []string { return []string{string(l.Verdict), l.Reason} })
	table{levelColumn, {"Verdict", 24 * mm, render.Left}, {"Reason", textWidth - 44*mm, render.Left}}.
		addList(pages, "Levels that did not pass", note, rows, "levels.csv")
}

func addOffTarget(pages *pageFlow, levels []Level) {
	rows := rowsOf(levels, func(l Level) []string {
		return []string{
			cmp.Or(tagOf(l), "–"), percent(l.Target), fmt.Sprintf("±%.3g", 100*toleranceOf(l)), percent(l.WinRate()),
			WinRate.formatDifference(l.WinRate() - l.Target),
		}
	})
	const width = 28 * mm
	table{
		levelColumn, {"Tag", textWidth - 20*mm - 4*width, render.Left}, {"Target", width, render.Right},
		{"Tolerance", width, render.Right}, {"Win rate", width, render.Right}, {"Off by", width, render.Right},
	}.addList(pages, "Levels off target", "Their win rates are further from their targets than the tolerance allows. A plus is too easy, and a minus too hard.", rows, "levels.csv")
}

func toleranceOf(level Level) float64 { return cmp.Or(level.Tolerance, mahjong.DefaultTolerance) }

func addOutliers(pages *pageFlow, g game, levels []Level) {
	var rows [][]string
	for _, level := range levels {
		for _, s := range level.strays() {
			rows = append(rows, []string{
				strconv.Itoa(level.Number), g.nameOf(s.Measure),
				s.Measure.format(s.Value), s.Measure.format(s.Neighbours), s.Measure.formatDifference(s.Value - s.Neighbours),
			})
		}
	}
	const width = 28 * mm
	table{
		levelColumn, {"Measure", textWidth - 20*mm - 3*width, render.Left},
		{"Its own", width, render.Right}, {"Expected", width, render.Right}, {"Strays by", width, render.Right},
	}.addList(pages, "Outlying levels", "Each is far from what its neighbours, and its target if it has one, lead a player to expect. "+
		"The virtual player's figures here are averaged over many games.", rows, "outliers.csv")
}

func addDuplicates(pages *pageFlow, levels []Level) {
	rows := rowsOf(levels, func(l Level) []string { return []string{fmt.Sprintf("level %d", *l.DuplicateOf)} })
	table{levelColumn, {"Has the board of", textWidth - 20*mm, render.Left}}.addList(pages, "Duplicate boards", "", rows, "levels.csv")
}

func addRedealt(pages *pageFlow, levels []Level) {
	rows := rowsOf(levels, func(l Level) []string { return []string{string(l.Verdict), winRateOf(l)} })
	table{levelColumn, {"Verdict", 24 * mm, render.Left}, {"Win rate", textWidth - 44*mm, render.Left}}.
		addList(pages, "Levels dealt again", "Each keeps its skeleton. The figures are those of the new board.", rows, "levels.csv")
}

func addChanges(pages *pageFlow, comparison *Comparison) {
	if comparison == nil {
		return
	}
	title := "Changes since sweep " + comparison.Earlier
	if len(comparison.Changes) == 0 {
		pages.addHeading(title, "No level's board, verdict or difficulty changed.")
	}
	var rows [][]string
	for _, change := range comparison.Changes {
		rows = append(rows, []string{strconv.Itoa(change.Level), change.What})
	}
	table{levelColumn, {"Change", textWidth - 20*mm, render.Left}}.addList(pages, title, "", rows, "changes.csv")
}
