package levels

import (
	"cmp"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// Results are what a complete sweep found. They hold no boards and never change, so
// they are small enough to keep and safe to share.
type Results struct {
	Overview
	// Rows ascend by level.
	Rows []Row
	// Failures has the levels that stop a release, in order.
	Failures []Failure
	// Compared is nil unless the order named a sweep to compare with.
	Compared *Comparison

	order      *orders.Order
	parameters parameters
	// lines are outlines without their text, in the order of Rows.
	lines []pack.Line
}

// An Overview is a sweep at a glance.
type Overview struct {
	Order  jobs.Name        `json:"order"`
	Date   time.Time        `json:"date"`
	Passed bool             `json:"passed"`
	Rules  mahjong.Rules    `json:"rules"`
	Player mahjong.Player   `json:"player" doc:"Whose win rate is measured."`
	FailOn []report.Finding `json:"fail_on,omitempty" doc:"The findings that fail this sweep."`

	Levels     int `json:"levels"`
	Solved     int `json:"solved"`
	Failed     int `json:"failed" doc:"Levels that are not solved, or have a finding of fail_on. A level that was removed may be one."`
	Outlying   int `json:"outlying"`
	OffTarget  int `json:"off_target"`
	Duplicates int `json:"duplicates"`
}

// A Row is what a sweep found of one level.
type Row struct {
	Level   int             `json:"level"`
	Verdict mahjong.Verdict `json:"verdict" enum:"solved,unsolvable,undecided,invalid"`
	Reason  string          `json:"reason,omitempty" doc:"Why it is not solved."`
	Failed  bool            `json:"failed" doc:"It is not solved, or has a finding that fails the sweep."`

	WinRate    float64 `json:"win_rate" doc:"From 0 to 1. Like the other measures, it is 0 for an invalid level."`
	Target     float64 `json:"target,omitzero" doc:"That of the plan or the pack, or else of the generator's own line."`
	Tolerance  float64 `json:"tolerance,omitzero"`
	Moves      int     `json:"moves"`
	ThreeSlots int     `json:"three_slots"`

	Skeleton string `json:"skeleton,omitempty"`
	Tiles    int    `json:"tiles"`
	Symbols  int    `json:"symbols"`
	Tag      string `json:"tag,omitempty"`
	Redealt  bool   `json:"redealt,omitzero"`

	OffTarget   bool    `json:"off_target"`
	Strays      []Stray `json:"outlying,omitempty"`
	DuplicateOf *int    `json:"duplicate_of,omitempty" doc:"The first level with the same board."`
}

// IsMeasured is false for an invalid level, which has no difficulty.
func (r Row) IsMeasured() bool { return r.Verdict != mahjong.Invalid }

// A Stray is a measure on which a level is outlying, as in outliers.csv.
type Stray struct {
	Measure    report.Measure `json:"measure" enum:"win_rate,moves,three_slots"`
	Value      float64        `json:"value"`
	Neighbours float64        `json:"neighbours" doc:"What the value was compared with."`
}

// A Failure is why a level stops a release.
type Failure struct {
	Level  int    `json:"level"`
	Cause  string `json:"cause" doc:"The verdict, or else the first finding that fails the sweep."`
	Reason string `json:"reason"`
}

// resultsOf takes the levels' lines too, in the same order.
func (p *plan) resultsOf(sweep report.Sweep, lines []pack.Line) *Results {
	r := &Results{parameters: p.parameters, lines: lines, Rows: make([]Row, len(lines))}
	r.Overview = Overview{
		Order: p.order.Name, Date: p.order.Date, Passed: sweep.Passed(), FailOn: p.FailOn,
		Rules: p.Rules.WithDefaults(), Player: cmp.Or(p.Player, mahjong.Casual), Levels: len(lines),
		Outlying: len(sweep.Found(report.Outlying)), OffTarget: len(sweep.Found(report.OffTarget)), Duplicates: len(sweep.Found(report.Duplicate)),
	}
	for i, level := range sweep.Levels {
		if r.Rows[i] = rowOf(level, lines[i]); !hasFailed(level) {
			r.Solved++
		}
	}
	for _, f := range failuresOf(sweep, p.remarksOn(sweep)) {
		r.Failures = append(r.Failures, Failure{f.level, f.cause, f.reason})
		if i, swept := r.index(f.level); swept {
			r.Rows[i].Failed = true
		}
	}
	r.Failed = len(r.Failures)
	return r
}

func rowOf(level report.Level, line pack.Line) Row {
	row := Row{
		Level: level.Number, Verdict: level.Verdict, Reason: level.Reason,
		WinRate: level.WinRate(), Target: level.Target, Moves: level.Moves, ThreeSlots: level.ThreeSlots,
		Skeleton: level.Skeleton, Tiles: line.Tiles(), Symbols: line.Symbols(), Tag: level.Tag, Redealt: level.Redealt,
		OffTarget: level.OffTarget(), DuplicateOf: level.DuplicateOf,
	}
	if level.Target > 0 {
		row.Tolerance = toleranceOf(level.Level)
	}
	for _, stray := range level.Strays {
		row.Strays = append(row.Strays, Stray(stray))
	}
	return row
}

func (r *Results) index(level int) (int, bool) {
	return slices.BinarySearchFunc(r.Rows, level, func(row Row, level int) int { return cmp.Compare(row.Level, level) })
}

// Row returns a level's row, or nil if the sweep has none.
func (r *Results) Row(level int) *Row {
	if i, swept := r.index(level); swept {
		return &r.Rows[i]
	}
	return nil
}
