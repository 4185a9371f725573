package api

import (
	"context"
	"net/http"
	"slices"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/guard"
)

func (s *server) placeRoutes() {
	request := s.describeOrderRequest()
	register(s, operation{
		route: "POST /orders", id: "place-order", load: guard.Upload, status: http.StatusAccepted, request: request,
		summary: "Place an order. Placing it again under its name is safe, and answers with how it stands",
	}, s.place)
	register(s, operation{
		route: "POST /previews", id: "preview-order", load: guard.Upload, request: request,
		summary: "Check an order and draw its first pages, without placing it",
	}, s.preview)
}

func (s *server) place(ctx context.Context, in *orderRequest) (*created[wire.Status], error) {
	request, err := in.read()
	if err != nil {
		return nil, err
	}
	return s.placeRequest(ctx, request)
}

func (s *server) placeRequest(ctx context.Context, request app.Request) (*created[wire.Status], error) {
	result, err := s.Place(ctx, request)
	result.Warnings = slices.Concat(request.Warnings, result.Warnings)
	if err != nil {
		return nil, withWarnings(ctx, err, result.Warnings)
	}
	for i, warning := range result.Status.Warnings {
		result.Status.Warnings[i] = problem.Plain.Reword(warning)
	}
	for _, warning := range slices.Backward(result.Warnings) {
		result.Status.Warnings = slices.Insert(result.Status.Warnings, 0, warning.String())
	}
	return &created[wire.Status]{Prefix + "v1/orders/" + string(result.Status.Order), result.Status}, nil
}

// A Preview shows how an order would begin.
type Preview struct {
	Pages    []string  `json:"pages" nullable:"false" doc:"SVG files, up to the first page that shows a puzzle. The puzzles are samples if there is no seed, or if they come with the order."`
	Count    int       `json:"count"`
	Unit     string    `json:"unit"`
	Warnings []Message `json:"warnings" nullable:"false"`
}

func (s *server) preview(ctx context.Context, in *orderRequest) (*body[Preview], error) {
	request, err := in.read()
	if err != nil {
		return nil, err
	}
	preview, err := s.Preview(ctx, request)
	if err != nil {
		return nil, withWarnings(ctx, err, preview.Warnings)
	}
	pages := make([]string, len(preview.Pages))
	for i, page := range preview.Pages {
		pages[i] = string(page)
	}
	return answer(Preview{pages, preview.Count, preview.Unit, messagesOf(preview.Warnings)}, nil)
}
