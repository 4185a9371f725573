package bingo

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// Uniqueness is what must not repeat in a registry.
type Uniqueness string

const (
	uniqueCards Uniqueness = "cards"
	uniqueLines Uniqueness = "lines" // and so cards too
)

// maxUniqueLines is the number of series at which fewer than one candidate in
// twenty still has 18 fresh lines.
const maxUniqueLines = 30_000

// parameters are stored in order.json.
type parameters struct {
	// Series counts books, if there are several games.
	Series int        `json:"series"`
	Batch  int        `json:"batch"`
	Unique Uniqueness `json:"unique"`
	bingo.Options
	sheets.Design
}

// needsFallbackFont reports whether the user's text has a character that
// Liberation Sans lacks.
func (p *parameters) needsFallbackFont() bool {
	return render.Regular().Check(p.Title+" "+p.Price+" "+p.Footer) != nil
}

func (p *parameters) validate() error {
	games := p.Games()
	if games < 1 || games > sheets.MaxGames {
		return problem.Invalid("colours", "there are %d; give 1 to %d", games, sheets.MaxGames)
	}
	unit := "series"
	if games > 1 {
		unit = fmt.Sprintf("books of %d games", games)
	}
	switch {
	case p.Series < seriesLimit.Min || p.Series > seriesLimit.Max/games:
		return problem.Invalid("series", "%d is out of range; one order holds 1 to %d %s", p.Series, seriesLimit.Max/games, unit)
	case p.Unique != uniqueCards && p.Unique != uniqueLines:
		return problem.Invalid("unique", "unknown value %.20q; use %s or %s", p.Unique, uniqueCards, uniqueLines)
	case p.Unique == uniqueLines && p.Series > maxUniqueLines/games:
		return problem.Invalid("series", "%d is too many for {unique} lines, since fresh lines run out; order up to %d %s, or use {unique} cards", p.Series, maxUniqueLines/games, unit)
	case p.SeriesPerSheet < 1:
		return problem.Invalid("series-per-sheet", "%d is out of range; use 1 or more", p.SeriesPerSheet)
	}
	if wrong, ok := errors.AsType[*bingo.OptionError](p.Validate()); ok {
		return problem.In(problem.Option(wrong.Option), wrong.Err)
	}
	return batchLimit.Check(p.Batch)
}
