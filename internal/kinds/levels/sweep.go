package levels

import (
	"bytes"
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// ReadSweep returns the results of a complete sweep.
func ReadSweep(ctx context.Context, order *orders.Order) (report.Sweep, error) {
	lines, err := readLines(ctx, order)
	if err != nil {
		return report.Sweep{}, err
	}
	inputs, err := order.ReadInputs(ctx)
	if err != nil {
		return report.Sweep{}, err
	}
	p, err := newPlan(order.Order, inputs)
	if err != nil {
		return report.Sweep{}, fmt.Errorf("%s: %w", order.Locate(jobs.OrderFile), err)
	}
	err = p.efforts.fill(ctx, lines)
	sweep, _ := p.sweepOf(lines)
	return sweep, err
}

// readLines reads a sweep's pack.
func readLines(ctx context.Context, order *orders.Order) (lines []pack.Line, _ error) {
	if order.Kind != kindName {
		return nil, problem.BadInput(fmt.Errorf("%s: this is a %q order, which has no levels", order.Locate(jobs.OrderFile), order.Kind))
	}
	file, err := order.Read(ctx, packFile)
	if err != nil {
		return nil, err
	}
	for text := range bytes.Lines(file) {
		line, err := pack.ParseLine(text)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", order.Locate(packFile), len(lines)+1, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func hasFailed(level report.Level) bool { return level.Verdict != mahjong.Solved }
