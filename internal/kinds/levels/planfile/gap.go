package planfile

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
)

// gapError names the first gap, at the row that follows it or else precedes it.
func (p Plan) gapError(gaps options.Ranges) error {
	gap, place := gaps[0], p.path
	for _, borders := range []func(row) bool{
		func(r row) bool { return r.levels.Last+1 == gap.First },
		func(r row) bool { return r.levels.First-1 == gap.Last },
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
