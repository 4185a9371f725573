// Package report prints a sweep of mahjong levels: the verdict, the difficulty
// curves, what changed, and a drawing of each failed or outlying board.
package report

import (
	"context"
	"errors"

	"github.com/tirada/tirada/pkg/render"
)

// MaxListed is the most rows in a table and the most boards drawn, or fewer if
// they average over 150 tiles. Failed boards come first, and the report says how
// many it leaves out.
const MaxListed = 2000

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
