// Package report prints a sweep of mahjong levels: the verdict, the difficulty
// curves against their plan, what was found and what changed, a drawing of each
// failed or outlying board, and a contact sheet. It draws single boards as SVG too.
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

	g, failed, outliers := gameOf(sweep.Levels), sweep.filter(hasFailed), sweep.levelsWith(Outlying)
	var pages pageFlow
	addVerdict(&pages, sweep, g)
	addCurves(&pages, g, sweep.Levels)
	addFailures(&pages, g, failed)
	addOffTarget(&pages, sweep.levelsWith(OffTarget))
	addOutliers(&pages, g, outliers)
	addDuplicates(&pages, sweep.levelsWith(Duplicate))
	addRedealt(&pages, sweep.filter(isRedealt))
	addChanges(&pages, sweep.Comparison)
	addStages(&pages, g, sweep.Levels)
	addTargetStrips(&pages, sweep.Levels)
	tiles := newTileSet(document)
	boards := boardDrawer{tileSet: tiles, forms: make(map[tileShape]render.Form)}
	boards.addBoards(&pages, g, "Failed boards", failed)
	boards.addBoards(&pages, g, "Outlying boards", outliers)
	addContactSheet(&pages, tiles, sweep.Levels)
	if err := pages.print(ctx, document, "Level sweep "+sweep.Name); err != nil {
		return nil, err
	}
	return document.Finish()
}
