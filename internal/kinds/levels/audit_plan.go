package levels

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A plannedRow is a row of the plan that came with an order. Rates are in thousandths.
type plannedRow struct {
	Levels                 options.Range
	Target, Tiles, Symbols struct{ From, To float64 }
	Tolerance              float64
	Tag, Skeleton          string
}

// checkPlanFollowed compares each level with the last row of the plan that has it.
func (f *sweepFacts) checkPlanFollowed(stored []byte) error {
	var rows []plannedRow
	if err := json.Unmarshal(stored, &rows); err != nil {
		return fmt.Errorf("the order's plan: %w", err)
	}
	rowOf := make([]*plannedRow, len(f.levels))
	for r, row := range rows {
		i, _ := slices.BinarySearchFunc(f.levels, row.Levels.First, func(l levelFacts, first int) int { return cmp.Compare(l.Number, first) })
		for ; i < len(f.levels) && f.levels[i].Number <= row.Levels.Last; i++ {
			rowOf[i] = &rows[r]
		}
	}
	_, fromPack := f.order.Inputs[packInput]
	for i, level := range f.levels {
		if rowOf[i] == nil {
			return fmt.Errorf("level %d is not in the plan", level.Number)
		}
		if what := rowOf[i].unmetBy(level, !fromPack); what != "" {
			return fmt.Errorf("level %d does not have the plan's %s", level.Number, what)
		}
	}
	return nil
}

// unmetBy names a column that a level does not follow, or returns "".
func (r plannedRow) unmetBy(l levelFacts, generated bool) string {
	done := float64(l.Number-r.Levels.First) / float64(max(r.Levels.Last-r.Levels.First, 1))
	// misses allows for rounding to a multiple of step.
	misses := func(value float64, ramp struct{ From, To float64 }, step int) bool {
		return math.Abs(ramp.From+(ramp.To-ramp.From)*done-value) > 0.501*float64(step)
	}
	switch {
	case misses(1000*l.Target, r.Target, 1):
		return "target"
	case math.Round(1000*cmp.Or(l.Tolerance, mahjong.DefaultTolerance)) != r.Tolerance:
		return "tolerance"
	case l.Tag != r.Tag && (generated || r.Tag != ""):
		return "tag"
	case !generated:
		return ""
	case r.Skeleton != "" && !strings.EqualFold(r.Skeleton, l.Skeleton):
		return "skeleton"
	case r.Tiles.From > 0 && misses(float64(l.Tiles()), r.Tiles, l.Rules.WithDefaults().Match):
		return "tiles"
	case r.Symbols.From > 0 && misses(float64(l.symbols), r.Symbols, 1):
		return "symbols"
	}
	return ""
}
