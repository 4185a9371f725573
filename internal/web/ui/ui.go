// Package ui is the console's pages. A file holds the handlers of one page, and has
// its template under the same name.
//
// Every page is whole HTML from the server. The scripts fetch the same pages, and swap
// in the elements that are marked data-region; see static/regions.js.
package ui

import (
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/i18n"
	"github.com/tirada/tirada/internal/web/reply"
)

// Config holds what the pages need.
type Config struct {
	Installation *app.Installation
	// Password is nil if there is none.
	Password *guard.Password
	Limits   guard.Limits
	Version  string
}

// Pages answers every path but those of the API and the probes.
type Pages struct {
	cfg       Config
	tirada    *app.Installation
	routes    *http.ServeMux
	languages i18n.Languages
	templates templateSet
}

// OpenPaths are the patterns that need no password: the login, and what it shows.
var OpenPaths = []string{"/login", "/static/"}

// New returns the pages, with their templates parsed.
func New(cfg Config) (_ *Pages, err error) {
	p := &Pages{cfg: cfg, tirada: cfg.Installation, routes: http.NewServeMux()}
	if p.languages, err = i18n.Load(); err != nil {
		return nil, err
	}
	if p.templates, err = parseTemplates(p.languages); err != nil {
		return nil, err
	}
	p.routes.Handle("GET /static/", staticFiles())
	p.handle("/", guard.Light, func(_ http.ResponseWriter, r *http.Request) error {
		return reply.Refuse(http.StatusNotFound, "there is no page at %.80q; check the address", r.URL.Path)
	})
	p.loginRoutes()
	p.handle("GET /{$}", guard.Light, p.showHome)
	p.orderFormRoutes()
	p.handle("GET /orders", guard.Light, p.listOrders)
	p.orderRoutes()
	p.nightRoutes()
	p.operationsRoutes()
	p.sweepRoutes()
	return p, nil
}

func (p *Pages) ServeHTTP(w http.ResponseWriter, r *http.Request) { p.routes.ServeHTTP(w, r) }

// A handler returns its error unless it has begun to answer.
type handler func(http.ResponseWriter, *http.Request) error

func (p *Pages) handle(pattern string, load guard.Load, answer handler) {
	p.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		done, err := p.cfg.Limits.Admit(w, r, load)
		if err == nil {
			defer done()
			err = answer(w, r)
		}
		if err != nil {
			p.WriteError(w, r, err)
		}
	})
}

// redirect sends a browser on after a form, so that reloading posts nothing again.
func redirect(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}

// isFromScript tells the request of a page's own script from a browser's navigation.
func isFromScript(r *http.Request) bool { return r.Header.Get("X-Requested-With") != "" }
