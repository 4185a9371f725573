package bingo

import (
	"context"
	"iter"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A Stock is an order's cards as a hall sells them: by serial or, if the order has no
// paper and so no serials, by card number.
type Stock struct{ order *storedOrder }

// OpenStock refuses what [OpenForHall] does.
func OpenStock(order *orders.Order) (Stock, error) {
	o, err := openLive(order)
	if err != nil {
		return Stock{}, err
	}
	return Stock{o}, o.checkIDsKept()
}

// Balls returns the game that the cards are for.
func (s Stock) Balls() bingo.Variant { return s.order.Variant() }

// Pages returns how many games each book has, which is 1 for loose paper.
func (s Stock) Pages() int { return s.order.Games() }

// HasSerials reports whether the stock is sold by serial.
func (s Stock) HasSerials() bool { return !s.order.DataOnly }

// ForSale returns all the serials or card numbers.
func (s Stock) ForSale() options.Range {
	if s.HasSerials() {
		return options.Range(s.order.run.Whole().Serials)
	}
	return options.Range(s.order.numbers())
}

// Has reports whether a card of the stock bears a number.
func (s Stock) Has(number int) bool {
	all := s.order.numbers()
	return all.First <= number && number <= all.Last
}

// Card reads a card that the stock has.
func (s Stock) Card(ctx context.Context, number int) (hall.Card, error) {
	return (&cardReader{order: s.order}).read(ctx, s.order.csv.card(number))
}

// Count returns how many cards were sold for one page, and stops counting past most.
func (s Stock) Count(page int, sold options.Ranges, most int) (count int) {
	for range s.sold(page, sold) {
		if count++; count > most {
			break
		}
	}
	return count
}

// Sold yields the cards that were sold for one page, in order, and ends after an error.
func (s Stock) Sold(ctx context.Context, page int, sold options.Ranges) iter.Seq2[hall.Card, error] {
	return func(yield func(hall.Card, error) bool) {
		reader := cardReader{order: s.order}
		for place := range s.sold(page, sold) {
			if card, err := reader.read(ctx, place); !yield(card, err) || err != nil {
				return
			}
		}
	}
}

// sold yields cards as they count from 1 through the order.
func (s Stock) sold(page int, sold options.Ranges) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, candidates := range s.candidates(sold) {
			for card := range sheets.Range(candidates).All() {
				serial, game := s.order.run.SerialOfCard(card)
				if game == page && (!s.HasSerials() || sold.Has(serial)) && !yield(card) {
					return
				}
			}
		}
	}
}

// candidates returns the cards that were sold and, if that was by serial, the rest of
// their batches.
func (s Stock) candidates(sold options.Ranges) options.Ranges {
	var cards []options.Range
	for _, r := range sold.Without(sold.Without(options.Ranges{s.ForSale()})) {
		if s.HasSerials() {
			cards = append(cards, options.Range(s.order.cardsInBatchesOf(r)))
		} else {
			cards = append(cards, options.Range{First: s.order.csv.card(r.First), Last: s.order.csv.card(r.Last)})
		}
	}
	return options.Union(cards...)
}
