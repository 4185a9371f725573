package levels

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

// A failure is why a level stops a release.
type failure struct {
	level int
	// cause is the verdict, or else the first finding that the sweep fails on.
	cause string
	// sentence names the level, and reason does not.
	sentence, reason string
}

// failuresOf returns a failure for each level that has one, in order.
func failuresOf(sweep report.Sweep, remarks map[int][]remark) []failure {
	byLevel := make(map[int]failure)
	for number, all := range remarks {
		if fatal := slices.DeleteFunc(slices.Clone(all), func(r remark) bool { return !slices.Contains(sweep.FailOn, r.finding) }); len(fatal) > 0 {
			reason := joinRemarks(fatal)
			byLevel[number] = failure{number, string(fatal[0].finding), fmt.Sprintf("level %d fails on %s", number, reason), reason}
		}
	}
	for _, level := range sweep.Levels {
		if hasFailed(level) {
			byLevel[level.Number] = failure{level.Number, string(level.Verdict), fmt.Sprintf("level %d is %s: %s", level.Number, level.Verdict, level.Reason), level.Reason}
		}
	}
	return slices.SortedFunc(maps.Values(byLevel), func(a, b failure) int { return cmp.Compare(a.level, b.level) })
}

func joinRemarks(remarks []remark) string {
	parts := make([]string, len(remarks))
	for i, r := range remarks {
		parts[i] = r.String()
	}
	return strings.Join(parts, "; ")
}

func hasFailed(level report.Level) bool { return level.Verdict != mahjong.Solved }
