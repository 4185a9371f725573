package levels

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	items := itemsOf(batches)
	lines, err := p.measuredLines(ctx, items)
	switch {
	case err != nil:
		return jobs.Outcome{}, err
	case len(lines) != len(p.source.numbers()):
		return jobs.Outcome{}, jobs.Final(fmt.Errorf("the sweep has %d levels and its batches hold %d", len(p.source.numbers()), len(lines)))
	case p.Compare != "" && p.earlier == nil:
		return jobs.Outcome{}, jobs.Final(problem.Invalid("compare", "the order came without the %s of order %s", tableFile, p.Compare))
	}
	sweep, changes := p.sweepOf(lines)

	files := map[string][]byte{tableFile: p.encodeTable(sweep.Levels, lines)}
	if p.Compare != "" {
		files[changesFile] = p.encodeChanges(changes)
	}
	if p.extended {
		files[outliersFile] = encodeOutliers(sweep.Levels)
	}
	if files[junitFile], err = p.encodeJUnit(sweep); err != nil {
		return jobs.Outcome{}, err
	}
	if files[reportFile], err = report.Render(ctx, sweep); err != nil {
		return jobs.Outcome{}, err
	}
	// The largest files come last, so that they are not held while the report is drawn.
	if p.PackFormat == objectsFormat {
		if files[objectsFile], err = pack.Objects(lines, p.source.origin(), p.Units); err != nil {
			return jobs.Outcome{}, err
		}
	}
	files[packFile] = joinLines(items)
	return jobs.Outcome{Files: files, Summary: p.summarise(sweep), Rejected: !sweep.Passed()}, nil
}

var _ orders.Supplementer = (*plan)(nil)

// Supplement makes outliers.csv for an order of engine 1, whose workers may not know
// that file.
func (p *plan) Supplement(ctx context.Context, batches []jobs.Batch) (map[string][]byte, string, error) {
	if p.extended {
		return nil, "", nil
	}
	lines, err := p.measuredLines(ctx, itemsOf(batches))
	if err != nil {
		return nil, "", err
	}
	sweep, _ := p.sweepOf(lines)
	return map[string][]byte{outliersFile: encodeOutliers(sweep.Levels)}, p.summariseEffort(sweep), nil
}

// measuredLines reads items, and gives them their means. It returns outlines.
func (p *plan) measuredLines(ctx context.Context, items []jobs.Item) ([]pack.Line, error) {
	lines := make([]pack.Line, len(items))
	return lines, inParallel(ctx, len(items), func(i int) error {
		line, err := pack.ParseLine(items[i])
		if err != nil {
			return jobs.Final(fmt.Errorf("line %d of the pack: %w", i+1, err))
		}
		err = p.efforts.measure(&line)
		lines[i] = line.Outline(items[i])
		return err
	})
}

func itemsOf(batches []jobs.Batch) (items []jobs.Item) {
	for _, batch := range batches {
		items = append(items, batch.Items...)
	}
	return items
}

// sweepOf returns the struct of which the summary and the final files are views.
func (p *plan) sweepOf(lines []pack.Line) (report.Sweep, []change) {
	sweep, changes := p.findingsOf(lines)
	sweep.Source = p.source.String()
	return sweep, changes
}

// findingsOf is the part of [plan.sweepOf] that needs no source.
func (p *plan) findingsOf(lines []pack.Line) (report.Sweep, []change) {
	sweep := report.Sweep{Name: string(p.order.Name), Date: p.order.Date, FailOn: p.FailOn}
	sweep.Levels = make([]report.Level, 0, len(lines))
	for i, line := range lines {
		level := report.Level{Result: p.withTarget(line.Result), Redealt: line.Redealt, SymbolNames: line.SymbolNames(), Stored: storedBoardOf(&lines[i])}
		if line.Verdict == mahjong.Solved {
			level.Mean = &gate.Effort{Moves: line.MeanMoves, ThreeSlots: line.MeanThreeSlots}
		}
		sweep.Levels = append(sweep.Levels, level)
	}
	for start, end := 0, 1; end <= len(lines); end++ {
		if end == len(lines) || p.partedByRange(lines[end-1].Number, lines[end].Number) {
			flagOutliers(sweep.Levels[start:end], lines[start:end], p.Stray)
			start = end
		}
	}
	flagDuplicates(sweep.Levels, lines)
	if p.earlier == nil {
		return sweep, nil
	}
	changes := p.compare(lines)
	sweep.Comparison = describeChanges(string(p.Compare), changes)
	return sweep, changes
}

// storedBoardOf returns nil unless the line is an outline.
func storedBoardOf(line *pack.Line) *report.StoredBoard {
	if !line.IsOutline() {
		return nil
	}
	return &report.StoredBoard{Tiles: line.Tiles(), Symbols: line.Symbols(), Load: func() (mahjong.Board, []string) {
		whole := line.Whole()
		return whole.Board, whole.SymbolNames()
	}}
}

// curveTolerance is wider than a plan's, since the generator follows its own line
// with fewer games.
const curveTolerance = 0.15

// followsCurve reports whether the levels are aimed at the generator's straight line.
func (p *plan) followsCurve() bool {
	_, fromPack := p.order.Inputs[packInput]
	_, hasPlan := p.order.Inputs[planInput]
	return !fromPack && !hasPlan
}

// withTarget gives a level on the generator's line the target that it was aimed at.
// The pack and levels.csv do not show that, and it has no part in finding outliers.
func (p *plan) withTarget(result gate.Result) gate.Result {
	if p.followsCurve() {
		result.Target, result.Tolerance = mahjong.CurveTarget(result.Number), curveTolerance
	}
	return result
}
