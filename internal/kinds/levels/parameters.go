package levels

import (
	"cmp"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// parameters is what order.json records of a sweep.
type parameters struct {
	// Range is nil for all of a pack. A list needs engine 2.
	Range   options.Ranges `json:"range,omitempty"`
	Batch   int            `json:"batch"`
	Steps   int            `json:"steps"`
	Stray   int            `json:"stray"`
	Compare jobs.Name      `json:"compare,omitempty"`
	// Gaps says that the pack lacks levels of Range, and that those fail. Without
	// it they are left out.
	Gaps       bool             `json:"gaps,omitzero" engine:"2"`
	Rules      mahjong.Rules    `json:"rules,omitzero" engine:"2"`
	Player     mahjong.Player   `json:"player,omitzero" engine:"2"`
	Box        box.Size         `json:"box,omitzero" engine:"2"`
	Units      pack.Units       `json:"units,omitzero" engine:"2"`
	PackFormat packFormat       `json:"pack_format,omitzero" engine:"2"`
	Redeal     redealChoice     `json:"redeal,omitzero" engine:"2"`
	FailOn     []report.Finding `json:"fail_on,omitzero" engine:"2"`

	// extended holds for an order of engine 2 or later. Its levels keep their own
	// keys, and its tables and tests show every finding. Those of engine 1 are what
	// the first release's workers write.
	extended bool
}

// parametersOf decodes and checks an order's parameters.
func parametersOf(order jobs.Order) (parameters, error) {
	p, err := jobs.Parameters[parameters](order)
	if err != nil {
		return p, err
	}
	p.extended = order.Engine >= extendedEngine
	return p, p.validate()
}

func (p parameters) validate() error {
	switch {
	case p.Range != nil && p.Range.Span().Last > pack.MaxNumber:
		return problem.Invalid("range", "%v goes past level %d, which is the last", p.Range, pack.MaxNumber)
	case p.Redeal.Levels != nil && p.Redeal.Levels.Span().Last > pack.MaxNumber:
		return problem.Invalid("redeal", "%v goes past level %d, which is the last", p.Redeal.Levels, pack.MaxNumber)
	case p.Units != "" && p.Units != pack.Tiles:
		return problem.Invalid("units", "unknown value %.40q; use halves or tiles", p.Units)
	case p.PackFormat != "" && p.PackFormat != objectsFormat:
		return problem.Invalid("pack-format", "unknown value %.40q; use arrays or objects", p.PackFormat)
	case p.Compare == "" && p.failsOn(report.Changed):
		return problem.Invalid("fail-on", "changed needs an earlier sweep; name one with {compare}")
	}
	if i := slices.IndexFunc(p.FailOn, func(f report.Finding) bool { return !slices.Contains(allFindings, f) }); i >= 0 {
		return problem.Invalid("fail-on", "unknown value %.40q; use duplicate, off-target, changed or outlying", p.FailOn[i])
	}
	if p.Compare != "" {
		if err := p.Compare.Validate(); err != nil {
			return problem.In("compare", err)
		}
	}
	return cmp.Or(batchLimit.Check(p.Batch), strayLimit.Check(p.Stray), stepsLimit.Check(p.Steps),
		asFieldError(p.Rules.Validate()), asFieldError(p.Player.Validate()))
}

// asks reports whether a level is in the range that was ordered.
func (p parameters) asks(level int) bool { return p.Range == nil || p.Range.Has(level) }

func (p parameters) failsOn(finding report.Finding) bool { return slices.Contains(p.FailOn, finding) }

func (p parameters) mostTiles() int {
	if p.PackFormat == objectsFormat {
		return maxTilesAsObjects
	}
	return maxTiles
}

func (p parameters) match() int { return p.Rules.WithDefaults().Match }

// partedByRange reports whether a list of ranges leaves out so much between two
// consecutive levels of the sweep that those on either side are no neighbours.
func (p parameters) partedByRange(a, b int) bool {
	return len(p.Range) > 1 && max(a-b, b-a)-1 > neighbourReach
}
