package ui

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/form"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
	"github.com/tirada/tirada/pkg/jobs"
)

func (p *Pages) orderFormRoutes() {
	p.handle("GET /new/{kind}", guard.Upload, p.showOrderForm)
	p.handle("POST /new/{kind}", guard.Upload, p.postOrderForm)
}

// An orderForm is an order that is being written.
type orderForm struct {
	fields []options.Field
	// start is what the form began with. Its address names that, so its files need not be sent.
	start app.Request
	// typed is what the form holds now.
	typed form.Form
}

// openOrderForm reads the address: ?example=NAME or ?repeat=ORDER, or neither for a blank form.
func (p *Pages) openOrderForm(r *http.Request) (f orderForm, err error) {
	kind, asked := jobs.KindName(r.PathValue("kind")), r.URL.Query()
	if f.fields, err = p.tirada.Fields(kind); err != nil {
		return f, problem.NotFound(problem.Errorf("there is no kind %.40q; use one of %s", kind, p.tirada.Kinds))
	}
	switch {
	case asked.Has("example"):
		f.start, err = app.ExampleRequest(asked.Get("example"))
	case asked.Has("repeat"):
		f.start, err = p.tirada.Repeat(r.Context(), jobs.Name(asked.Get("repeat")))
	default:
		f.start = app.NewRequest(kind)
		for _, field := range f.fields {
			if field.Start != "" {
				f.start.Add(field.Name, field.Start)
			}
			if language := p.languageOf(r).Tag.String(); field.Name == "lang" && language != field.Default {
				f.start.Add(field.Name, language)
			}
		}
	}
	if err == nil && f.start.Kind != kind {
		err = problem.NotFound(problem.Errorf("that is no order of the kind %s; start from the list of orders", kind))
	}
	return f, err
}

func (p *Pages) showOrderForm(w http.ResponseWriter, r *http.Request) error {
	f, err := p.openOrderForm(r)
	if err != nil {
		return err
	}
	// With a name from the start, sending the form twice places one order.
	f.start.Values["order"] = []string{string(producer.FreshName(f.start.Kind))}
	f.typed.Values = map[string][]string{}
	for _, field := range f.fields {
		f.typed.Values[string(field.Name)] = asTyped(field, f.start)
	}
	view := p.orderFormView(r, f)
	// A blank form that needs a file is not yet at fault.
	if preview, err := p.tirada.Preview(r.Context(), f.request()); err == nil || r.URL.Query().Has("repeat") {
		view.show(preview, err)
	}
	return render(p, w, r, http.StatusOK, "order_form", view)
}

func (p *Pages) postOrderForm(w http.ResponseWriter, r *http.Request) error {
	f, err := p.openOrderForm(r)
	if err != nil {
		return err
	}
	if f.typed, err = form.Read(r); err != nil {
		return err
	}
	ctx, request, view := r.Context(), f.request(), p.orderFormView(r, f)
	switch f.typed.Get("intent") {
	case "place":
		var placed app.Placed
		if placed, err = p.tirada.Place(ctx, request); err == nil {
			return p.showPlaced(w, r, placed)
		}
		view.show(app.Preview{Warnings: placed.Warnings}, err)
	case "save":
		name := jobs.Name(f.typed.Get("order"))
		delete(request.Values, "order")
		if err = reply.SavedOrder(w, r, p.tirada.App, name, request); err == nil {
			return nil
		}
		view.show(app.Preview{}, err)
	default:
		// A form that is not yet right is what a preview is for, and no failure of the request.
		view.show(p.tirada.Preview(ctx, request))
		return render(p, w, r, http.StatusOK, "order_form", view)
	}
	return render(p, w, r, reply.Status(ctx, err), "order_form", view)
}

// showPlaced goes on to the order, unless the collector warned of something that the
// preview could not know.
func (p *Pages) showPlaced(w http.ResponseWriter, r *http.Request, placed app.Placed) error {
	if len(placed.Status.Warnings) == 0 {
		return redirect(w, r, "/orders/"+string(placed.Status.Order))
	}
	words := p.wordingFor(r, placed.Status.Kind)
	view := orderPlacedView{Order: placed.Status.Order}
	for _, warning := range placed.Status.Warnings {
		view.Warnings = append(view.Warnings, words.of(warning))
	}
	return render(p, w, r, http.StatusOK, "order_placed", view)
}

type orderPlacedView struct {
	Order    jobs.Name
	Warnings []string
}

// The fields of an option that takes files, besides its own.
const (
	pastedSuffix     = ".pasted"
	pastedNameSuffix = ".name"
	orderSuffix      = ".order"
)

// asTyped returns an option's values as its control holds them.
func asTyped(field options.Field, request app.Request) []string {
	switch values := request.Values[field.Name]; {
	case field.Type == options.Path:
		return values
	case field.CommaSeparates:
		return []string{strings.Join(values, ", ")}
	default:
		return []string{strings.Join(values, "\n")}
	}
}

// request leaves out what is blank. An option's own files replace those that it started with,
// unless it takes several.
func (f orderForm) request() app.Request {
	request := app.NewRequest(f.start.Kind)
	maps.Copy(request.Files, f.start.Files)
	request.Warnings = f.start.Warnings
	for _, field := range f.fields {
		texts := f.typed.Values[string(field.Name)]
		if field.Type == options.Path {
			if own := f.ownFiles(field, request); field.IsList {
				texts = slices.Concat(texts, own)
			} else if len(own) > 0 {
				texts = own
			}
		} else if field.IsList {
			texts = strings.SplitN(strings.Join(texts, "\n"), "\n", 2*app.MaxValues) // That many are refused.
		}
		for _, text := range texts {
			if strings.TrimSpace(text) != "" {
				request.Add(field.Name, trimmed(field, text))
			}
		}
	}
	return request
}

// trimmed drops the spaces that a phone's keyboard adds. A file's name is kept as it is.
func trimmed(field options.Field, text string) string {
	if field.Type == options.Path {
		return text
	}
	return strings.TrimSpace(text)
}

// ownFiles adds what was uploaded or pasted for an option to a request, and returns the paths.
func (f orderForm) ownFiles(field options.Field, request app.Request) (paths []string) {
	name := string(field.Name)
	for _, file := range f.typed.Files {
		if file.Field == name {
			paths = append(paths, request.AddFile(file.Name, file.Data))
		}
	}
	if pasted := f.typed.Get(name + pastedSuffix); strings.TrimSpace(pasted) != "" {
		title := strings.NewReplacer("/", "-", `\`, "-").Replace(strings.TrimSpace(f.typed.Get(name + pastedNameSuffix)))
		if title != "" {
			title += path.Ext(field.PasteName)
		}
		paths = append(paths, request.AddFile(cmp.Or(title, field.PasteName), []byte(pasted)))
	}
	if order := strings.TrimSpace(f.typed.Get(name + orderSuffix)); order != "" {
		paths = append(paths, order)
	}
	return paths
}
