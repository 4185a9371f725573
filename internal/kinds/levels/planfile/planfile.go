// Package planfile reads a designer's plan: a spreadsheet that gives each level
// a target.
package planfile

import (
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/options"
)

// A Rate is a win rate, or a difference between two, in thousandths.
type Rate int

// Share returns the rate from 0 to 1.
func (r Rate) Share() float64 { return float64(r) / 1000 }

// RateOf returns the rate that is nearest a share from 0 to 1.
func RateOf(share float64) Rate { return Rate(math.Round(1000 * share)) }

// DefaultTolerance holds for a row that gives none.
const DefaultTolerance Rate = 100

// A Target is what a plan asks of one level.
type Target struct {
	Level     int    `json:"level"`
	Rate      Rate   `json:"rate"`
	Tolerance Rate   `json:"tolerance"`
	Tag       string `json:"tag,omitzero"`
	// Skeleton, Tiles and Symbols are zero where the generator may choose.
	Skeleton string `json:"skeleton,omitzero"`
	Tiles    int    `json:"tiles,omitzero"`
	Symbols  int    `json:"symbols,omitzero"`
	// Place is that of the row, for messages. It is not stored with an order.
	Place string `json:"-"`
}

// A Plan is the rows of a file, in order.
type Plan struct {
	path string
	rows []row
}

type row struct {
	place                string
	levels               options.Range
	rate, tiles, symbols ramp
	tolerance            Rate
	tag, skeleton        string
}

// A ramp is a value at a row's first level and at its last.
type ramp struct{ from, to int }

// at returns the multiple of step that is nearest the ramp at a level. Both ends
// are such multiples.
func (r ramp) at(level int, levels options.Range, step int) int {
	if levels.Len() == 1 {
		return r.from
	}
	span, done := int64(levels.Len()-1), int64(level-levels.First)
	sum := int64(r.from/step)*(span-done) + int64(r.to/step)*done
	return step * int((2*sum+span)/(2*span))
}

// Levels returns those that have a target.
func (p Plan) Levels() options.Ranges {
	ranges := make([]options.Range, len(p.rows))
	for i, r := range p.rows {
		ranges[i] = r.levels
	}
	return options.Union(ranges...)
}

// Targets returns a target for each of the levels, which ascend, from the last row
// that has it. Match is the number of tiles that leave the board together.
func (p Plan) Targets(levels []int, match int) ([]Target, error) {
	if gaps := options.RangesOf(levels).Without(p.Levels()); len(gaps) > 0 {
		return nil, p.gapError(gaps)
	}
	rowOf := make([]int32, len(levels))
	for index, r := range p.rows {
		for _, tiles := range []int{r.tiles.from, r.tiles.to} {
			if below := tiles - tiles%match; below != tiles {
				return nil, fmt.Errorf("%s: %d tiles cannot all be matched in sets of %d; use %d or %d", r.place, tiles, match, max(below, match), max(below, match)+match)
			}
		}
		start, _ := slices.BinarySearch(levels, r.levels.First)
		end, _ := slices.BinarySearch(levels, r.levels.Last+1)
		for i := start; i < end; i++ {
			rowOf[i] = int32(index)
		}
	}
	targets := make([]Target, len(levels))
	for i, level := range levels {
		r := p.rows[rowOf[i]]
		targets[i] = Target{
			Level: level, Rate: Rate(r.rate.at(level, r.levels, 1)), Tolerance: r.tolerance, Tag: r.tag, Skeleton: r.skeleton,
			Tiles: r.tiles.at(level, r.levels, match), Symbols: r.symbols.at(level, r.levels, 1), Place: r.place,
		}
	}
	return targets, nil
}
