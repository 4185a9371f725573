package bingo

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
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
	// Series counts the 90-ball series of each game, unless Cards is set.
	Series int `json:"series,omitzero"`
	// Cards counts the cards of each game, as they were asked for.
	Cards  int        `json:"cards,omitzero" engine:"2"`
	Batch  int        `json:"batch"`
	Unique Uniqueness `json:"unique"`
	bingo.Options
	sheets.Design

	// Continues says that the registry has chosen FirstSerial, and FirstCard unless
	// the cards came with their numbers.
	Continues bool `json:"continues,omitzero" engine:"2"`
	DataOnly  bool `json:"data_only,omitzero" engine:"2"`
	// Perm and Reissue say where the cards come from, unless they are made. A reissue
	// of a perm has both.
	Perm    *permFile `json:"perm,omitzero" engine:"2"`
	Reissue *reissue  `json:"reissue,omitzero" engine:"2"`
}

// oneByOne reports whether each item is a lone card of 90 balls. A proof makes its
// sample cards, and so in series.
func (p *parameters) oneByOne() bool { return p.Loose && !p.Proof }

func (p *parameters) newGame() game.Game {
	return game.New(game.Options{Variant: p.Variant(), Options: p.Options, UniqueLines: p.Unique == uniqueLines, Loose: p.oneByOne()})
}

// perSeries returns the number of cards in each of the order's items.
func (p *parameters) perSeries() int {
	if p.oneByOne() {
		return 1
	}
	return p.Variant().CardsPerSeries()
}

// unit returns the noun for the items of an order with that many cards.
func (p *parameters) unit(cards int) string {
	if p.perSeries() > 1 {
		return "series"
	}
	return phrase.Noun(cards, "card")
}

// cardsPerGame returns how many cards each game gets, which is whole series.
func (p *parameters) cardsPerGame() int {
	return p.Series*bingo.CardsPerSeries + ceilDiv(p.Cards, p.perSeries())*p.perSeries()
}

func (p *parameters) validate() error {
	switch games := p.Games(); {
	case !p.Variant().Valid():
		return unknownBalls(p.Balls)
	case games < 1 || games > sheets.MaxGames:
		return problem.Invalid("colours", "there are %d; give 1 to %d", games, sheets.MaxGames)
	case p.SeriesPerSheet < 1:
		return problem.Invalid("series-per-sheet", "%d is out of range; use 1 or more", p.SeriesPerSheet)
	case p.DataOnly && p.Proof:
		return problem.Invalid("data-only", "{data-only} prints nothing, so there is no {proof} of it; leave one of the two out")
	case p.Loose && (p.Perm == nil || p.Variant() != bingo.Balls90):
		return errors.New("only a perm of 90 balls can have loose cards")
	}
	if err := cmp.Or(p.validateRules(), onLimit.Check(p.CardsPerPiece())); err != nil {
		return err
	}
	return cmp.Or(p.validateCount(), batchLimit.Check(p.Batch))
}

func (p *parameters) validateRules() error {
	switch {
	case p.Unique != uniqueCards && p.Unique != uniqueLines:
		return problem.Invalid("unique", "unknown value %.20q; use %s or %s", p.Unique, uniqueCards, uniqueLines)
	case p.Variant() == bingo.Balls90:
		if wrong, ok := errors.AsType[*bingo.OptionError](p.Validate()); ok {
			return problem.In(problem.Option(wrong.Option), wrong.Err)
		}
	case p.Unique == uniqueLines:
		return problem.Invalid("unique", "a column of %d balls has too few sets of numbers for lines to be unique; leave {unique} out", p.Balls)
	case p.Rules != "":
		return problem.Invalid("rules", "it chooses the layouts of 90 balls, and cards of %d balls have none; leave it out", p.Balls)
	case p.Options != bingo.Options{}:
		return problem.Invalid("method", "it chooses the layouts of 90 balls, and cards of %d balls have none; leave it out", p.Balls)
	}
	return nil
}

// validateCount checks the size of an order whose game is valid.
func (p *parameters) validateCount() error {
	option, count, unit, perUnit := problem.Option("series"), p.Series, "series", bingo.CardsPerSeries
	switch games := p.Games(); {
	case p.Series != 0 && p.Cards != 0:
		return errSeriesAndCards
	case p.Series != 0 && p.Variant() != bingo.Balls90:
		return problem.Invalid("series", "only cards of 90 balls come in series; count those of %d balls with {cards}", p.Balls)
	case p.Cards != 0 || p.Variant() != bingo.Balls90:
		option, count, unit, perUnit = "cards", p.Cards, "cards", 1
		if games > 1 {
			unit = fmt.Sprintf("cards of each of %d games", games)
		}
	case games > 1:
		unit = fmt.Sprintf("books of %d games", games)
	}
	// most turns a limit on all the order's cards into one on count.
	most := func(cards int) int {
		perSeries := p.Variant().CardsPerSeries()
		return cards / p.Games() / perSeries * perSeries / perUnit
	}
	sets := int(min(p.newGame().Sets(), uint64(cardsLimit.Max)))
	switch lines := most(maxUniqueLines * bingo.CardsPerSeries); {
	case count > most(sets) && sets < cardsLimit.Max:
		return problem.Invalid(option, "%d balls make only %s different cards; order up to %d %s", p.Balls, phrase.Grouped(sets), most(sets), unit)
	case count < 1 || count > most(sets):
		return problem.Invalid(option, "%d is out of range; one order holds 1 to %d %s", count, most(sets), unit)
	case p.Unique == uniqueLines && count > lines:
		return problem.Invalid(option, "%d is too many for {unique} lines, since fresh lines run out; order up to %d %s, or use {unique} cards", count, lines, unit)
	}
	return nil
}

var errSeriesAndCards = problem.Invalid("cards", "{series} and {cards} both say how many; give one of the two")

func unknownBalls(balls bingo.Variant) error {
	return problem.Invalid("balls", "there is no game of %d balls; use 90, 75, 80 or 30", balls)
}
