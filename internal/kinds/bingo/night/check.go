package night

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	kind "github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// CheckCard answers a claim for the present prize.
type CheckCard struct {
	Card  string    `json:"card" example:"000041" doc:"The card's number, or its barcode as a scanner types it."`
	Code  *string   `json:"code,omitempty" doc:"The check code that is printed on the card."`
	Order jobs.Name `json:"order,omitzero" doc:"Needed only if several of the night's orders have the card."`
}

// An AmbiguousCardError says that several orders have a card, so a person must choose.
type AmbiguousCardError struct {
	Number int
	Orders []string
}

func (e *AmbiguousCardError) Error() string {
	return fmt.Sprintf("card %d is in several orders (%s); say which is printed on it", e.Number, strings.Join(e.Orders, ", "))
}

// A foundCard is a card and its order.
type foundCard struct {
	hall.Card
	order jobs.Name
}

func (c CheckCard) event(ctx context.Context, l Log, n *Night) (Event, error) {
	id, err := kind.ParseCardID(c.Card, c.Code)
	if err != nil {
		return Event{}, problem.BadInput(err)
	}
	found, err := c.find(ctx, l, n, id.Number)
	if err != nil {
		return Event{}, err
	}
	check := &Check{Card: Card{Order: c.Order, Number: id.Number}, Outcome: NoSuchCard, CodeChecked: len(id.Codes) > 0}
	if len(found) > 0 {
		check.Outcome = WrongCode
	}
	for _, code := range id.Codes {
		found = slices.DeleteFunc(found, func(card foundCard) bool { return card.Code != code })
	}
	switch len(found) {
	case 0:
	case 1:
		n.Game().judge(check, found[0])
	default:
		ambiguous := &AmbiguousCardError{Number: id.Number}
		for _, card := range found {
			ambiguous.Orders = append(ambiguous.Orders, string(card.order))
		}
		return Event{}, problem.BadInput(problem.In("order", ambiguous))
	}
	return Event{Kind: Checked, Check: check}, nil
}

// find returns the cards that bear a number, in play or not.
func (c CheckCard) find(ctx context.Context, l Log, n *Night, number int) (found []foundCard, _ error) {
	if _, err := n.order(c.Order); c.Order != "" && err != nil {
		return nil, problem.BadInput(problem.In("order", err))
	}
	for _, order := range n.Orders {
		if c.Order != "" && c.Order != order.Name {
			continue
		}
		stock, err := l.stock(ctx, n, order.Name)
		if err != nil {
			return nil, err
		} else if !stock.Has(number) {
			continue
		}
		card, err := stock.Card(ctx, number)
		if err != nil {
			return nil, err
		}
		found = append(found, foundCard{card, order.Name})
	}
	return found, nil
}

// judge fills in the check of a genuine card.
func (g *Game) judge(check *Check, card foundCard) {
	check.Order, check.Serial, check.Page = card.order, card.Serial, card.Game
	check.Rows = slices.Collect(slices.Chunk(kind.Numbers(card.Squares[:g.balls.Rows()*g.balls.Columns()]), g.balls.Columns()))

	sale := slices.IndexFunc(g.Sales, func(s Sale) bool { return s.Order == card.order && s.Page == card.Game })
	progress := g.Pattern(g.Stage()).Progress(prize.CellsOf(g.balls, &card.Squares), g.Calls)
	switch {
	case sale < 0:
		check.Outcome = OtherGame
	case !g.Sales[sale].Sold.Has(cmp.Or(card.Serial, card.Number)):
		check.Outcome = Unsold
	case !progress.Won():
		check.Outcome, check.ToGo = NotValid, progress.ToGo
	default:
		check.Outcome, check.WonOn, check.Winning = Valid, progress.Call, kind.Numbers(progress.Balls)
		if slices.ContainsFunc(g.Claims(), func(claim *Step) bool { return claim.Check.Card == check.Card }) {
			check.Outcome = AlreadyChecked
		} else if g.isLate(progress.Call) {
			check.Outcome = Late
		}
	}
}
