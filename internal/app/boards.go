package app

import (
	"context"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
)

// DrawBoards passes on each wanted level of a complete sweep as SVG. Nil wants them all.
func (o Order) DrawBoards(ctx context.Context, wanted options.Ranges, pass func(levels.Drawing) error) (problem.Warnings, error) {
	return levels.DrawBoards(ctx, o.stored, wanted, pass)
}
