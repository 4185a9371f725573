package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

// allFindings are in the order in which an order stores them and files show them.
var allFindings = []report.Finding{report.Duplicate, report.OffTarget, report.Changed, report.Outlying}

// parseFindings gives one spelling to a list in any order. It keeps unknown words,
// for the check of the parameters to refuse.
func parseFindings(words []string) (findings []report.Finding) {
	for _, word := range words {
		findings = append(findings, report.Finding(strings.ToLower(strings.TrimSpace(word))))
	}
	slices.SortFunc(findings, func(a, b report.Finding) int { return slices.Index(allFindings, a) - slices.Index(allFindings, b) })
	return slices.Compact(findings)
}

func toleranceOf(level mahjong.Level) float64 {
	return cmp.Or(level.Tolerance, mahjong.DefaultTolerance)
}

// flagDuplicates marks each valid level whose board an earlier one has. The lines are
// the levels' own, in the same order.
func flagDuplicates(levels []report.Level, lines []pack.Line) {
	first := make(map[uint64]int, len(levels))
	for i, level := range levels {
		if level.Verdict == mahjong.Invalid {
			continue
		}
		hash := lines[i].BoardHash()
		if number, seen := first[hash]; seen {
			levels[i].DuplicateOf = &number
		} else {
			first[hash] = level.Number
		}
	}
}

// A remark is a finding about one level, in words.
type remark struct {
	finding report.Finding
	words   string
}

func (r remark) String() string { return fmt.Sprintf("%s: %s", r.finding, r.words) }

// remarksOn returns each level's findings, by its number. A level that was removed
// since an earlier sweep has one too.
func (p *plan) remarksOn(sweep report.Sweep) map[int][]remark {
	remarks := make(map[int][]remark)
	add := func(level int, finding report.Finding, words string) {
		remarks[level] = append(remarks[level], remark{finding, words})
	}
	for _, level := range sweep.Levels {
		if level.DuplicateOf != nil {
			add(level.Number, report.Duplicate, fmt.Sprintf("the same board as level %d", *level.DuplicateOf))
		}
		if level.OffTarget() {
			add(level.Number, report.OffTarget, describeMiss(level.WinRate(), level.Target))
		}
	}
	if sweep.Comparison != nil {
		for _, change := range sweep.Comparison.Changes {
			add(change.Level, report.Changed, change.What)
		}
	}
	for _, level := range sweep.Levels {
		if words := p.describeStrays(level); words != "" {
			add(level.Number, report.Outlying, words)
		}
	}
	return remarks
}

func describeMiss(rate, target float64) string {
	return fmt.Sprintf("a win rate of %s for a target of %s", formatRate(rate), formatRate(target))
}

func (p *plan) describeStrays(level report.Level) string {
	var parts []string
	switch {
	case level.Outlier && level.Target > 0 && !p.followsCurve():
		parts = append(parts, describeMiss(level.WinRate(), level.Target))
	case level.Outlier:
		parts = append(parts, fmt.Sprintf("a win rate of %s among neighbours of %s", formatRate(level.WinRate()), formatRate(level.Neighbours)))
	}
	nouns := map[report.Measure]string{report.Moves: "moves", report.ThreeSlots: "three-slot moments"}
	for _, s := range level.Strays {
		if s.Measure != report.WinRate {
			parts = append(parts, fmt.Sprintf("%s %s among neighbours of %s", formatMean(s.Value), nouns[s.Measure], formatMean(s.Neighbours)))
		}
	}
	return strings.Join(parts, ", ")
}
