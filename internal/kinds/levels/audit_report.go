package levels

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A wantedSection is a heading that the report must have, and the check of what
// stands under it.
type wantedSection struct {
	heading string
	check   func(*reportSection) error
}

// checkReport reads every page, whatever the coverage: a report is short, and
// most of its marks are on the first page.
func (f *sweepFacts) checkReport(ctx context.Context, pdf []byte) error {
	title := "Level sweep " + string(f.order.Name)
	sections, err := readReport(ctx, pdf, title)
	if err != nil {
		return err
	}
	wanted := f.wantedSections(title)
	for i, want := range wanted {
		if i == len(sections) {
			return fmt.Errorf("it ends before the section %q", want.heading)
		}
		if err := sections[i].heading.check(want.heading); err != nil {
			return err
		}
		if err := want.check(sections[i]); err != nil {
			return err
		}
	}
	if len(sections) > len(wanted) {
		return sections[len(wanted)].heading.unwanted()
	}
	return nil
}

func (f *sweepFacts) wantedSections(title string) []wantedSection {
	failed, outlying := levelsWhere(f.levels, levelFacts.failed), levelsWhere(f.levels, levelFacts.isOutlying)
	wanted := []wantedSection{{title, f.checkVerdict}, {"Difficulty", f.checkCurves}}
	if len(failed) > 0 {
		var rows [][]string
		for _, level := range failed {
			rows = append(rows, []string{strconv.Itoa(level.Number), string(level.Verdict), level.Reason})
		}
		wanted = append(wanted, wantedSection{"Levels that did not pass", func(s *reportSection) error { return s.checkList(s.rows(), rows, tableFile) }})
	}
	if f.Compare != "" {
		var rows [][]string
		for _, change := range f.changes() {
			_, words := change.explain()
			rows = append(rows, []string{strconv.Itoa(change.level), words})
		}
		wanted = append(wanted, wantedSection{"Changes since sweep " + string(f.Compare), func(s *reportSection) error { return s.checkList(s.rows(), rows, changesFile) }})
	}
	wanted = append(wanted, wantedSection{"Difficulty by stage", f.checkStages})
	return slices.Concat(wanted, wantedBoards("Failed boards", failed), wantedBoards("Outlying boards", outlying))
}

// wantedBoards returns the section that draws the levels, if there are any.
func wantedBoards(heading string, levels []levelFacts) []wantedSection {
	if len(levels) == 0 {
		return nil
	}
	var captions [][]string
	for _, level := range levels {
		finding := string(level.Verdict)
		if level.isOutlying() && level.WinRate() > level.neighbours {
			finding = "easier than its neighbours"
		} else if level.isOutlying() {
			finding = "harder than its neighbours"
		}
		captions = append(captions, []string{fmt.Sprintf("Level %d: %s", level.Number, finding)})
	}
	return []wantedSection{{heading, func(s *reportSection) error { return s.checkList(s.captions(), captions, tableFile) }}}
}

// checkVerdict checks the range and the date, the banner, and the counts under it.
func (f *sweepFacts) checkVerdict(s *reportSection) error {
	span := fmt.Sprintf("Levels %d to %d", f.levels[0].Number, f.levels[len(f.levels)-1].Number)
	if len(f.levels) == 1 {
		span = fmt.Sprintf("Level %d", f.levels[0].Number)
	}
	count := func(keep func(levelFacts) bool) string { return phrase.Grouped(len(levelsWhere(f.levels, keep))) }
	all := phrase.CountedGrouped(len(f.levels), "level")
	want := []string{
		span + "·" + f.order.Date.UTC().Format("2 January 2006, 15:04 UTC") + "·" + anyText,
		"PASSED", phrase.Grouped(len(f.levels)) + " of " + all + " solved", anyText,
	}
	if slices.ContainsFunc(f.levels, levelFacts.failed) {
		want[1], want[2] = "FAILED", count(levelFacts.failed)+" of "+all+" did not pass the gate"
	}
	for _, verdict := range verdicts {
		want = append(want, count(func(l levelFacts) bool { return l.Verdict == verdict }), string(verdict))
	}
	want = append(want, count(levelFacts.isOutlying), "outlying")
	if f.Compare != "" {
		want = append(want, phrase.Grouped(len(f.changes())), "changed")
	}
	if len(s.texts) != len(want) {
		return errors.New("page 1: it lacks the verdict or the counts, or has more than those")
	}
	return reportRow(s.texts).check(want)
}

// checkStages takes the end of each stage from its row, and checks its means.
func (f *sweepFacts) checkStages(s *reportSection) error {
	unread := f.levels
	for _, row := range s.rows() {
		label := row[0].Value
		length := 1 + slices.IndexFunc(unread, func(l levelFacts) bool { return strings.HasSuffix("–"+label, "–"+strconv.Itoa(l.Number)) })
		if length == 0 {
			return row[0].unwanted()
		}
		if err := row.check(stageCells(unread[:length])); err != nil {
			return err
		}
		unread = unread[length:]
	}
	if len(unread) > 0 {
		return fmt.Errorf("page %d: no stage has level %d", s.lastPage(), unread[0].Number)
	}
	return nil
}

func stageCells(levels []levelFacts) []string {
	label := strconv.Itoa(levels[0].Number)
	if len(levels) > 1 {
		label += "–" + strconv.Itoa(levels[len(levels)-1].Number)
	}
	var valid, tiles, symbols, wins, moves, threeSlots float64
	for _, l := range levels {
		if l.Verdict != mahjong.Invalid {
			valid, tiles, symbols = valid+1, tiles+float64(len(l.Board)), symbols+float64(l.symbols)
			wins, moves, threeSlots = wins+float64(l.Wins), moves+float64(l.Moves), threeSlots+float64(l.ThreeSlots)
		}
	}
	means := "– – – – –"
	if valid > 0 {
		means = fmt.Sprintf("%.0f %.0f %.0f%% %.0f %.1f", tiles/valid, symbols/valid, wins/valid/(gate.Plays/100), moves/valid, threeSlots/valid)
	}
	return slices.Concat([]string{label}, strings.Fields(means),
		[]string{phrase.Grouped(len(levelsWhere(levels, levelFacts.isOutlying))), phrase.Grouped(len(levelsWhere(levels, levelFacts.failed)))})
}
