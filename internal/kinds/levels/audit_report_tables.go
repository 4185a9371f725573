package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// wantedList returns a table with a row for each level, if there are any.
func wantedList(heading string, levels []levelFacts, cells func(levelFacts) []string) []wantedSection {
	var rows [][]string
	for _, level := range levels {
		rows = append(rows, append([]string{strconv.Itoa(level.Number)}, cells(level)...))
	}
	return wantedTable(heading, rows, tableFile)
}

func wantedTable(heading string, rows [][]string, file string) []wantedSection {
	if len(rows) == 0 {
		return nil
	}
	return []wantedSection{{heading, func(s *reportSection) error { return s.checkList(s.rows(), rows, file) }}}
}

func (f reportFacts) wantedFindings() []wantedSection {
	return slices.Concat(
		wantedList("Levels off target", levelsWhere(f.levels, levelFacts.isOffTarget), func(l levelFacts) []string {
			return []string{
				cmp.Or(l.printedTag(), "–"), wantedPercent(l.target), fmt.Sprintf("±%.3g", 100*l.tolerance), wantedPercent(l.WinRate()),
				fmt.Sprintf("%+.1f points", 100*(l.WinRate()-l.target)),
			}
		}),
		wantedTable("Outlying levels", f.wantedStrays(), outliersFile),
		wantedList("Duplicate boards", levelsWhere(f.levels, levelFacts.isDuplicate), func(l levelFacts) []string {
			return []string{fmt.Sprint("level ", *l.duplicateOf)}
		}),
		wantedList("Levels dealt again", levelsWhere(f.levels, levelFacts.isRedealt), func(l levelFacts) []string {
			return []string{string(l.Verdict), l.wantedWinRate()}
		}),
	)
}

func (f reportFacts) wantedStrays() (rows [][]string) {
	names := map[string]string{"moves": "Moves", "three_slots": "Nearly full"}
	if games := f.games(); len(games) == 1 && games[0].Tray == 4 {
		names["three_slots"] = "Three slots"
	}
	for _, level := range f.levels {
		for _, s := range level.strays {
			cells := []string{"Win rate", wantedPercent(s.value), wantedPercent(s.neighbours), fmt.Sprintf("%+.1f points", 100*(s.value-s.neighbours))}
			if name, isEffort := names[s.measure]; isEffort {
				cells = []string{name, fmt.Sprintf("%.1f", s.value), fmt.Sprintf("%.1f", s.neighbours), fmt.Sprintf("%+.1f", s.value-s.neighbours)}
			}
			rows = append(rows, append([]string{strconv.Itoa(level.Number)}, cells...))
		}
	}
	return rows
}

func (f reportFacts) wantedChanges() []wantedSection {
	if f.Compare == "" {
		return nil
	}
	var rows [][]string
	for _, change := range f.changes() {
		_, words := change.explain()
		rows = append(rows, []string{strconv.Itoa(change.level), words})
	}
	return []wantedSection{{"Changes since sweep " + string(f.Compare), func(s *reportSection) error { return s.checkList(s.rows(), rows, changesFile) }}}
}

func wantedPercent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func (l levelFacts) wantedWinRate() string {
	switch invalid := l.Verdict == mahjong.Invalid; {
	case invalid && l.planned:
		return "target " + wantedPercent(l.target)
	case invalid:
		return "–"
	case l.planned:
		return wantedPercent(l.WinRate()) + ", target " + wantedPercent(l.target)
	}
	return wantedPercent(l.WinRate())
}

// printedTag is empty if the tag is only spaces.
func (l levelFacts) printedTag() string { return string(lettersOf(l.Tag)) }

// checkStages takes the end of each stage from its row, and checks its means.
func (f reportFacts) checkStages(s *reportSection) error {
	unread, withThreeSlots, withTargets := f.levels, f.showsThreeSlots(), f.hasTargets()
	for _, row := range s.rows() {
		label := row[0].Value
		length := 1 + slices.IndexFunc(unread, func(l levelFacts) bool { return strings.HasSuffix("–"+label, "–"+strconv.Itoa(l.Number)) })
		if length == 0 {
			return row[0].unwanted()
		}
		if err := row.check(stageCells(unread[:length], withThreeSlots, withTargets)); err != nil {
			return err
		}
		unread = unread[length:]
	}
	if len(unread) > 0 {
		return fmt.Errorf("page %d: no stage has level %d", s.lastPage(), unread[0].Number)
	}
	return nil
}

func stageCells(levels []levelFacts, withThreeSlots, withTargets bool) []string {
	label := strconv.Itoa(levels[0].Number)
	if len(levels) > 1 {
		label += "–" + strconv.Itoa(levels[len(levels)-1].Number)
	}
	var valid, tiles, symbols, wins, moves, threeSlots float64
	for _, l := range levels {
		if l.Verdict != mahjong.Invalid {
			valid, tiles, symbols = valid+1, tiles+float64(l.Tiles()), symbols+float64(l.symbols)
			wins, moves, threeSlots = wins+float64(l.Wins), moves+float64(l.Moves), threeSlots+float64(l.ThreeSlots)
		}
	}
	means := "– – – – –"
	if valid > 0 {
		means = fmt.Sprintf("%.0f %.0f %.0f%% %.0f %.1f", tiles/valid, symbols/valid, wins/valid/(gate.Plays/100), moves/valid, threeSlots/valid)
	}
	cells := append([]string{label}, strings.Fields(means)...)
	if !withThreeSlots {
		cells = cells[:len(cells)-1]
	}
	if withTargets {
		cells = append(cells, countWhere(levels, levelFacts.isOffTarget))
	}
	return append(cells, countWhere(levels, levelFacts.isOutlying), countWhere(levels, levelFacts.failed))
}
