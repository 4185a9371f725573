package levels

import (
	"fmt"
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

func summarise(sweep report.Sweep) string {
	var failed, outlying []int
	var explained []string
	counts := make(Tally)
	for _, level := range sweep.Levels {
		counts[level.Verdict]++
		if hasFailed(level) {
			failed, explained = append(failed, level.Number), append(explained, describeFailure(level))
		}
		if level.Outlier {
			outlying = append(outlying, level.Number)
		}
	}

	lines := []string{fmt.Sprintf("Passed: %d of %s solved.", len(sweep.Levels), phrase.Counted(len(sweep.Levels), "level"))}
	if len(failed) > 0 {
		lines = []string{fmt.Sprintf("Failed: %d of %s did not pass the gate (%s).", len(failed), phrase.Counted(len(sweep.Levels), "level"), counts)}
		lines = append(lines, explainSome(explained, failed, tableFile)...)
	}
	if counts[mahjong.Undecided] > 0 {
		lines = append(lines, `A larger "steps" may decide the undecided.`)
	}
	if len(outlying) > 0 {
		lines = append(lines, fmt.Sprintf("Outlying in win rate, which blocks nothing: %s.", nameLevels(outlying, tableFile)))
	}
	if c := sweep.Comparison; c != nil {
		lines = append(lines, summariseChanges(c)...)
	}
	return strings.Join(lines, "\n")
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

func describeFailure(level report.Level) string {
	return fmt.Sprintf("level %d is %s: %s", level.Number, level.Verdict, level.Reason)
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
	noun := phrase.Noun(len(numbers), "level")
	var runs []string
	for len(numbers) > 0 && len(runs) < mostNamed {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		runs, numbers = append(runs, options.Range{First: numbers[0], Last: numbers[length-1]}.String()), numbers[length:]
	}
	if len(numbers) > 0 {
		runs = append(runs, fmt.Sprintf("and %d more in %s", len(numbers), file))
	}
	return noun + " " + strings.Join(runs, ", ")
}
