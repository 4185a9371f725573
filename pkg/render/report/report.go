// Package report prints a sweep of mahjong levels: the verdict, the difficulty
// curves, what changed, and a drawing of each failed or outlying board.
package report

import (
	"context"
	"errors"
	"time"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render"
)

// MaxListed is the most rows in a table and the most boards drawn, or fewer if
// they average over 150 tiles. Failed boards come first, and the report says how
// many it leaves out.
const MaxListed = 2000

// A Sweep is what a report shows. Characters that its font lacks print as
// question marks, so no name can stop a report.
type Sweep struct {
	Name string
	Date time.Time
	// Source says in a few words where the levels came from.
	Source string
	// Levels are in ascending order of number.
	Levels []Level
	// Comparison is nil unless the sweep was compared with an earlier one.
	Comparison *Comparison
}

// A Level is the gate's result and how it sits among its neighbours.
type Level struct {
	gate.Result
	// Neighbours is the mean win rate of the solved levels around it, from 0 to 1.
	Neighbours float64
	// Outlier says that its own win rate strays too far from that.
	Outlier bool
}

// A Comparison lists what differs from an earlier sweep.
type Comparison struct {
	Earlier string
	Changes []Change
}

// A Change says in words how a level differs, such as "verdict solved to invalid".
type Change struct {
	Level int
	What  string
}

// Render returns the report as a PDF/X-1a file of A4 pages. The same sweep
// gives the same bytes.
func Render(ctx context.Context, sweep Sweep) ([]byte, error) {
	if len(sweep.Levels) == 0 {
		return nil, errors.New("the sweep has no levels")
	}
	document, err := render.NewDocument(render.Setup{Title: "Level sweep " + sweep.Name, Date: sweep.Date, Paper: render.A4})
	if err != nil {
		return nil, err
	}

	failed, outliers := sweep.filter(hasFailed), sweep.filter(isOutlier)
	var pages pageFlow
	addVerdict(&pages, sweep, failed, outliers)
	addCurves(&pages, sweep.Levels)
	addFailures(&pages, failed)
	addChanges(&pages, sweep.Comparison)
	addStages(&pages, sweep.Levels)
	boards := boardDrawer{document: document, forms: make(map[tileShape]render.Form)}
	boards.addBoards(&pages, "Failed boards", failed)
	boards.addBoards(&pages, "Outlying boards", outliers)
	if err := pages.print(ctx, document, "Level sweep "+sweep.Name); err != nil {
		return nil, err
	}
	return document.Finish()
}

func hasFailed(level Level) bool { return level.Verdict != mahjong.Solved }

func isOutlier(level Level) bool { return level.Outlier }

func (s Sweep) filter(keep func(Level) bool) []Level {
	var kept []Level
	for _, level := range s.Levels {
		if keep(level) {
			kept = append(kept, level)
		}
	}
	return kept
}
