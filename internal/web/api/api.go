// Package api is the console's JSON API, which describes itself in OpenAPI. A file holds
// the operations on one subject.
package api

import (
	"context"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
)

// Prefix starts every route of the API.
const Prefix = "/api/"

// A server holds what the operations need.
type server struct {
	*app.Installation
	huma   huma.API
	limits guard.Limits
}

// New returns the handler of every path under [Prefix].
func New(installation *app.Installation, limits guard.Limits, version string) http.Handler {
	useProblems()
	routes := http.NewServeMux()
	routes.HandleFunc(Prefix, func(w http.ResponseWriter, r *http.Request) {
		WriteError(w, r, reply.Refuse(http.StatusNotFound, "there is no route %.10s %.80q; /api/openapi.json lists them", r.Method, r.URL.Path))
	})
	s := &server{installation, humago.New(routes, config(version)), limits}
	s.orderRoutes()
	s.placeRoutes()
	s.repeatRoutes()
	s.fileRoutes()
	s.checkRoutes()
	s.nightRoutes()
	s.operationsRoutes()
	s.sweepRoutes()
	return routes
}

func config(version string) huma.Config {
	cfg := huma.DefaultConfig("Tirada", version)
	cfg.Info.Description = "Orders of bingo paper, word searches and mahjong levels, and what is done with them."
	// Huma's page of docs loads scripts from another host, and its hooks add a key to every body.
	cfg.OpenAPIPath, cfg.DocsPath, cfg.SchemasPath, cfg.CreateHooks = Prefix+"openapi", "", "", nil
	cfg.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	cfg.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"password": {Type: "http", Scheme: "bearer", Description: "The console's password, if it has one."},
	}
	cfg.Security = []map[string][]string{{"password": {}}, {}}
	return cfg
}

// schemaName puts the package first, since two may have types of one name.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	switch from := path.Base(t.PkgPath()); from {
	case ".", "api", "app", "wire":
		return name
	default:
		return strings.ToUpper(from[:1]) + from[1:] + name
	}
}

// An operation describes a route.
type operation struct {
	// route is a method and a path under /api/v1, as in "GET /orders".
	route, id, summary string
	load               guard.Load
	// status is that of success, if it is not 200.
	status int
	// request and response describe a body that is not JSON of a Go type.
	request  *huma.RequestBody
	response *huma.Response
}

// register adds an operation. Its errors become problems, and its load is limited.
func register[In, Out any](s *server, op operation, handle func(context.Context, *In) (*Out, error)) {
	method, route, _ := strings.Cut(op.route, " ")
	subject, _, _ := strings.Cut(route[1:], "/")
	described := huma.Operation{
		Method: method, Path: Prefix + "v1" + route, OperationID: op.id, Summary: op.summary, Tags: []string{subject},
		DefaultStatus: op.status, MaxBodyBytes: guard.MaxBody, Middlewares: huma.Middlewares{s.admit(op.load)},
	}
	if op.response != nil {
		described.Responses = map[string]*huma.Response{"200": op.response}
	}
	huma.Register(s.huma, described, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, problemOf(ctx, err)
		}
		return out, nil
	})
	if op.request != nil {
		// Huma would read and check a body that it knew of.
		s.huma.OpenAPI().Paths[described.Path].Post.RequestBody = op.request
	}
}

func (s *server) admit(load guard.Load) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		done, err := s.limits.Admit(w, r, load)
		if err != nil {
			WriteError(w, r, err)
			return
		}
		defer done()
		next(ctx)
	}
}

// A body is the answer of an operation that gives JSON.
type body[T any] struct{ Body T }

func answer[T any](value T, err error) (*body[T], error) { return &body[T]{value}, err }

// A created is the answer of an operation that makes something with an address of its own.
type created[T any] struct {
	Location string `header:"Location"`
	Body     T
}

// stream is the answer of an operation that writes for itself.
func stream(write func(http.ResponseWriter, *http.Request) error) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		if err := write(w, r); err != nil {
			WriteError(w, r, err)
		}
	}}, nil
}

// binary describes a download.
func binary(contentType, description string) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{contentType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}}
}
