package levels

import (
	"cmp"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/jobs"
)

// parameters is what order.json records of a sweep.
type parameters struct {
	// Range is nil for all of a pack.
	Range   *options.Range `json:"range,omitempty"`
	Batch   int            `json:"batch"`
	Steps   int            `json:"steps"`
	Stray   int            `json:"stray"`
	Compare jobs.Name      `json:"compare,omitempty"`
	// Gaps says that the pack lacks levels of Range, and that those fail. Without
	// it they are left out.
	Gaps bool `json:"gaps,omitzero" engine:"2"`
}

func (p parameters) validate() error {
	if p.Range != nil && p.Range.Last > pack.MaxNumber {
		return problem.Invalid("range", "%v goes past level %d, which is the last", p.Range, pack.MaxNumber)
	}
	if p.Compare != "" {
		if err := p.Compare.Validate(); err != nil {
			return problem.In("compare", err)
		}
	}
	return cmp.Or(batchLimit.Check(p.Batch), strayLimit.Check(p.Stray), stepsLimit.Check(p.Steps))
}
