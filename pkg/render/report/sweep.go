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
	// DuplicateOf is the number of the first level with the same board, or nil if
	// this is the first.
	DuplicateOf *int
	// Redealt says that this sweep dealt the level again.
	Redealt bool
	// Mean is the effort over many games, by which a solved level is judged. If it is
	// nil, the curves show the result's one game.
	Mean *gate.Effort
	// SymbolNames gives, by a symbol's number, what a pack calls it. It is nil if the
	// pack has the numbers themselves.
	SymbolNames []string
	// Stored is nil if the level has its Board.
	Stored *StoredBoard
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
		if level.has(finding) {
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

func isValid(level Level) bool { return level.Verdict != mahjong.Invalid }

func isPlanned(level Level) bool { return level.Target > 0 }

func isOutlier(level Level) bool { return level.has(Outlying) }

func isRedealt(level Level) bool { return level.Redealt }

// has is false for [Changed], which only a comparison knows.
func (l Level) has(finding Finding) bool {
	return finding == Duplicate && l.DuplicateOf != nil || finding == OffTarget && l.OffTarget() ||
		finding == Outlying && (l.Outlier || len(l.Strays) > 0)
}

func (l Level) effort() gate.Effort {
	if l.Mean != nil {
		return *l.Mean
	}
	return gate.Effort{Moves: float64(l.Moves), ThreeSlots: float64(l.ThreeSlots)}
}

// strays allows for a caller that sets only Outlier and Neighbours.
func (l Level) strays() []Stray {
	if l.Outlier && len(l.Strays) == 0 {
		return []Stray{{WinRate, l.WinRate(), l.Neighbours}}
	}
	return l.Strays
}

func (s Sweep) levelsWith(finding Finding) []Level {
	return s.filter(func(level Level) bool { return level.has(finding) })
}

func (s Sweep) filter(keep func(Level) bool) []Level {
	var kept []Level
	for _, level := range s.Levels {
		if keep(level) {
			kept = append(kept, level)
		}
	}
	return kept
}
