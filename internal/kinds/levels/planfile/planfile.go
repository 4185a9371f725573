// Package planfile reads a designer's plan: a spreadsheet that gives each level
// a target.
package planfile

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A Rate is a win rate, or a difference between two, in thousandths.
type Rate int

// Share returns the rate from 0 to 1.
func (r Rate) Share() float64 { return float64(r) / 1000 }

// rateOf returns the rate that is nearest a share from 0 to 1.
func rateOf(share float64) Rate { return Rate(math.Round(1000 * share)) }

// leastRate stands for 0%, since a level with a target of 0 has none. It is less
// than one game in the gate's count.
const leastRate Rate = 1

// DefaultTolerance holds for a row that gives none.
const DefaultTolerance Rate = 100

// A Target is what a plan asks of one level.
type Target struct {
	Level           int
	Rate, Tolerance Rate
	Tag             string
	// Skeleton, Tiles and Symbols are zero where the generator may choose.
	Skeleton       string
	Tiles, Symbols int
	// Place is that of the row, for messages.
	Place string
}

// A Plan is the rows of a file. The zero plan has no target for any level.
type Plan struct {
	rows []row
	// starts ascend. From each up to the next, levels follow the row whose index is
	// in owners, or none if that is noRow.
	starts, owners []int
}

const noRow = -1

// A row is stored with an order as JSON.
type row struct {
	Levels    options.Range `json:"levels"`
	Rate      ramp          `json:"target"`
	Tolerance Rate          `json:"tolerance"`
	Tag       string        `json:"tag,omitzero"`
	Skeleton  string        `json:"skeleton,omitzero"`
	Tiles     ramp          `json:"tiles,omitzero"`
	Symbols   ramp          `json:"symbols,omitzero"`
	place     string
}

// A ramp is a value at a row's first level and at its last.
type ramp struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// at returns the multiple of step that is nearest the ramp at a level. Both ends
// are such multiples.
func (r ramp) at(level int, levels options.Range, step int) int {
	if levels.Len() == 1 {
		return r.From
	}
	span, done := int64(levels.Len()-1), int64(level-levels.First)
	sum := int64(r.From/step)*(span-done) + int64(r.To/step)*done
	return step * int((2*sum+span)/(2*span))
}

// newPlan lets each row override those before it.
func newPlan(rows []row) Plan {
	p := Plan{rows: rows}
	for _, r := range rows {
		p.starts = append(p.starts, r.Levels.First, r.Levels.Last+1)
	}
	slices.Sort(p.starts)
	p.starts = slices.Compact(p.starts)
	p.owners = slices.Repeat([]int{noRow}, len(p.starts))
	// Later rows choose first, so that each stretch is visited once however many overlap.
	unowned := newIndexSet(len(p.starts))
	for index, r := range slices.Backward(rows) {
		first, _ := slices.BinarySearch(p.starts, r.Levels.First)
		for i := unowned.next(first); p.starts[i] <= r.Levels.Last; i = unowned.next(i) {
			p.owners[i] = index
			unowned.remove(i)
		}
	}
	return p
}

// An indexSet holds at each member its own index, and elsewhere a higher one that
// leads to the next member. Its last index must stay in it.
type indexSet []int

func newIndexSet(size int) indexSet {
	s := make(indexSet, size)
	for i := range s {
		s[i] = i
	}
	return s
}

func (s indexSet) remove(i int) { s[i] = i + 1 }

// next returns the first member from i on, and shortens the way there.
func (s indexSet) next(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Levels returns those that have a target.
func (p Plan) Levels() options.Ranges {
	ranges := make([]options.Range, len(p.rows))
	for i, r := range p.rows {
		ranges[i] = r.Levels
	}
	return options.Union(ranges...)
}

// NamesSkeletons reports whether any row does.
func (p Plan) NamesSkeletons() bool {
	return slices.ContainsFunc(p.rows, func(r row) bool { return r.Skeleton != "" })
}

// ShapesLevels reports whether any row gives a skeleton, tiles or symbols.
func (p Plan) ShapesLevels() bool {
	return p.NamesSkeletons() || slices.ContainsFunc(p.rows, func(r row) bool { return r.Tiles.From > 0 || r.Symbols.From > 0 })
}

// Target returns what the plan asks of a level, if anything. Match is the number
// of tiles that leave the board together.
func (p Plan) Target(level, match int) (Target, bool) {
	r, found := p.rowOf(level)
	if !found {
		return Target{}, false
	}
	return Target{
		Level: level, Rate: Rate(r.Rate.at(level, r.Levels, 1)), Tolerance: r.Tolerance, Tag: r.Tag, Skeleton: r.Skeleton,
		Tiles: r.Tiles.at(level, r.Levels, match), Symbols: r.Symbols.at(level, r.Levels, 1), Place: r.place,
	}, true
}

func (p Plan) rowOf(level int) (_ row, found bool) {
	after, _ := slices.BinarySearch(p.starts, level+1)
	if after == 0 || p.owners[after-1] == noRow {
		return row{}, false
	}
	return p.rows[p.owners[after-1]], true
}

// Encode returns the plan as an order stores it: the same bytes for the same rows,
// however the file was saved.
func (p Plan) Encode() ([]byte, error) { return json.Marshal(p.rows) }

// Decode reverses [Plan.Encode], for data from any client.
func Decode(data []byte) (Plan, error) {
	var rows []row
	if err := json.Unmarshal(data, &rows); err != nil {
		return Plan{}, fmt.Errorf("the order's plan: %w", err)
	}
	if len(rows) == 0 || len(rows) > maxRows {
		return Plan{}, fmt.Errorf("the order's plan has %d rows; use 1 to %d", len(rows), maxRows)
	}
	for i := range rows {
		if rows[i].place = fmt.Sprintf("row %d of the plan", i+1); !rows[i].isWithinLimits() {
			return Plan{}, fmt.Errorf("%s has a value that is out of range", rows[i].place)
		}
	}
	return newPlan(rows), nil
}

func (r row) isWithinLimits() bool {
	within := func(r ramp, most int) bool { return min(r.From, r.To) >= 0 && max(r.From, r.To) <= most }
	return r.Levels.Last <= pack.MaxNumber && within(r.Rate, 1000) && r.Tolerance >= 0 && r.Tolerance <= 1000 &&
		within(r.Tiles, mahjong.MaxTiles) && within(r.Symbols, mahjong.Symbols) && utf8.RuneCountInString(r.Tag) <= maxTagLength
}
