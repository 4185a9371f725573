package ui

import (
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/pkg/jobs"
)

type homeView struct {
	Kinds []kindView
}

type kindView struct {
	Name     jobs.KindName
	Examples []exampleLink
}

type exampleLink struct {
	Name           string
	Title, Summary string
}

func (p *Pages) showHome(w http.ResponseWriter, r *http.Request) error {
	var view homeView
	language := p.languageOf(r)
	for _, kind := range p.tirada.Kinds {
		own := kindView{Name: kind.Name()}
		for _, example := range app.Examples() {
			if example.Kind == kind.Name() {
				own.Examples = append(own.Examples, exampleLink{example.Name, language.Text(example.Title), language.Text(example.Summary)})
			}
		}
		view.Kinds = append(view.Kinds, own)
	}
	return render(p, w, r, http.StatusOK, "home", view)
}
