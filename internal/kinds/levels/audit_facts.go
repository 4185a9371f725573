package levels

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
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
	gate.Result
	cells   comparedCells
	symbols int
	// neighbours is the mean win rate around a solved level.
	neighbours float64
	outlying   bool
}

func newSweepFacts(order jobs.Order, p parameters, results []gate.Result) *sweepFacts {
	f := &sweepFacts{parameters: p, order: order, levels: make([]levelFacts, len(results))}
	var solved []*levelFacts
	var wins []int
	for i, r := range results {
		f.levels[i] = levelFacts{Result: r, symbols: r.Board.Symbols(), cells: comparedCells{
			string(r.Verdict), fmt.Sprintf("b%016x", r.Board.Hash()),
			strconv.Itoa(r.Moves), strconv.Itoa(r.ThreeSlots), fmt.Sprintf("%.3f", r.WinRate()),
		}}
		if r.Verdict == mahjong.Solved {
			solved, wins = append(solved, &f.levels[i]), append(wins, r.Wins)
		}
	}
	for i, level := range solved {
		around := slices.Concat(wins[max(0, i-neighbourReach):i], wins[i+1:min(len(wins), i+1+neighbourReach)])
		level.compareWith(around, p.Stray*gate.Plays/100)
	}
	return f
}

// compareWith finds whether a level is further than allowed from the mean of the
// wins around it, and from more than half of them on that side.
func (l *levelFacts) compareWith(around []int, allowed int) {
	if len(around) == 0 {
		l.neighbours = l.WinRate()
		return
	}
	var sum, farAbove, farBelow int
	for _, wins := range around {
		sum += wins
		if wins > l.Wins+allowed {
			farAbove++
		}
		if wins < l.Wins-allowed {
			farBelow++
		}
	}
	n := len(around)
	l.neighbours = float64(sum) / float64(n*gate.Plays)
	l.outlying = sum > n*(l.Wins+allowed) && 2*farAbove > n || sum < n*(l.Wins-allowed) && 2*farBelow > n
}

func (l levelFacts) failed() bool { return l.Verdict != mahjong.Solved }

func (l levelFacts) isOutlying() bool { return l.outlying }

func levelsWhere(levels []levelFacts, keep func(levelFacts) bool) []levelFacts {
	return slices.DeleteFunc(slices.Clone(levels), func(l levelFacts) bool { return !keep(l) })
}

// checkFile compares a final file with the facts.
func (f *sweepFacts) checkFile(ctx context.Context, file string, data []byte) error {
	switch file {
	case tableFile:
		return f.checkTable(data)
	case junitFile:
		return f.checkJUnit(data)
	case changesFile:
		return f.checkChanges(data)
	case reportFile:
		return f.checkReport(ctx, data)
	}
	return fmt.Errorf("a sweep has no file %q", file)
}
