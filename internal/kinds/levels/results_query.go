package levels

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
)

// A Query chooses levels and their order. Its zero value has them all, by number.
type Query struct {
	// From and To bound the levels' numbers. A To of 0 is no bound.
	From, To   int
	Only       Filter
	Sort       Column
	Descending bool
}

// A Filter keeps the levels with a finding, or those that failed.
type Filter string

// The filters.
const (
	OnlyFailed     Filter = "failed"
	OnlyOutlying   Filter = "outlying"
	OnlyOffTarget  Filter = "off-target"
	OnlyDuplicates Filter = "duplicate"
	OnlyChanged    Filter = "changed"
)

var filters = map[Filter]func(*Row, *Comparison) bool{
	OnlyFailed:     func(r *Row, _ *Comparison) bool { return r.Failed },
	OnlyOutlying:   func(r *Row, _ *Comparison) bool { return len(r.Strays) > 0 },
	OnlyOffTarget:  func(r *Row, _ *Comparison) bool { return r.OffTarget },
	OnlyDuplicates: func(r *Row, _ *Comparison) bool { return r.DuplicateOf != nil },
	OnlyChanged:    func(r *Row, c *Comparison) bool { return c.Of(r.Level) != nil },
}

// A Column is the JSON name of a field of [Row], or "miss": the win rate less its target.
type Column string

var columns = map[Column]func(a, b *Row) int{
	"level":       by(func(r *Row) int { return r.Level }),
	"verdict":     by(func(r *Row) int { return slices.Index(verdicts, r.Verdict) }),
	"win_rate":    by(func(r *Row) float64 { return r.WinRate }),
	"target":      by(func(r *Row) float64 { return r.Target }),
	"miss":        by((*Row).Miss),
	"moves":       by(func(r *Row) int { return r.Moves }),
	"three_slots": by(func(r *Row) int { return r.ThreeSlots }),
	"tiles":       by(func(r *Row) int { return r.Tiles }),
	"symbols":     by(func(r *Row) int { return r.Symbols }),
	"skeleton":    by(func(r *Row) string { return r.Skeleton }),
	"tag":         by(func(r *Row) string { return r.Tag }),
}

func by[T cmp.Ordered](value func(*Row) T) func(a, b *Row) int {
	return func(a, b *Row) int { return cmp.Compare(value(a), value(b)) }
}

// Miss returns how far the win rate is above its target, or 0 if either is lacking.
func (r *Row) Miss() float64 {
	if r.Target == 0 || !r.IsMeasured() {
		return 0
	}
	return float64(thousandths(r.WinRate)-thousandths(r.Target)) / 1000
}

// Between returns the rows within a query's bounds.
func (r *Results) Between(q Query) []Row {
	start, _ := r.index(q.From)
	end, included := r.index(q.To)
	if q.To == 0 {
		end = len(r.Rows)
	} else if included {
		end++
	}
	return r.Rows[start:max(start, end)]
}

// Select returns the rows that a query chooses, with equals in order of level. The
// comparison, which may be nil, says which have changed.
func (r *Results) Select(q Query, comparison *Comparison) ([]*Row, error) {
	keep, compare := filters[q.Only], columns[cmp.Or(q.Sort, "level")]
	switch {
	case keep == nil && q.Only != "":
		return nil, unknownValue("only", q.Only, filters)
	case compare == nil:
		return nil, unknownValue("sort", q.Sort, columns)
	}
	rows, chosen := r.Between(q), []*Row{}
	for i := range rows {
		if keep == nil || keep(&rows[i], comparison) {
			chosen = append(chosen, &rows[i])
		}
	}
	direction := 1
	if q.Descending {
		direction = -1
	}
	slices.SortFunc(chosen, func(a, b *Row) int { return cmp.Or(direction*compare(a, b), cmp.Compare(a.Level, b.Level)) })
	return chosen, nil
}

func unknownValue[Name ~string, V any](option problem.Option, given Name, known map[Name]V) error {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(known)) {
		names = append(names, string(name))
	}
	return problem.BadInput(problem.Invalid(option, "%.40q is not known here; use one of %s", given, strings.Join(names, ", ")))
}
