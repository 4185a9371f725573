package levels

import (
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render/report"
)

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
