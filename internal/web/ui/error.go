package ui

import (
	"maps"
	"net/http"
	"net/url"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/reply"
)

type errorView struct {
	Status  int
	Message string
}

// WriteError is the [reply.ErrorWriter] of the pages. It sends a visitor who has not
// logged in to the login, and back afterwards.
func (p *Pages) WriteError(w http.ResponseWriter, r *http.Request, err error) {
	status := reply.Status(r.Context(), err)
	// A script has a page that may hold typing, and offers the login beside it.
	if status == http.StatusUnauthorized && r.Method == http.MethodGet && !isFromScript(r) {
		http.Redirect(w, r, "/login?"+url.Values{"next": {r.URL.RequestURI()}}.Encode(), http.StatusSeeOther)
		return
	}
	maps.Copy(w.Header(), reply.Headers(status))
	if render(p, w, r, status, "error", errorView{status, problem.Flags.Describe(err)}) != nil {
		http.Error(w, err.Error(), status)
	}
}
