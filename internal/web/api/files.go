package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
)

func (s *server) fileRoutes() {
	register(s, operation{route: "GET /orders/{order}/files", id: "list-files", summary: "List an order's files"}, s.listFiles)
	register(s, operation{
		route: "GET /orders/{order}/files/{file}", id: "get-file", summary: "Download one of an order's files", load: guard.Download,
		response: binary("*/*", "The file. That of a complete order has been compared with its checksum."),
	}, s.getFile)
	register(s, operation{
		route: "GET /orders/{order}/exports/{for}", id: "export-order", summary: "Download a complete order's files for one audience", load: guard.Download,
		response: binary("application/zip", "The archive. If a file turns out to be damaged, the connection is broken off."),
	}, s.export)
	register(s, operation{
		route: "GET /orders/{order}/reprint", id: "reprint-sheets", summary: "Print bingo sheets again, exactly as they were", load: guard.Work,
		response: binary("application/pdf", "The sheets."),
	}, s.reprint)
}

// A FileList is the files of an order.
type FileList struct {
	Files []app.File `json:"files" nullable:"false"`
}

func (s *server) listFiles(ctx context.Context, in *OrderPath) (*body[FileList], error) {
	order, err := s.Order(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	files, err := order.Files(ctx)
	return answer(FileList{files}, err)
}

type fileRequest struct {
	OrderPath
	File string `path:"file"`
}

func (s *server) getFile(ctx context.Context, in *fileRequest) (*huma.StreamResponse, error) {
	order, err := s.Order(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	return stream(func(w http.ResponseWriter, r *http.Request) error { return reply.OrderFile(w, r, order, in.File) })
}

type exportRequest struct {
	OrderPath
	For app.Audience `path:"for" enum:"press,hall,verifier,all" doc:"The exports for a hall and for all hold the seed."`
}

func (s *server) export(_ context.Context, in *exportRequest) (*huma.StreamResponse, error) {
	return stream(func(w http.ResponseWriter, r *http.Request) error {
		return reply.Export(w, r, s.Installation, in.Order, in.For)
	})
}

type reprintRequest struct {
	OrderPath
	Sheets  string `query:"sheets" example:"7,120-140" doc:"Sheets, counted through the whole order."`
	Serials string `query:"serials" doc:"Printed serials, in place of sheets."`
}

func (s *server) reprint(ctx context.Context, in *reprintRequest) (*huma.StreamResponse, error) {
	order, err := s.Order(ctx, in.Order)
	if err != nil {
		return nil, err
	}
	return stream(func(w http.ResponseWriter, r *http.Request) error {
		return reply.Reprint(w, r, order, bingo.Selection{Sheets: in.Sheets, Serials: in.Serials})
	})
}
