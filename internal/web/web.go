// Package web is the console: pages and an API, which are two views of one
// [app.Installation], behind the same guards.
package web

import (
	"net/http"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/pipeline/health"
	"github.com/tirada/tirada/internal/web/api"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/ui"
)

// Config holds a console's parts and settings.
type Config struct {
	Installation *app.Installation
	// Password is empty for a console that serves only its own machine.
	Password string
	// Probes answers [health.Paths].
	Probes  http.Handler
	Version string
}

// clientSilence is how long a client may neither send nor take a byte.
const clientSilence = time.Minute

// New returns the console's handler.
func New(cfg Config) (http.Handler, error) {
	password, err := guard.NewPassword(cfg.Password)
	if err != nil {
		return nil, err
	}
	limits := guard.NewLimits()
	pages, err := ui.New(ui.Config{Installation: cfg.Installation, Password: password, Limits: limits, Version: cfg.Version})
	if err != nil {
		return nil, err
	}
	refuse := func(w http.ResponseWriter, r *http.Request, err error) {
		if strings.HasPrefix(r.URL.Path, api.Prefix) {
			api.WriteError(w, r, err)
		} else {
			pages.WriteError(w, r, err)
		}
	}

	// Whatever is not named here as open needs the password.
	routes := http.NewServeMux()
	routes.Handle("/", password.Require(pages, refuse))
	routes.Handle(api.Prefix, password.Require(api.New(cfg.Installation, limits, cfg.Version), refuse))
	for _, path := range ui.OpenPaths {
		routes.Handle(path, pages)
	}
	for _, path := range health.Paths {
		routes.Handle(path, cfg.Probes)
	}

	handler := guard.SameOrigin(routes, refuse)
	if password == nil {
		handler = guard.LoopbackNames(handler, refuse)
	}
	return guard.DropSilent(guard.SetHeaders(handler), clientSilence), nil
}
