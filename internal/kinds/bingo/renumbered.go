package bingo

import (
	"errors"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
)

// ErrRenumbered says that an order's card numbers are not those of its perm, so a
// number that a hall gives would find another card.
var ErrRenumbered = errors.New("its card numbers are not the hall's")

// cureForRenumbered leaves the registry out, which would refuse the cards a second time.
const cureForRenumbered = "place an order with {cards-from} FILE.csv for each unbroken run of ids, and with no {registry}"

func (p *parameters) renumbered() bool { return p.Perm != nil && p.Perm.Renumbered }

// checkIDsKept guards all that finds or shows a card by its number.
func (s *spec) checkIDsKept() error {
	if !s.renumbered() {
		return nil
	}
	return problem.BadInput(problem.Errorf("order %s could not keep the ids of %s, so %w; to print the cards or check claims, "+cureForRenumbered,
		s.order.Name, s.Perm.Name, ErrRenumbered))
}

// CureForNoPaper says how to print the cards of an order that holds only data.
func CureForNoPaper(order *orders.Order) error {
	if s, err := readSpec(order.Order); err == nil && s.renumbered() {
		return problem.Errorf("it could not keep the ids of %s, so to print its cards, "+cureForRenumbered, s.Perm.Name)
	}
	return problem.Errorf("to print its cards, place an order with {cards-from} %s", order.Name)
}
