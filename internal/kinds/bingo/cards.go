package bingo

import (
	"context"
	"iter"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// numbers returns the numbers printed on the order's cards.
func (s *spec) numbers() sheets.Range {
	return sheets.Range{First: s.csv.printed(1), Last: s.csv.printed(s.cardCount())}
}

// checkHas returns an error about an option unless the order has a card with
// this number.
func (s *spec) checkHas(option problem.Option, number int) error {
	if all := s.numbers(); number < all.First || number > all.Last {
		return problem.BadInput(problem.Invalid(option, "order %s has no card %d; its cards are %d to %d", s.order.Name, number, all.First, all.Last))
	}
	return nil
}

// parseRangesWithin reads an option's list of printed numbers, which the order
// must all have.
func parseRangesWithin(option problem.Option, list string, within sheets.Range) ([]options.Range, error) {
	ranges, err := options.ParseRanges(list)
	for _, r := range ranges {
		if r.First < within.First || r.Last > within.Last {
			return nil, problem.Invalid(option, "%v is outside the order, which has %d to %d", r, within.First, within.Last)
		}
	}
	return ranges, problem.In(option, err)
}

// cardsInBatchesOf returns all the cards of the batches that hold some serials.
func (s *spec) cardsInBatchesOf(serials options.Range) sheets.Range {
	batchOf := func(serial int) int { return (serial-s.run.FirstSerial)/s.run.PerFile + 1 }
	return sheets.Range{First: s.cardsIn(batchOf(serials.First)).First, Last: s.cardsIn(batchOf(serials.Last)).Last}
}

// cards yields the cards with the given numbers, which the order must have. It
// holds one batch at a time, and ends after an error.
func (o *storedOrder) cards(ctx context.Context, numbers sheets.Range) iter.Seq2[hall.Card, error] {
	return func(yield func(hall.Card, error) bool) {
		reader := cardReader{order: o}
		for number := range numbers.All() {
			if card, err := reader.read(ctx, o.csv.card(number)); !yield(card, err) || err != nil {
				return
			}
		}
	}
}

// A cardReader reads an order's cards, and keeps the batch that it read last.
type cardReader struct {
	order *storedOrder
	held  sheets.Range
	faces []bingo.Face
}

// read returns a card, counted from 1 through the order.
func (r *cardReader) read(ctx context.Context, card int) (hall.Card, error) {
	o := r.order
	if card < r.held.First || card > r.held.Last {
		faces, err := o.readBatch(ctx, o.batchOf(card))
		if err != nil {
			return hall.Card{}, err
		}
		r.held, r.faces = o.cardsIn(o.batchOf(card)), faces
	}
	serial, game := o.run.SerialOfCard(card)
	if o.DataOnly {
		serial = 0
	}
	return hall.Card{Face: r.faces[card-r.held.First], Number: o.csv.printed(card), Serial: serial, Game: game}, nil
}
