package bingo

import (
	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/storage/orders"
)

// OpenForHall returns a stored order as a hall plays it. A proof is bad input, and so is
// [ErrRenumbered].
func OpenForHall(order *orders.Order) (*hall.Order, error) {
	o, err := openLive(order)
	if err != nil {
		return nil, err
	}
	if err := o.checkIDsKept(); err != nil {
		return nil, err
	}
	return &hall.Order{Run: o.run, Numbers: o.numbers(), DataOnly: o.DataOnly, Read: o.cards}, nil
}
