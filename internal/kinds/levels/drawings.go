package levels

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/render/report"
)

// A Drawing is a level's board as a standalone SVG file.
type Drawing struct {
	Level int
	SVG   []byte
}

// DrawBoards passes on a drawing of each wanted level of a complete sweep, in order.
// Nil wants them all. A level with no readable tiles gets a warning instead.
func DrawBoards(ctx context.Context, order *orders.Order, wanted options.Ranges, pass func(Drawing) error) (warnings problem.Warnings, _ error) {
	lines, err := readLines(ctx, order)
	if err != nil {
		return nil, err
	}
	var held, blank []int
	for _, line := range lines {
		held = append(held, line.Number)
	}
	if lacking := wanted.Without(options.RangesOf(held)); lacking != nil {
		return nil, problem.BadInput(problem.Invalid("range", "sweep %s has no level %.80s; its levels are %.80s", order.Name, lacking, options.RangesOf(held)))
	}
	for _, line := range lines {
		if wanted != nil && !wanted.Has(line.Number) {
			continue
		}
		if len(line.Board) == 0 {
			blank = append(blank, line.Number)
			continue
		}
		svg, err := report.BoardSVG(line.Level)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, fmt.Errorf("level %d: %w", line.Number, err)
		}
		if err := pass(Drawing{line.Number, svg}); err != nil {
			return nil, err
		}
	}
	if len(blank) > 0 {
		warnings.Add("", "", "there are no tiles to draw in %s", nameLevels(blank, tableFile))
	}
	return warnings, nil
}
