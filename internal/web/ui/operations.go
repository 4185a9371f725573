package ui

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/pkg/jobs"
)

func (p *Pages) operationsRoutes() {
	p.handle("GET /operations", guard.Light, p.showOperations)
	p.handle("POST /operations/registries/{registry}/check", guard.Work, p.checkRegistry)
}

type operationsView struct {
	wire.Overview
	// Unreachable says why there is no overview, and Unlisted why there are no registries.
	Unreachable, Unlisted string
	Slots, Busy           int
	Causes                []cause
	Registries            []registry.Summary
	Checked               *registryCheckView
}

// A cause is what holds some orders up. Orders has only the first few.
type cause struct {
	Text   string
	Count  int
	Orders []jobs.Name
}

// More counts the orders that are not named.
func (c cause) More() int { return c.Count - len(c.Orders) }

const (
	causesShown = 20
	ordersNamed = 5
)

// causesOf groups the orders that are held up by their cause, the commonest first.
func causesOf(running []wire.Status) []cause {
	var causes []cause
	places := map[string]int{}
	for _, order := range running {
		if order.LastError == "" {
			continue
		}
		i, known := places[order.LastError]
		if !known {
			i, causes = len(causes), append(causes, cause{Text: order.LastError})
			places[order.LastError] = i
		}
		if causes[i].Count++; len(causes[i].Orders) < ordersNamed {
			causes[i].Orders = append(causes[i].Orders, order.Order)
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(b.Count, a.Count) })
	return causes[:min(len(causes), causesShown)]
}

// operationsView shows what it can, since it is needed most when something is down.
func (p *Pages) operationsView(r *http.Request) (view operationsView) {
	var err error
	if view.Overview, err = p.tirada.Overview(r.Context()); err != nil {
		view.Unreachable = problem.Flags.Describe(err)
	}
	view.Causes = causesOf(view.Running)
	for _, worker := range view.Workers {
		view.Slots, view.Busy = view.Slots+worker.Slots, view.Busy+worker.Busy
	}
	ctx, cancel := context.WithTimeoutCause(r.Context(), registriesTimeout, errSlowStorage)
	defer cancel()
	if view.Registries, err = p.tirada.ListRegistries(ctx); err != nil {
		view.Unlisted = problem.Flags.Describe(err)
	}
	return view
}

// registriesTimeout keeps stalled storage from hiding the page that would say so.
const registriesTimeout = 2 * time.Second

var errSlowStorage = errors.New("storage has not yet listed the registries")

func (p *Pages) showOperations(w http.ResponseWriter, r *http.Request) error {
	return render(p, w, r, http.StatusOK, "operations", p.operationsView(r))
}

type registryCheckView struct {
	Name             jobs.Name
	Orders, Files    int
	Faults, Warnings []string
}

func (p *Pages) checkRegistry(w http.ResponseWriter, r *http.Request) error {
	name := jobs.Name(r.PathValue("registry"))
	report, err := p.tirada.CheckNamedRegistry(r.Context(), name)
	if err != nil {
		return err
	}
	view := p.operationsView(r)
	view.Checked = &registryCheckView{Name: name, Orders: report.Orders, Files: report.Compared, Faults: problem.Flags.DescribeAll(report.Faults)}
	for _, warning := range report.Warnings {
		view.Checked.Warnings = append(view.Checked.Warnings, problem.Flags.Warning(warning))
	}
	return render(p, w, r, http.StatusOK, "operations", view)
}
