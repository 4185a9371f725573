package ui

import (
	"net/http"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// mostOffered is how many sweeps before one, and how many after it, are offered for comparing.
const mostOffered = 100

type changesView struct {
	Sweep *levels.Results
	// Comparison is nil if there is nothing to compare with, or Error says why that failed.
	Comparison *levels.Comparison
	Error      string
	Since      jobs.Name
	Offered    []jobs.Name
	All        []levels.Change
	Lines      []levelLine
	Pager      pager
}

// changesView leaves Lines to the caller. Trouble with the other sweep does not hide this one.
func (p *Pages) changesView(r *http.Request, sweep *levels.Results) changesView {
	view := changesView{Sweep: sweep, Since: jobs.Name(r.URL.Query().Get("since"))}
	later, earlier, err := p.tirada.SweepsAround(r.Context(), sweep.Order)
	if err == nil {
		view.Comparison, err = p.tirada.SweepChanges(r.Context(), sweep, view.Since)
	}
	if err != nil {
		view.Error = wording{Language: p.languageOf(r)}.besideField(problem.OptionOf(err), problem.Flags.Describe(err))
	} else if view.Comparison != nil {
		view.Since, view.All = view.Comparison.Since, view.Comparison.Changes
	}
	view.Offered = slices.Concat(later[max(len(later)-mostOffered, 0):], earlier[:min(len(earlier), mostOffered)])
	if view.Comparison != nil && !slices.Contains(view.Offered, view.Since) {
		view.Offered = append(view.Offered, view.Since)
	}
	return view
}

func (v changesView) linesOf(changes []levels.Change) (lines []levelLine) {
	for _, change := range changes {
		lines = append(lines, lineOf(v.Sweep, v.Comparison, change.Level))
	}
	return lines
}

func (p *Pages) showSweepChanges(w http.ResponseWriter, r *http.Request) error {
	sweep, err := p.tirada.Sweep(r.Context(), orderName(r))
	if err != nil {
		return err
	}
	view := p.changesView(r, sweep)
	changes, pager := cutPage(r.URL, view.All, levelsOnAPage)
	view.Lines, view.Pager = view.linesOf(changes), pager
	return render(p, w, r, http.StatusOK, "sweep_changes", view)
}
