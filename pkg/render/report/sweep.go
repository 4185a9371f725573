package report

import (
	"slices"
	"time"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A Sweep is what a report shows. Characters that its font lacks print as
// question marks, so no name can stop a report.
type Sweep struct {
	Name string
	Date time.Time
	// Source says in a few words where the levels came from.
	Source string
	// Levels are in ascending order of number.
	Levels []Level
	// Comparison is nil unless the sweep was compared with an earlier one.
	Comparison *Comparison
	// FailOn lists the findings that fail the sweep, as a level that is not solved
	// always does.
	FailOn []Finding
}

// A Level is the gate's result and how it sits among its neighbours.
type Level struct {
	gate.Result
	// Neighbours is the mean win rate of the solved levels around it, from 0 to 1.
	Neighbours float64
	// Outlier says that its own win rate strays too far from that.
	Outlier bool
	// Strays has an entry for each measure on which the level is outlying, the win
	// rate included, in the order of the [Measure] constants.
	Strays []Stray
	// Planned is nil unless a plan gives the level a target.
	Planned *Target
	// OffTarget says that it is solved, with a win rate outside the target's tolerance.
	OffTarget bool
	// DuplicateOf is the number of the first level with the same board, or nil if
	// this is the first.
	DuplicateOf *int
	// Redealt says that this sweep dealt the level again.
	Redealt bool
}

// A Target is what a plan asks of a level.
type Target struct {
	// WinRate, and the Tolerance on either side of it, are from 0 to 1.
	WinRate, Tolerance float64
	// Tag is the designer's word for the level, such as "boss". It may be empty.
	Tag string
}

// A Measure is one of the measures of difficulty.
type Measure string

// The measures.
const (
	WinRate    Measure = "win_rate"
	Moves      Measure = "moves"
	ThreeSlots Measure = "three_slots"
)

// A Stray is a measure on which a level is outlying.
type Stray struct {
	Measure Measure
	// Value is the level's own, and Neighbours what it was compared with. Win
	// rates are from 0 to 1.
	Value, Neighbours float64
}

// A Comparison lists what differs from an earlier sweep.
type Comparison struct {
	Earlier string
	Changes []Change
}

// A Change says in words how a level differs, such as "verdict solved to invalid".
type Change struct {
	Level int
	What  string
}

// A Finding is something other than a verdict that can be made to fail a sweep.
type Finding string

// The findings.
const (
	Duplicate Finding = "duplicate"
	OffTarget Finding = "off-target"
	Changed   Finding = "changed"
	Outlying  Finding = "outlying"
)

// Found returns the numbers of the levels with a finding, in ascending order,
// whether or not it fails the sweep.
func (s Sweep) Found(finding Finding) []int {
	var numbers []int
	if finding == Changed && s.Comparison != nil {
		for _, change := range s.Comparison.Changes {
			numbers = append(numbers, change.Level)
		}
	}
	for _, level := range s.Levels {
		if finding == Duplicate && isDuplicate(level) || finding == OffTarget && isOffTarget(level) || finding == Outlying && isOutlier(level) {
			numbers = append(numbers, level.Number)
		}
	}
	return numbers
}

// Passed reports whether every level is solved, and none has a finding in FailOn.
func (s Sweep) Passed() bool {
	return !slices.ContainsFunc(s.Levels, hasFailed) && !slices.ContainsFunc(s.FailOn, func(f Finding) bool { return len(s.Found(f)) > 0 })
}

func hasFailed(level Level) bool { return level.Verdict != mahjong.Solved }

func isOutlier(level Level) bool { return level.Outlier || len(level.Strays) > 0 }

func isOffTarget(level Level) bool { return level.OffTarget }

func isDuplicate(level Level) bool { return level.DuplicateOf != nil }

func (s Sweep) filter(keep func(Level) bool) []Level {
	var kept []Level
	for _, level := range s.Levels {
		if keep(level) {
			kept = append(kept, level)
		}
	}
	return kept
}
