package bingo

import (
	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A spec is an order with its parameters read and checked. It tells where every
// card is without reading an input or laying out a sheet. Its methods count cards
// and series from 1 through the order, whatever numbers are printed on them.
type spec struct {
	parameters
	order jobs.Order
	game  game.Game
	csv   csvFormat
	run   sheets.Run
}

func readSpec(order jobs.Order) (*spec, error) {
	p, err := jobs.Parameters[parameters](order)
	if err != nil {
		return nil, err
	}
	return newSpec(p, order)
}

func newSpec(p parameters, order jobs.Order) (*spec, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	cards, block := p.cardsPerGame(), p.SerialsPerBlock()
	return &spec{
		parameters: p, order: order, game: p.newGame(), csv: csvFormat{p.Variant(), max(1, p.FirstCard)},
		run: sheets.Run{
			Design: p.Design, Order: string(order.Name), Date: order.Date,
			Cards: cards, Serials: ceilDiv(cards, p.CardsPerPiece()),
			// Neither a book nor a series is ever split between files.
			PerFile: max(1, p.Batch/p.Games()/block) * block,
		},
	}, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// cardCount returns the number of cards that are stored, of all games.
func (s *spec) cardCount() int {
	if s.Proof {
		return ceilDiv(s.proofCards(), s.perSeries()) * s.perSeries()
	}
	return s.run.Cards * s.Games()
}

// cardsPerBatch returns the number of cards in every batch but the last.
func (s *spec) cardsPerBatch() int { return s.run.PerFile * s.CardsPerPiece() * s.Games() }

// batchOf returns the batch that holds a card.
func (s *spec) batchOf(card int) int { return (card-1)/s.cardsPerBatch() + 1 }

func (s *spec) batches() int { return s.batchOf(s.cardCount()) }

func (s *spec) cardsIn(batch int) sheets.Range {
	return sheets.Range{First: (batch-1)*s.cardsPerBatch() + 1, Last: min(batch*s.cardsPerBatch(), s.cardCount())}
}

// seriesIn returns the numbers of a batch's series, which are its items.
func (s *spec) seriesIn(batch int) sheets.Range {
	cards := s.cardsIn(batch)
	return sheets.Range{First: ceilDiv(cards.First, s.perSeries()), Last: cards.Last / s.perSeries()}
}

func (s *spec) firstCardOf(batch jobs.Batch) int { return (batch.First-1)*s.perSeries() + 1 }
