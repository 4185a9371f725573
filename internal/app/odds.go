package app

import (
	"context"
	"io/fs"

	"github.com/tirada/tirada/internal/kinds/bingo"
)

// Odds says on which call each prize falls among the bingo cards in play. Patterns
// that are drawn are read from files.
func (o Order) Odds(ctx context.Context, files fs.FS, query bingo.OddsQuery) (bingo.Odds, error) {
	return bingo.FindOdds(ctx, o.stored, files, query)
}
