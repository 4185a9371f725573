package ui

import (
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

type orderListView struct {
	app.Found
	Query  app.Query
	Pager  pager
	Kinds  []jobs.KindName
	States []orders.State
}

// IsFiltered reports whether the query rules any order out.
func (v orderListView) IsFiltered() bool { return v.Query != app.Query{Page: v.Query.Page} }

func (p *Pages) listOrders(w http.ResponseWriter, r *http.Request) (err error) {
	asked := r.URL.Query()
	view := orderListView{
		Query:  app.Query{Text: asked.Get("q"), Kind: jobs.KindName(asked.Get("kind")), State: orders.State(asked.Get("state")), Page: pageAsked(r.URL)},
		States: []orders.State{orders.Running, orders.Complete, orders.Failed, orders.Cancelled},
	}
	for _, kind := range p.tirada.Kinds {
		view.Kinds = append(view.Kinds, kind.Name())
	}
	if view.Found, err = p.tirada.Search(r.Context(), view.Query); err != nil {
		return err
	}
	view.Pager = newPager(r.URL, view.Pages)
	return render(p, w, r, http.StatusOK, "order_list", view)
}
