package levels

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const rulesLabel = "Rules: "

// reportedFindings are in the report's order.
var reportedFindings = []struct{ name, title string }{
	{"outlying", "Outlying"}, {"off-target", "Off target"}, {"duplicate", "Duplicate"}, {"changed", "Changed"},
}

// checkVerdict checks the range and the date, the rules, the banner, each finding
// that may fail the sweep, and the counts.
func (f reportFacts) checkVerdict(s *reportSection) error {
	want := []string{wantedSpan(f.levels) + "·" + f.order.Date.UTC().Format("2 January 2006, 15:04 UTC") + "·" + anyText}
	if !f.firstEdition {
		want = append(want, rulesLabel+f.wantedRules())
	}
	want = append(want, f.wantedBanner()...)
	for _, finding := range reportedFindings {
		switch found := f.found(finding.name); {
		case !f.isFatal(finding.name):
		case len(found) == 0:
			want = append(want, "passed", finding.title+": none")
		default:
			want = append(want, "FAILED", finding.title+": "+wantedNumbers(found))
		}
	}
	if want = append(want, f.wantedCounts()...); len(s.texts) != len(want) {
		return errors.New("page 1: it lacks the verdict or the counts, or has more than those")
	}
	return reportRow(s.texts).check(want)
}

func (f reportFacts) wantedRules() string {
	games, player := f.games(), cmp.Or(f.Player, mahjong.Casual)
	switch len(games) {
	case 0:
		return "no level is valid" + anyText
	case 1:
		return fmt.Sprintf("%v. Player: %s.", games[0], player)
	}
	return fmt.Sprintf("each level's own, of %d kinds. Player: %s.", len(games), player)
}

func (f reportFacts) wantedBanner() []string {
	var failed []int
	for _, l := range levelsWhere(f.levels, levelFacts.failed) {
		failed = append(failed, l.Number)
	}
	all := " of " + phrase.CountedGrouped(len(f.levels), "level")
	switch solved := phrase.Grouped(len(f.levels)) + all + " solved"; {
	case len(failed) > 0:
		return []string{"FAILED", phrase.Grouped(len(failed)) + all + " did not pass the gate", "Not solved: " + wantedNumbers(failed)}
	case !f.passed():
		return []string{"FAILED", solved + ", but a check failed", anyText}
	default:
		return []string{"PASSED", solved, anyText}
	}
}

func wantedNumbers(levels []int) string {
	const mostNamed = 8
	var named []string
	for _, level := range levels[:min(len(levels), mostNamed)] {
		named = append(named, strconv.Itoa(level))
	}
	text := phrase.Noun(len(levels), "level") + " " + strings.Join(named, ", ")
	if len(levels) > mostNamed {
		text += " and " + phrase.Grouped(len(levels)-mostNamed) + " more"
	}
	return text
}

func (f reportFacts) wantedCounts() (want []string) {
	for _, verdict := range verdicts {
		want = append(want, countWhere(f.levels, func(l levelFacts) bool { return l.Verdict == verdict }), string(verdict))
	}
	isShown := map[string]bool{"outlying": true, "off-target": f.hasTargets(), "duplicate": !f.firstEdition, "changed": f.Compare != ""}
	for _, finding := range reportedFindings {
		if isShown[finding.name] {
			want = append(want, phrase.Grouped(len(f.found(finding.name))), strings.ToLower(finding.title))
		}
	}
	if redealt := countWhere(f.levels, levelFacts.isRedealt); redealt != "0" {
		want = append(want, redealt, "redealt")
	}
	return want
}

func countWhere(levels []levelFacts, keep func(levelFacts) bool) string {
	return phrase.Grouped(len(levelsWhere(levels, keep)))
}

func (l levelFacts) isRedealt() bool { return l.Redealt }

func (l levelFacts) isOffTarget() bool { return l.offTarget }

func (l levelFacts) isDuplicate() bool { return l.duplicateOf != nil }
