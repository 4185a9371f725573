package bingo

import (
	"context"
	"iter"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// OpenForHall returns a stored order as a hall plays it. A proof is bad input.
func OpenForHall(order *orders.Order) (*hall.Order, error) {
	o, err := openLive(order)
	if err != nil {
		return nil, err
	}
	read := func(ctx context.Context, numbers sheets.Range) iter.Seq2[hall.Card, error] {
		return func(yield func(hall.Card, error) bool) {
			for card, err := range o.cards(ctx, numbers) {
				if !yield(hall.Card(card), err) {
					return
				}
			}
		}
	}
	return &hall.Order{Run: o.run, Numbers: o.numbers(), DataOnly: o.DataOnly, Read: read}, nil
}
