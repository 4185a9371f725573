package ui

import (
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/web/guard"
)

func (p *Pages) sweepRoutes() {
	p.handle("GET /sweeps", guard.Light, p.listSweeps)
	p.handle("GET /sweeps/{order}", guard.Brief, p.showSweep)
	p.handle("GET /sweeps/{order}/changes", guard.Brief, p.showSweepChanges)
	p.handle("GET /sweeps/{order}/levels/{level}", guard.Brief, p.showLevel)
}

type sweepListView struct {
	app.Found
	Text  string
	Pager pager
}

func (p *Pages) listSweeps(w http.ResponseWriter, r *http.Request) (err error) {
	view := sweepListView{Text: r.URL.Query().Get("q")}
	if view.Found, err = p.tirada.Search(r.Context(), app.Query{Text: view.Text, Kind: app.SweepKind, Page: pageAsked(r.URL)}); err != nil {
		return err
	}
	view.Pager = newPager(r.URL, view.Pages)
	return render(p, w, r, http.StatusOK, "sweep_list", view)
}
