// Package health serves a role's probes and metrics.
package health

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/problem"
)

// A Server answers /healthz while the process lives, /readyz while it can do its
// work, and /metrics. Health does not depend on NATS or storage, since a restart
// mends neither.
type Server struct {
	// Metrics is where the role registers its own.
	Metrics *prometheus.Registry

	ready   atomic.Pointer[func() error]
	http    http.Server
	serving sync.WaitGroup
}

// New returns a server that has no port of its own, and is not ready.
func New() *Server {
	s := &Server{Metrics: prometheus.NewRegistry()}
	s.SetReadiness(func() error { return errors.New("starting") })
	return s
}

// Start listens on host:port. With an empty address it opens no port. The server
// is not ready before [Server.SetReadiness], nor after ctx ends.
func Start(ctx context.Context, address string) (*Server, error) {
	s := New()
	if address == "" {
		return s, nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, problem.Invalid("listen", "%w; give a free port, as in :8080", err)
	}
	s.http.Handler, s.http.ReadHeaderTimeout = s.Handler(ctx), 10*time.Second
	s.serving.Go(func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			zerolog.Ctx(ctx).Error().Err(err).Msg("stopped serving probes and metrics")
		}
	})
	zerolog.Ctx(ctx).Info().Stringer("address", listener.Addr()).Msg("serving probes and metrics")
	return s, nil
}

// Handler answers the [Paths]. It may be called once, and [Start] does if it opens a port.
func (s *Server) Handler(ctx context.Context) http.Handler {
	s.Metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(s.Metrics, promhttp.HandlerOpts{}))
	routes.Handle("GET /healthz", probe(func() error { return nil }))
	routes.Handle("GET /readyz", probe(func() error {
		if ctx.Err() != nil {
			return errors.New("stopping")
		}
		return (*s.ready.Load())()
	}))
	return routes
}

// Paths are the routes of the probes and the metrics.
var Paths = []string{"/healthz", "/readyz", "/metrics"}

// SetReadiness makes /readyz show the error of ready, which must not block.
func (s *Server) SetReadiness(ready func() error) { s.ready.Store(&ready) }

// Close stops listening.
func (s *Server) Close() {
	_ = s.http.Close() // Nothing is left to do with a listener that will not close.
	s.serving.Wait()
}

func probe(check func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if err := check(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}
