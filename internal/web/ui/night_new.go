package ui

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/web/form"
	"github.com/tirada/tirada/pkg/jobs"
)

type newNightView struct {
	night.Request
	// Offered are the latest bingo orders, and Others has the chosen ones that are not among them.
	Offered   []app.Listed
	Others    string
	HasOthers bool
	Faults    map[string]string
}

// IsChosen reports whether an order is ticked.
func (v newNightView) IsChosen(order jobs.Name) bool { return slices.Contains(v.Orders, order) }

func namesOf(texts []string) (names []jobs.Name) {
	for _, name := range options.SplitList(strings.Join(texts, " ")) {
		names = append(names, jobs.Name(name))
	}
	return names
}

func (p *Pages) showNewNight(w http.ResponseWriter, r *http.Request) error {
	request := night.Request{Name: jobs.Name(time.Now().Format("2006-01-02-1504")), Orders: namesOf(r.URL.Query()["order"])}
	return p.renderNewNight(w, r, http.StatusOK, newNightView{Request: request})
}

func (p *Pages) openNight(w http.ResponseWriter, r *http.Request) error {
	posted, err := form.Read(r)
	if err != nil {
		return err
	}
	request := night.Request{Name: jobs.Name(strings.TrimSpace(posted.Get("night"))), Title: posted.Get("title"), Orders: namesOf(posted.Values["order"])}
	n, err := p.tirada.Nights.Open(r.Context(), request)
	if option := problem.OptionOf(err); option != "" {
		faults := map[string]string{string(option): p.nightFault(r, err)}
		return p.renderNewNight(w, r, http.StatusUnprocessableEntity, newNightView{Request: request, Faults: faults})
	} else if err != nil {
		return err
	}
	return redirect(w, r, nightPath(n.Name)+"/games")
}

func (p *Pages) renderNewNight(w http.ResponseWriter, r *http.Request, status int, view newNightView) error {
	found, err := p.tirada.Search(r.Context(), app.Query{Kind: bingo.Kind{}.Name(), State: orders.Complete})
	if err != nil {
		return err
	}
	var others []string
	for _, name := range view.Orders {
		if !slices.ContainsFunc(found.Orders, func(order app.Listed) bool { return order.Order == name }) {
			others = append(others, string(name))
		}
	}
	view.Offered, view.Others, view.HasOthers = found.Orders, strings.Join(others, ", "), found.Pages > 1 || len(others) > 0
	return render(p, w, r, status, "night_new", view)
}
