package ui

import (
	"context"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
	"github.com/tirada/tirada/pkg/jobs"
)

func (p *Pages) orderRoutes() {
	p.handle("GET /orders/{order}", guard.Light, p.showOrder)
	p.handle("POST /orders/{order}/cancel", guard.Light, changeOrder(p.tirada.Cancel))
	p.handle("POST /orders/{order}/retry", guard.Light, changeOrder(p.tirada.Retry))
	p.handle("POST /orders/{order}/audit", guard.Work, p.auditOrder)
	p.handle("GET /orders/{order}/reprint", guard.Work, p.reprintOrder)
	p.handle("GET /orders/{order}/order-file", guard.Work, p.saveOrder)
	p.handle("GET /orders/{order}/files/{file}", guard.Download, func(w http.ResponseWriter, r *http.Request) error {
		order, err := p.tirada.Order(r.Context(), orderName(r))
		if err != nil {
			return err
		}
		return reply.OrderFile(w, r, order, r.PathValue("file"))
	})
	p.handle("GET /orders/{order}/exports/{for}", guard.Download, func(w http.ResponseWriter, r *http.Request) error {
		return reply.Export(w, r, p.tirada, orderName(r), app.Audience(r.PathValue("for")))
	})
}

func orderName(r *http.Request) jobs.Name { return jobs.Name(r.PathValue("order")) }

type orderView struct {
	wire.Status
	Date     time.Time
	Registry jobs.Name
	// Cause is LastError, and SummaryLines the summary, in the reader's words.
	Cause        string
	SummaryLines []string

	// These are for an order that is not running. Unreadable says why some are missing.
	Audiences  []app.Audience
	PDFs, Data []app.File
	Pager      pager
	Unreadable string

	Audit   *auditView
	Reprint reprintView
}

// IsInPlay reports whether the order has bingo cards that a hall can use.
func (v orderView) IsInPlay() bool { return slices.Contains(v.Audiences, app.ForHall) }

// CanReprint reports whether the order has such cards on paper.
func (v orderView) CanReprint() bool {
	return v.IsInPlay() && slices.Contains(v.Audiences, app.ForPress)
}

const filesOnAPage = 100

func (p *Pages) orderView(r *http.Request) (view orderView, err error) {
	ctx := r.Context()
	if view.Status, err = p.tirada.Status(ctx, orderName(r)); err != nil {
		return view, err
	}
	words := p.wordingFor(r, view.Kind)
	view.Cause = words.of(view.LastError)
	for line := range strings.Lines(view.Summary) {
		view.SummaryLines = append(view.SummaryLines, words.withLabels(words.Message(strings.TrimSpace(line))))
	}
	if view.State != orders.Running {
		if err := p.addFiles(r, &view); err != nil {
			view.Unreadable = words.ofError(err)
		}
	}
	return view, nil
}

// wordingFor calls the options of a kind by their labels, if this release knows the kind.
func (p *Pages) wordingFor(r *http.Request, kind jobs.KindName) wording {
	fields, _ := p.tirada.Fields(kind)
	return wording{p.languageOf(r), fields}
}

func (p *Pages) addFiles(r *http.Request, view *orderView) error {
	ctx := r.Context()
	order, err := p.tirada.Order(ctx, view.Order)
	if err != nil {
		return err
	}
	view.Date, view.Registry = order.Date(), order.Registry()
	files, err := order.Files(ctx)
	if err != nil {
		return err
	}
	files, view.Pager = cutPage(r.URL, files, filesOnAPage)
	for _, file := range files {
		if path.Ext(file.Name) == ".pdf" {
			view.PDFs = append(view.PDFs, file)
		} else {
			view.Data = append(view.Data, file)
		}
	}
	if view.State == orders.Complete {
		view.Audiences, err = p.tirada.Audiences(ctx, order)
	}
	return err
}

func (p *Pages) showOrder(w http.ResponseWriter, r *http.Request) error {
	view, err := p.orderView(r)
	if err != nil {
		return err
	}
	return render(p, w, r, http.StatusOK, "order", view)
}

func changeOrder(change func(context.Context, jobs.Name) (wire.Status, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		status, err := change(r.Context(), orderName(r))
		if err != nil {
			return err
		}
		return redirect(w, r, "/orders/"+string(status.Order))
	}
}

type auditView struct {
	Files      int
	Faults     []string
	Bingo      bingo.Findings
	Levels     levels.Findings
	WordSearch wordsearch.Findings
}

func (p *Pages) auditOrder(w http.ResponseWriter, r *http.Request) error {
	order, err := p.tirada.CompleteOrder(r.Context(), orderName(r))
	if err != nil {
		return err
	}
	audit, err := p.tirada.Audit(r.Context(), orders.AllPages, order)
	if err != nil {
		audit.Faults = append(audit.Faults, err)
	}
	view, err := p.orderView(r)
	if err != nil {
		return err
	}
	view.Audit = &auditView{
		Files: audit.Files, Faults: problem.Flags.DescribeAll(audit.Faults),
		Bingo: app.FindingsOf[bingo.Findings](audit), Levels: app.FindingsOf[levels.Findings](audit), WordSearch: app.FindingsOf[wordsearch.Findings](audit),
	}
	return render(p, w, r, http.StatusOK, "order", view)
}

type reprintView struct {
	BySheet        bool
	Numbers, Error string
}

func (p *Pages) reprintOrder(w http.ResponseWriter, r *http.Request) error {
	order, err := p.tirada.Order(r.Context(), orderName(r))
	if err != nil {
		return err
	}
	asked := reprintView{BySheet: r.FormValue("by") == "sheets", Numbers: r.FormValue("numbers")}
	selection := bingo.Selection{Serials: asked.Numbers}
	if asked.BySheet {
		selection = bingo.Selection{Sheets: asked.Numbers}
	}
	fault := reply.Reprint(w, r, order, selection)
	if problem.OptionOf(fault) == "" {
		return fault
	}
	view, err := p.orderView(r)
	if err != nil {
		return err
	}
	asked.Error = p.wordingFor(r, view.Kind).besideField(problem.OptionOf(fault), problem.Flags.Describe(fault))
	view.Reprint = asked
	return render(p, w, r, http.StatusUnprocessableEntity, "order", view)
}

func (p *Pages) saveOrder(w http.ResponseWriter, r *http.Request) error {
	request, err := p.tirada.Repeat(r.Context(), orderName(r))
	if err != nil {
		return err
	}
	return reply.SavedOrder(w, r, p.tirada.App, orderName(r), request)
}
