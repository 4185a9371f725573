package levels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

// A summary explains the first few levels, and then gives only numbers.
const (
	mostExplained = 10
	mostNamed     = 200
)

func (p *plan) summarise(sweep report.Sweep) string {
	lines := summariseGate(sweep, failuresOf(sweep, p.remarksOn(sweep)))
	if p.Rules != (mahjong.Rules{}) || p.Player != "" {
		lines = append(lines, fmt.Sprintf("Rules: %v. Win rates are the %s player's.", p.Rules, cmp.Or(p.Player, mahjong.Casual)))
	}
	lines = append(lines, p.summariseRedeal(sweep)...)
	lines = append(lines, p.summariseTargets(sweep)...)
	if numbers := sweep.Found(report.Duplicate); len(numbers) > 0 {
		lines = append(lines, fmt.Sprintf("The same board as an earlier level, %s: %s.", p.consequenceOf(report.Duplicate), nameLevels(numbers, tableFile)))
	}
	if numbers := levelsStrayingIn(sweep, report.WinRate); len(numbers) > 0 {
		lines = append(lines, fmt.Sprintf("Outlying in win rate, %s: %s.", p.consequenceOf(report.Outlying), nameLevels(numbers, tableFile)))
	}
	if p.extended { // Otherwise that line comes with the supplement.
		lines = append(lines, p.summariseEffort(sweep))
	}
	lines = append(lines, p.describeGameChange())
	if c := sweep.Comparison; c != nil {
		lines = append(lines, summariseChanges(c)...)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func summariseGate(sweep report.Sweep, failures []failure) []string {
	counts := make(Tally)
	for _, level := range sweep.Levels {
		counts[level.Verdict]++
	}
	if len(failures) == 0 {
		return []string{fmt.Sprintf("Passed: %d of %s solved.", len(sweep.Levels), phrase.Counted(len(sweep.Levels), "level"))}
	}
	causes := []string{counts.String()}
	for _, finding := range sweep.FailOn {
		if found := len(sweep.Found(finding)); found > 0 {
			causes = append(causes, fmt.Sprintf("%d %s", found, finding))
		}
	}
	var numbers []int
	var explained []string
	removed := 0
	for _, f := range failures {
		numbers, explained = append(numbers, f.level), append(explained, f.sentence)
		if _, swept := slices.BinarySearchFunc(sweep.Levels, f.level, func(l report.Level, n int) int { return cmp.Compare(l.Number, n) }); !swept {
			removed++
		}
	}
	heading := fmt.Sprintf("Failed: %d of %s did not pass the gate (%s).", len(failures), phrase.Counted(len(sweep.Levels)+removed, "level"), strings.Join(causes, "; "))
	lines := append([]string{heading}, explainSome(explained, numbers, tableFile)...)
	if counts[mahjong.Undecided] > 0 {
		lines = append(lines, `A larger "steps" may decide the undecided.`)
	}
	return lines
}

func (p *plan) consequenceOf(finding report.Finding) string {
	if p.failsOn(finding) {
		return "which fails the sweep"
	}
	return "which blocks nothing"
}

// summariseTargets tells of the levels that missed their targets, or that a plan was met.
func (p *plan) summariseTargets(sweep report.Sweep) []string {
	missed := sweep.Found(report.OffTarget)
	if len(missed) == 0 {
		if !p.followsCurve() && slices.ContainsFunc(sweep.Levels, func(l report.Level) bool { return l.Target > 0 && !hasFailed(l) }) {
			return []string{"No level is off target."}
		}
		return nil
	}
	lines := []string{fmt.Sprintf("Off target, %s: %s.", p.consequenceOf(report.OffTarget), nameLevels(missed, tableFile))}
	var worst report.Level
	for _, level := range sweep.Levels {
		if level.OffTarget() && missOf(level) > missOf(worst) {
			worst = level
		}
	}
	cure := "larger skeletons or more symbols allow harder levels"
	if worst.WinRate() < worst.Target {
		cure = "fewer symbols make a level easier"
	}
	return append(lines, fmt.Sprintf("  the furthest is level %d, with %s; %s", worst.Number, describeMiss(worst.WinRate(), worst.Target), cure))
}

func missOf(level report.Level) float64 { return math.Abs(level.WinRate() - level.Target) }

func levelsStrayingIn(sweep report.Sweep, measures ...report.Measure) (numbers []int) {
	for _, level := range sweep.Levels {
		if slices.ContainsFunc(level.Strays, func(s report.Stray) bool { return slices.Contains(measures, s.Measure) }) {
			numbers = append(numbers, level.Number)
		}
	}
	return numbers
}

// summariseEffort returns a line, or "" if no level is outlying in effort.
func (p *plan) summariseEffort(sweep report.Sweep) string {
	numbers := levelsStrayingIn(sweep, report.Moves, report.ThreeSlots)
	if len(numbers) == 0 {
		return ""
	}
	return fmt.Sprintf("Outlying in moves or three-slot moments, %s: %s. See %s.", p.consequenceOf(report.Outlying), nameLevels(numbers, outliersFile), outliersFile)
}

// summariseRedeal names the levels that were dealt again, and those that were chosen
// and are no better.
func (p *plan) summariseRedeal(sweep report.Sweep) (lines []string) {
	if p.Redeal.isZero() {
		return nil
	}
	var redealt, unmended, invalid []int
	for _, level := range sweep.Levels {
		if level.Redealt {
			redealt = append(redealt, level.Number)
		}
		switch {
		case !p.Redeal.stillApplies(level):
		case level.Verdict == mahjong.Invalid:
			invalid = append(invalid, level.Number)
		default:
			unmended = append(unmended, level.Number)
		}
	}
	lines = []string{"No level was dealt again."}
	if len(redealt) > 0 {
		lines = []string{fmt.Sprintf("Dealt again: %s.", nameLevels(redealt, tableFile))}
	}
	if len(invalid) > 0 {
		lines = append(lines, fmt.Sprintf("Dealing again cannot mend %s; correct the pack, going by the reasons in %s.", nameLevels(invalid, tableFile), tableFile))
	}
	if len(unmended) > 0 {
		lines = append(lines, fmt.Sprintf("Dealing again cannot mend %s; change the skeleton or the target.", nameLevels(unmended, tableFile)))
	}
	return lines
}

func summariseChanges(c *report.Comparison) []string {
	if len(c.Changes) == 0 {
		return []string{fmt.Sprintf("No level changed since sweep %s.", c.Earlier)}
	}
	var numbers []int
	var explained []string
	for _, change := range c.Changes {
		numbers, explained = append(numbers, change.Level), append(explained, fmt.Sprintf("level %d: %s", change.Level, change.What))
	}
	heading := fmt.Sprintf("%s changed since sweep %s:", phrase.Counted(len(numbers), "level"), c.Earlier)
	return append([]string{heading}, explainSome(explained, numbers, changesFile)...)
}

func explainSome(explanations []string, numbers []int, file string) []string {
	var lines []string
	for _, explanation := range explanations[:min(len(explanations), mostExplained)] {
		lines = append(lines, "  "+explanation)
	}
	if len(numbers) > mostExplained {
		lines = append(lines, "  and "+nameLevels(numbers[mostExplained:], file))
	}
	return lines
}

// nameLevels writes ascending numbers as "levels 3, 7-9", and refers to a file
// for what does not fit.
func nameLevels(numbers []int, file string) string {
	ranges := options.RangesOf(numbers)
	named := ranges[:min(len(ranges), mostNamed)]
	text := phrase.Noun(len(numbers), "level") + " " + strings.ReplaceAll(named.String(), ",", ", ")
	if more := len(numbers) - named.Len(); more > 0 {
		text += fmt.Sprintf(", and %d more in %s", more, file)
	}
	return text
}
