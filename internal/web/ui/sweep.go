package ui

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/web/i18n"
	"github.com/tirada/tirada/pkg/render/report"
)

const (
	levelsOnAPage = 50
	// mostListed is how many failures and changes the page of a sweep has room for.
	mostListed = 8
)

type sweepView struct {
	Status wire.Status
	Cause  string

	// The rest is for a complete sweep.
	Sweep    *levels.Results
	Failures []levelLine
	Changes  changesView
	Curve    curve
	Query    levels.Query
	Filters  []filterLink
	Columns  []columnLink
	Lines    []levelLine
	Pager    pager
	// RangeError says what is wrong with From or To, which are as they were typed.
	From, To, RangeError string

	address *url.URL
}

// A levelLine is a level in a list. Row is nil if it was removed, and Change if it has none.
type levelLine struct {
	Number int
	URL    string
	Row    *levels.Row
	Change *levels.Change
}

// Link returns the address of this page with some keys set or, by "", removed. It leads
// to the first page of levels.
func (v sweepView) Link(keysAndValues ...string) string {
	query := v.address.Query()
	query.Del("page")
	for pair := range slices.Chunk(keysAndValues, 2) {
		if query.Set(pair[0], pair[1]); pair[1] == "" {
			query.Del(pair[0])
		}
	}
	return (&url.URL{Path: v.address.Path, RawQuery: query.Encode()}).String()
}

// Kept returns the keys of the query that a form must carry along, given those of its own fields.
func (v sweepView) Kept(own ...string) map[string]string {
	kept, query := map[string]string{}, v.address.Query()
	for _, key := range []string{"since", "from", "to", "only", "sort", "descending"} {
		if value := query.Get(key); value != "" && !slices.Contains(own, key) {
			kept[key] = value
		}
	}
	return kept
}

func (p *Pages) showSweep(w http.ResponseWriter, r *http.Request) (err error) {
	view := sweepView{address: r.URL}
	if view.Status, err = p.tirada.SweepStatus(r.Context(), orderName(r)); err != nil {
		return err
	}
	if view.Status.State != orders.Complete {
		view.Cause = p.wordingFor(r, view.Status.Kind).of(view.Status.LastError)
		return render(p, w, r, http.StatusOK, "sweep", view)
	}
	if view.Sweep, err = p.tirada.Sweep(r.Context(), orderName(r)); err != nil {
		return err
	}
	language, status := p.languageOf(r), http.StatusOK
	view.Changes = p.changesView(r, view.Sweep)
	view.Changes.Lines = view.Changes.linesOf(view.Changes.All[:min(len(view.Changes.All), mostListed)])
	view.Failures = firstFailures(view.Sweep)
	if err := view.readQuery(); err != nil {
		view.RangeError, status = sentence(language.Message(err.Error())), http.StatusUnprocessableEntity
	}
	if err := view.addTable(language); err != nil {
		return err
	}
	view.Curve = newCurve(view.Sweep.Between(view.Query))
	return render(p, w, r, status, "sweep", view)
}

// firstFailures shows changes only if those fail the sweep.
func firstFailures(sweep *levels.Results) (lines []levelLine) {
	var fatal *levels.Comparison
	if slices.Contains(sweep.FailOn, report.Changed) {
		fatal = sweep.Compared
	}
	for _, failure := range sweep.Failures[:min(sweep.Failed, mostListed)] {
		lines = append(lines, lineOf(sweep, fatal, failure.Level))
	}
	return lines
}

func lineOf(sweep *levels.Results, comparison *levels.Comparison, level int) levelLine {
	return levelLine{level, fmt.Sprintf("/sweeps/%s/levels/%d", sweep.Order, level), sweep.Row(level), comparison.Of(level)}
}

// readQuery leaves the range open if it returns an error.
func (v *sweepView) readQuery() error {
	asked := v.address.Query()
	v.From, v.To = asked.Get("from"), asked.Get("to")
	v.Query = levels.Query{
		Only: levels.Filter(asked.Get("only")), Sort: levels.Column(cmp.Or(asked.Get("sort"), "level")), Descending: asked.Get("descending") == "true",
	}
	from, badFrom := levelNumber(cmp.Or(v.From, "0"))
	to, badTo := levelNumber(cmp.Or(v.To, "0"))
	if err := cmp.Or(badFrom, badTo); err != nil {
		return err
	}
	v.Query.From, v.Query.To = from, to
	return nil
}

func levelNumber(text string) (int, error) {
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, problem.Errorf("%.20q is not the number of a level; write digits only, as in 700", text)
	}
	return int(number), nil
}

type filterLink struct {
	Only       levels.Filter
	Label, URL string
	Count      int
}

type columnLink struct {
	Sort       levels.Column
	Label, URL string
	IsNumber   bool
	// Order is the value of aria-sort, or "".
	Order string
}

func (v *sweepView) addTable(l *i18n.Language) error {
	rows, err := v.Sweep.Select(v.Query, v.Changes.Comparison)
	if err != nil {
		return withoutFlags(err)
	}
	rows, v.Pager = cutPage(v.address, rows, levelsOnAPage)
	for _, link := range []*string{&v.Pager.Previous, &v.Pager.Next} {
		if *link != "" {
			*link += "#levels"
		}
	}
	for _, row := range rows {
		v.Lines = append(v.Lines, lineOf(v.Sweep, v.Changes.Comparison, row.Level))
	}
	v.addFilters(l)
	v.addColumns(l)
	return nil
}

func (v *sweepView) addFilters(l *i18n.Language) {
	for _, filter := range []filterLink{
		{Label: l.T("All levels")},
		{Only: levels.OnlyFailed, Label: l.T("Failing")},
		{Only: levels.OnlyOutlying, Label: l.T("Outlying")},
		{Only: levels.OnlyOffTarget, Label: l.T("Off target")},
		{Only: levels.OnlyDuplicates, Label: l.T("Duplicate boards")},
		{Only: levels.OnlyChanged, Label: l.T("Changed levels")},
	} {
		rows, _ := v.Sweep.Select(levels.Query{From: v.Query.From, To: v.Query.To, Only: filter.Only}, v.Changes.Comparison) // The filter is known.
		filter.URL, filter.Count = v.Link("only", string(filter.Only))+"#levels", len(rows)
		v.Filters = append(v.Filters, filter)
	}
}

func (v *sweepView) addColumns(l *i18n.Language) {
	v.Columns = []columnLink{
		{Sort: "level", Label: l.T("Level")},
		{Sort: "verdict", Label: l.T("Verdict")},
		{Sort: "win_rate", Label: l.T("Win rate"), IsNumber: true},
		{Sort: "target", Label: l.T("Target"), IsNumber: true},
		{Sort: "miss", Label: l.T("Miss"), IsNumber: true},
		{Sort: "moves", Label: l.T("Moves"), IsNumber: true},
		{Sort: "three_slots", Label: l.T("One slot left"), IsNumber: true},
		{Sort: "tiles", Label: l.T("Tiles"), IsNumber: true},
		{Sort: "symbols", Label: l.T("Symbols"), IsNumber: true},
		{Sort: "skeleton", Label: l.T("Skeleton")},
		{Sort: "tag", Label: l.T("Tag")},
	}
	for i := range v.Columns {
		column, descending := &v.Columns[i], ""
		if column.Sort == v.Query.Sort && v.Query.Descending {
			column.Order = "descending"
		} else if column.Sort == v.Query.Sort {
			column.Order, descending = "ascending", "true"
		}
		column.URL = v.Link("sort", string(column.Sort), "descending", descending) + "#levels"
	}
}
