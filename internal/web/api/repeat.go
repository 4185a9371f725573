package api

import (
	"context"
	"maps"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
	"github.com/tirada/tirada/pkg/jobs"
)

func (s *server) repeatRoutes() {
	register(s, operation{route: "GET /examples", id: "list-examples", summary: "List the example orders"}, listExamples)
	orderFile := binary("application/yaml", "The order file, or if the order has files of its own, an archive of it and them.")
	maps.Copy(orderFile.Content, binary("application/zip", "").Content)
	register(s, operation{
		route: "GET /orders/{order}/order-file", id: "get-order-file", load: guard.Work, response: orderFile,
		summary: "Download an order's options, without its name or seed, for the producer to run",
	}, s.getOrderFile)
	register(s, operation{
		route: "POST /orders/{order}/repeat", id: "repeat-order", load: guard.Work, status: http.StatusAccepted,
		summary: "Place an order with the options and files of this one. Sending it again is safe",
	}, s.repeat)
}

// An ExampleList is all the examples.
type ExampleList struct {
	Examples []app.Example `json:"examples" nullable:"false" doc:"The form at /new/KIND?example=NAME starts from one."`
}

func listExamples(context.Context, *struct{}) (*body[ExampleList], error) {
	return answer(ExampleList{app.Examples()}, nil)
}

func (s *server) getOrderFile(ctx context.Context, in *OrderPath) (*huma.StreamResponse, error) {
	request, err := s.Repeat(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	return stream(func(w http.ResponseWriter, r *http.Request) error {
		return reply.SavedOrder(w, r, s.App, in.Order, request)
	})
}

// A Repeat is what an order does not take from the one that it repeats.
type Repeat struct {
	Order jobs.Name `json:"order" doc:"The new order's name."`
	Seed  *string   `json:"seed,omitempty" doc:"The new order's seed. That of the old one is never used."`
}

type repeatRequest struct {
	OrderPath
	Body Repeat
}

func (s *server) repeat(ctx context.Context, in *repeatRequest) (*created[wire.Status], error) {
	request, err := s.Repeat(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	if in.Body.Order == in.Order {
		// That would answer with the old order, as if it were a new one.
		return nil, problem.BadInput(problem.Invalid("order", "%s is the order that is repeated; give the new one another name", in.Order))
	}
	request.Add("order", string(in.Body.Order))
	if in.Body.Seed != nil {
		request.Add("seed", *in.Body.Seed)
	}
	return s.placeRequest(ctx, request)
}
