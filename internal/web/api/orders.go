package api

import (
	"context"
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

func (s *server) orderRoutes() {
	register(s, operation{route: "GET /orders", id: "list-orders", summary: "List a page of the orders, running ones first"}, s.listOrders)
	register(s, operation{route: "GET /orders/{order}", id: "show-order", summary: "Show how an order stands"}, about(s.Status))
	register(s, operation{route: "POST /orders/{order}/cancel", id: "cancel-order", summary: "Stop an order, and keep what it has stored"}, about(s.Cancel))
	register(s, operation{route: "POST /orders/{order}/retry", id: "retry-order", summary: "Continue an order that failed or was cancelled", status: http.StatusAccepted}, about(s.Retry))
}

// OrderPath is the input of an operation on one order.
type OrderPath struct {
	Order jobs.Name `path:"order"`
}

func about(ask func(context.Context, jobs.Name) (wire.Status, error)) func(context.Context, *OrderPath) (*body[wire.Status], error) {
	return func(ctx context.Context, in *OrderPath) (*body[wire.Status], error) {
		return answer(ask(ctx, in.Order))
	}
}

type orderQuery struct {
	Text  string        `query:"q" doc:"A part of the name, in any case."`
	Kind  jobs.KindName `query:"kind"`
	State orders.State  `query:"state" enum:"running,complete,failed,cancelled"`
	PageNumber
}

// An OrderList is a page of orders.
type OrderList struct {
	Orders []app.Listed `json:"orders" nullable:"false"`
	Page   int          `json:"page"`
	Pages  int          `json:"pages"`
	Total  int          `json:"total" doc:"The orders on all the pages."`
}

func (s *server) listOrders(ctx context.Context, in *orderQuery) (*body[OrderList], error) {
	if in.Kind != "" {
		if _, err := s.NewOptions(in.Kind); err != nil {
			return nil, err
		}
	}
	found, err := s.Search(ctx, app.Query{Text: in.Text, Kind: in.Kind, State: in.State, Page: in.Page})
	return answer(OrderList(found), err)
}
