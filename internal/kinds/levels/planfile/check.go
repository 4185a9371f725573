package planfile

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
)

// Check returns an error unless each of the levels has a target, and every count of
// tiles can be cleared in sets of match.
func (p Plan) Check(levels options.Ranges, match int) error {
	for _, r := range p.rows {
		for _, tiles := range []int{r.Tiles.From, r.Tiles.To} {
			if tiles%match != 0 {
				below := max(tiles-tiles%match, match)
				return fmt.Errorf("%s: %d tiles cannot all be matched in sets of %d; use %d or %d", r.place, tiles, match, below, below+match)
			}
		}
	}
	if gaps := levels.Without(p.Levels()); len(gaps) > 0 {
		return p.gapError(gaps)
	}
	return nil
}

// gapError names the first gap, at the row that follows it or else precedes it.
func (p Plan) gapError(gaps options.Ranges) error {
	gap, place := gaps[0], p.rows[0].place
	for _, borders := range []func(row) bool{
		func(r row) bool { return r.Levels.Last+1 == gap.First },
		func(r row) bool { return r.Levels.First-1 == gap.Last },
	} {
		if i := slices.IndexFunc(p.rows, borders); i >= 0 {
			place = p.rows[i].place
		}
	}
	what := fmt.Sprintf("levels %v have", gap)
	if gap.Len() == 1 {
		what = fmt.Sprintf("level %v has", gap)
	}
	more := ""
	if others := gaps[1:].Len(); others > 0 {
		more = fmt.Sprintf(", nor do %d more", others)
	}
	return problem.Errorf("%s: the plan has a gap: %s no target%s; add a row such as %v,50%%, or sweep other levels with {range}", place, what, more, gap)
}
