package levels

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// reportFacts are the facts as one edition of the report shows them.
type reportFacts struct {
	*sweepFacts
	// firstEdition is the report that the first release writes. It names no rules,
	// knows no targets, duplicates or strays but in win rate, and has no contact sheet.
	firstEdition bool
}

// A wantedSection is a heading that the report must have, and the check of what
// stands under it.
type wantedSection struct {
	heading string
	check   func(*reportSection) error
}

// checkReport reads every page, whatever the coverage, since their number is bounded.
func (f *sweepFacts) checkReport(ctx context.Context, pdf []byte) error {
	title := "Level sweep " + string(f.order.Name)
	sections, err := readReport(ctx, pdf, title)
	if err != nil {
		return err
	}
	wanted := f.forEditionOf(sections[0]).wantedSections(title)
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

// forEditionOf accepts the first edition only for an order that a worker of the
// first release could have finished.
func (f *sweepFacts) forEditionOf(verdict *reportSection) reportFacts {
	if f.extended || len(verdict.texts) > 1 && strings.HasPrefix(verdict.texts[1].Value, rulesLabel) {
		return reportFacts{sweepFacts: f}
	}
	known := *f
	known.levels = slices.Clone(f.levels)
	for i := range known.levels {
		l := &known.levels[i]
		l.strays, l.planned, l.offTarget, l.duplicateOf = nil, false, false, nil
	}
	return reportFacts{&known, true}
}

func (f reportFacts) wantedSections(title string) []wantedSection {
	failed, outlying := levelsWhere(f.levels, levelFacts.failed), levelsWhere(f.levels, levelFacts.isOutlying)
	wanted := slices.Concat(
		[]wantedSection{{title, f.checkVerdict}, {"Difficulty", f.checkCurves}},
		wantedList("Levels that did not pass", failed, func(l levelFacts) []string { return []string{string(l.Verdict), l.Reason} }),
		f.wantedFindings(), f.wantedChanges(),
		[]wantedSection{{"Difficulty by stage", f.checkStages}}, f.wantedStrips(),
		f.wantedBoards("Failed boards", failed), f.wantedBoards("Outlying boards", outlying),
	)
	if !f.firstEdition {
		wanted = append(wanted, wantedSection{"Contact sheet", f.checkContactSheet})
	}
	return wanted
}

// wantedBoards returns the section that draws the levels, if there are any.
func (f reportFacts) wantedBoards(heading string, levels []levelFacts) []wantedSection {
	if len(levels) == 0 {
		return nil
	}
	var captions [][]string
	for _, level := range levels {
		captions = append(captions, []string{"Level " + strconv.Itoa(level.Number) + ": " + f.findingOf(level)})
	}
	return []wantedSection{{heading, func(s *reportSection) error { return s.checkList(s.captions(), captions, tableFile) }}}
}

func (f reportFacts) findingOf(l levelFacts) string {
	if l.failed() {
		return string(l.Verdict)
	}
	isEasier, than := l.WinRate() > l.neighbours, "its neighbours"
	if !f.firstEdition {
		first := l.strays[0]
		if isEasier, than = first.value < first.neighbours, "expected"; first.measure == "win_rate" {
			isEasier = !isEasier
		}
	}
	if isEasier {
		return "easier than " + than
	}
	return "harder than " + than
}

// games returns the different rules of the valid levels.
func (f reportFacts) games() (games []mahjong.Rules) {
	for _, l := range f.levels {
		if rules := l.Rules.WithDefaults(); l.Verdict != mahjong.Invalid && !slices.Contains(games, rules) {
			games = append(games, rules)
		}
	}
	return games
}

// showsThreeSlots is false where no level is played with a tray.
func (f reportFacts) showsThreeSlots() bool {
	return f.firstEdition || slices.ContainsFunc(f.games(), func(r mahjong.Rules) bool { return r.Rule != mahjong.ClassicRule })
}

func (f reportFacts) hasTargets() bool {
	return slices.ContainsFunc(f.levels, func(l levelFacts) bool { return l.planned })
}

func wantedSpan(levels []levelFacts) string {
	if len(levels) == 1 {
		return fmt.Sprintf("Level %d", levels[0].Number)
	}
	return fmt.Sprintf("Levels %d to %d", levels[0].Number, levels[len(levels)-1].Number)
}
