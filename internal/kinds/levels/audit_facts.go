package levels

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// sweepFacts are what the final files must say. They are worked out from the
// batches afresh, with nothing from the code that writes those files.
type sweepFacts struct {
	parameters
	order  jobs.Order
	levels []levelFacts
	// earlier is the sweep that this one was compared with, if any.
	earlier map[int]comparedCells
}

type levelFacts struct {
	pack.Line
	cells   comparedCells
	symbols int
	// neighbours is the mean win rate around a solved level, and outlying concerns
	// the win rate alone.
	neighbours float64
	outlying   bool
	strays     []strayFact
	// planned says that the level has a target: its own, or one on the generator's line.
	planned           bool
	target, tolerance float64
	offTarget         bool
	duplicateOf       *int
}

func newSweepFacts(order jobs.Order, p parameters, lines []pack.Line) *sweepFacts {
	f := &sweepFacts{parameters: p, order: order, levels: make([]levelFacts, len(lines))}
	for i, r := range lines {
		rules := ""
		if r.Rules.WithoutDefaults() != (mahjong.Rules{}) {
			rules = r.Rules.String()
		}
		f.levels[i] = levelFacts{Line: r, symbols: r.Symbols(), cells: comparedCells{
			string(r.Verdict), fmt.Sprintf("b%016x", r.BoardHash()),
			strconv.Itoa(r.Moves), strconv.Itoa(r.ThreeSlots), fmt.Sprintf("%.3f", r.WinRate()), rules, string(r.Player),
		}}
	}
	f.compareLevels()
	f.findMisses()
	f.findDuplicates()
	return f
}

func (f *sweepFacts) findMisses() {
	_, fromPack := f.order.Inputs[packInput]
	for i := range f.levels {
		l := &f.levels[i]
		if l.target, l.tolerance = l.Target, l.Tolerance; l.target == 0 && !fromPack {
			l.target, l.tolerance = mahjong.CurveTarget(l.Number), curveTolerance
		}
		if l.planned = l.target != 0; l.planned {
			l.tolerance = cmp.Or(l.tolerance, mahjong.DefaultTolerance)
			// In millionths, a win rate on the edge of the tolerance is exactly on it.
			l.offTarget = l.Verdict != mahjong.Invalid && math.Round(1e6*math.Abs(l.WinRate()-l.target)) > math.Round(1e6*l.tolerance)
		}
	}
}

func (f *sweepFacts) findDuplicates() {
	owners := make(map[string]*int)
	for i := range f.levels {
		if l, board := &f.levels[i], f.levels[i].cells[1]; l.Verdict != mahjong.Invalid {
			l.duplicateOf = owners[board]
			owners[board] = cmp.Or(owners[board], &l.Number)
		}
	}
}

func (l levelFacts) failed() bool { return l.Verdict != mahjong.Solved }

func (l levelFacts) isOutlying() bool { return l.outlying || len(l.strays) > 0 }

func levelsWhere(levels []levelFacts, keep func(levelFacts) bool) []levelFacts {
	return slices.DeleteFunc(slices.Clone(levels), func(l levelFacts) bool { return !keep(l) })
}

func (f *sweepFacts) lines() []pack.Line {
	lines := make([]pack.Line, len(f.levels))
	for i, level := range f.levels {
		lines[i] = level.Line
	}
	return lines
}

// checkFile compares a final file with the facts.
func (f *sweepFacts) checkFile(ctx context.Context, file string, data []byte) error {
	switch file {
	case objectsFile:
		return pack.CheckObjects(data, f.lines(), f.Units)
	case tableFile:
		return f.checkTable(data)
	case junitFile:
		return f.checkJUnit(data)
	case outliersFile:
		return f.checkOutliers(data)
	case changesFile:
		return f.checkChanges(data)
	case reportFile:
		return f.checkReport(ctx, data)
	}
	return fmt.Errorf("a sweep has no file %q", file)
}
