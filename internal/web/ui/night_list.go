package ui

import (
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/pkg/jobs"
)

func (p *Pages) nightRoutes() {
	p.handle("GET /nights", guard.Light, p.listNights)
	p.handle("GET /nights/new", guard.Light, p.showNewNight)
	p.handle("POST /nights/new", guard.Light, p.openNight)
	p.callerRoutes()
	p.gameSetupRoutes()
	p.handle("GET /nights/{night}/board", guard.Light, p.showHallBoard)
	p.handle("GET /nights/{night}/record", guard.Light, p.showRecord)
}

func nightName(r *http.Request) jobs.Name { return jobs.Name(r.PathValue("night")) }

func nightPath(name jobs.Name) string { return "/nights/" + string(name) }

type nightListView struct {
	app.NightList
	Pager pager
}

func (p *Pages) listNights(w http.ResponseWriter, r *http.Request) error {
	list, err := p.tirada.Nights.List(r.Context(), pageAsked(r.URL))
	if err != nil {
		return err
	}
	return render(p, w, r, http.StatusOK, "night_list", nightListView{list, newPager(r.URL, list.Pages)})
}
