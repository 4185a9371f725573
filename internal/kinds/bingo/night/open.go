package night

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	kind "github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Request asks for a new night.
type Request struct {
	Name   jobs.Name   `json:"night" example:"friday"`
	Title  string      `json:"title,omitzero" doc:"For the board and the record."`
	Orders []jobs.Name `json:"orders" nullable:"false" doc:"Complete bingo orders with the same number of balls."`
}

// reservedName is the address of the form for a new night.
const reservedName = "new"

// Open begins a night. Until its first game, the same request gives the same night.
func (l Log) Open(ctx context.Context, request Request) (*Night, error) {
	if err := request.Name.Validate(); err != nil {
		return nil, problem.BadInput(problem.In("night", err))
	}
	inUse := problem.BadInput(problem.Invalid("night", "the name %s is in use; choose another", request.Name))
	if request.Name == reservedName {
		return nil, inUse
	}
	opening, err := l.opening(ctx, request)
	if err != nil {
		return nil, err
	}
	// Without this, a night that has lost its first entry would get another's.
	n, err := l.Load(ctx, request.Name)
	if problem.IsNotFound(err) {
		if n, err = l.commit(ctx, &Night{Name: request.Name}, Event{Kind: Opened, Opening: &opening}); errors.Is(err, ErrStale) {
			n, err = l.Load(ctx, request.Name)
		}
	}
	if err == nil && (len(n.Steps) > 1 || n.Title != opening.Title || !slices.Equal(n.Orders, opening.Orders)) {
		return nil, inUse
	}
	return n, err
}

func (l Log) opening(ctx context.Context, request Request) (Opening, error) {
	opening := Opening{Title: strings.TrimSpace(request.Title)}
	if len(request.Orders) > MaxOrders {
		return Opening{}, problem.BadInput(errOrderCount)
	}
	for i, name := range request.Orders {
		order, stock, err := l.openOrder(ctx, name)
		switch {
		case problem.IsBadInput(err):
		case err != nil:
			return Opening{}, err
		case slices.Contains(request.Orders[:i], name):
			err = fmt.Errorf("order %s is named twice; name it once", name)
		case i > 0 && stock.Balls() != opening.Balls:
			err = fmt.Errorf("order %s is for %d balls and order %s for %d; choose orders of one game", request.Orders[0], opening.Balls, name, stock.Balls())
		}
		if err != nil {
			return Opening{}, problem.BadInput(problem.In("orders", err))
		}
		opening.Balls, opening.Orders = stock.Balls(), append(opening.Orders, order)
	}
	return opening, problem.BadInput(opening.validate())
}

// openOrder opens a complete order as it is stored now.
func (l Log) openOrder(ctx context.Context, name jobs.Name) (Order, kind.Stock, error) {
	stored, err := orders.Find(ctx, l.Store, name)
	if err == nil {
		err = stored.CheckComplete(ctx)
	}
	if err != nil {
		return Order{}, kind.Stock{}, err
	}
	stock, err := kind.OpenStock(stored)
	if err != nil {
		return Order{}, kind.Stock{}, err
	}
	fingerprint, err := orders.FingerprintOf(stored.Order)
	return Order{name, fingerprint, stock.Pages(), stock.ForSale(), !stock.HasSerials()}, stock, err
}

// stock opens one of a night's orders, which must be the one that the night began with.
func (l Log) stock(ctx context.Context, n *Night, name jobs.Name) (kind.Stock, error) {
	now, stock, err := l.openOrder(ctx, name)
	if problem.IsBadInput(err) || err == nil && (!slices.Contains(n.Orders, now) || stock.Balls() != n.Balls) {
		err = problem.BadInput(fmt.Errorf("order %s has been replaced or deleted since the night began; put it back as it was", name))
	}
	return stock, err
}
