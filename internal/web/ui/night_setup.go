package ui

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/form"
	"github.com/tirada/tirada/internal/web/guard"
)

func (p *Pages) gameSetupRoutes() {
	const nextGame, correction = false, true
	p.handle("GET /nights/{night}/games", guard.Light, p.withSetup(nextGame, p.showSetup))
	p.handle("POST /nights/{night}/games", guard.Brief, p.withSetup(nextGame, p.setUpGame))
	p.handle("GET /nights/{night}/correction", guard.Light, p.withSetup(correction, p.showSetup))
	p.handle("POST /nights/{night}/correction", guard.Brief, p.withSetup(correction, p.setUpGame))
}

type setupView struct {
	*night.Night
	IsCorrection bool
	Source       night.Source
	// Sales has a row for each of the night's orders, and Prizes as many as a game may have.
	Sales  []saleRow
	Prizes []prizeRow
	// Fault is one that belongs to no row.
	Fault string
}

type saleRow struct {
	night.Order
	Page        int
	Sold, Fault string
}

// ownPattern is the choice of a prize that is drawn.
const ownPattern = "own"

type prizeRow struct {
	// Choice is the name of a prize, ownPattern, or empty for none.
	Choice, Reward string
	// These are for ownPattern. More has further drawings as text.
	Name, More string
	Grid       patternView
	Fault      string
}

// Number returns that of the game that is being set up.
func (v *setupView) Number() int {
	if v.IsCorrection {
		return len(v.Games)
	}
	return len(v.Games) + 1
}

// Choices returns the prizes that have names.
func (v *setupView) Choices() (choices []night.Prize) {
	for _, name := range prize.Names(v.Balls) {
		named, _ := prize.Named(v.Balls, name) // It has just been listed.
		choices = append(choices, night.Prize{Name: named.Name})
	}
	return choices
}

// PageChoices counts the pages of the row's books.
func (row saleRow) PageChoices() (pages []int) {
	for page := range row.Pages {
		pages = append(pages, page+1)
	}
	return pages
}

// withSetup gives a handler the form with nothing filled in.
func (p *Pages) withSetup(isCorrection bool, answer func(http.ResponseWriter, *http.Request, *setupView) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		n, err := p.tirada.Nights.Get(r.Context(), nightName(r))
		if err != nil {
			return err
		}
		view := &setupView{Night: n, IsCorrection: isCorrection, Prizes: make([]prizeRow, night.MaxPrizes)}
		for _, order := range n.Orders {
			view.Sales = append(view.Sales, saleRow{Order: order, Page: 1})
		}
		for i := range view.Prizes {
			view.Prizes[i].Grid = newPatternView(n.Balls, "")
		}
		return answer(w, r, view)
	}
}

func (p *Pages) showSetup(w http.ResponseWriter, r *http.Request, view *setupView) error {
	// A game is corrected until its first ball, and only then can the next be set up.
	switch canCorrect := view.Game() != nil && view.Game().CanCorrect(); {
	case view.IsClosed() || view.IsCorrection != canCorrect:
		return redirect(w, r, nightPath(view.Name))
	case view.IsCorrection:
		view.fill(view.CurrentPlan())
	default:
		view.fill(view.NextPlan())
	}
	return render(p, w, r, http.StatusOK, "night_setup", view)
}

func (v *setupView) fill(plan night.Plan) {
	v.Source = plan.Source
	for _, sale := range plan.Sales {
		row := &v.Sales[slices.IndexFunc(v.Sales, func(row saleRow) bool { return row.Name == sale.Order })]
		row.Page, row.Sold = sale.Page, sale.Sold
	}
	for i, planned := range plan.Prizes {
		row := &v.Prizes[i]
		if row.Choice, row.Reward = planned.Name, planned.Reward; planned.Drawing != "" {
			drawings := strings.Split(planned.Drawing, "\n\n")
			last := len(drawings) - 1
			row.Choice, row.Name, row.More, row.Grid = ownPattern, planned.Name, strings.Join(drawings[:last], "\n\n"), newPatternView(v.Balls, drawings[last])
		}
	}
}

func (v *setupView) read(posted form.Form) {
	v.Source = night.Source(posted.Get("source"))
	for i := range v.Sales {
		row, suffix := &v.Sales[i], "-"+strconv.Itoa(i)
		row.Page, _ = strconv.Atoi(posted.Get("page" + suffix)) // Anything else is no page.
		row.Sold = strings.TrimSpace(posted.Get("sold" + suffix))
	}
	for i := range v.Prizes {
		row, suffix := &v.Prizes[i], "-"+strconv.Itoa(i)
		row.Choice, row.Reward = posted.Get("prize"+suffix), strings.TrimSpace(posted.Get("reward"+suffix))
		row.Name, row.More = strings.TrimSpace(posted.Get("name"+suffix)), strings.TrimSpace(posted.Get("more"+suffix))
		for cell := range row.Grid.Cells {
			row.Grid.Cells[cell].IsNeeded = slices.Contains(posted.Values["cell"+suffix], strconv.Itoa(cell))
		}
	}
}

// plan returns what the form says, and where to show an error about each part of it.
func (v *setupView) plan() (plan night.Plan, faults map[problem.Option]*string) {
	plan.Source, faults = v.Source, map[problem.Option]*string{}
	for i, row := range v.Sales {
		if row.Sold != "" {
			faults[night.SaleOption(len(plan.Sales))] = &v.Sales[i].Fault
			plan.Sales = append(plan.Sales, night.PlannedSale{Order: row.Name, Page: row.Page, Sold: row.Sold})
		}
	}
	for i, row := range v.Prizes {
		if row.Choice != "" {
			faults[night.PrizeOption(len(plan.Prizes))] = &v.Prizes[i].Fault
			plan.Prizes = append(plan.Prizes, row.prize())
		}
	}
	return plan, faults
}

func (row prizeRow) prize() night.Prize {
	if row.Choice != ownPattern {
		return night.Prize{Name: row.Choice, Reward: row.Reward}
	}
	var grid strings.Builder
	for _, cell := range row.Grid.Cells {
		if cell.IsNeeded {
			grid.WriteString("X")
		} else {
			grid.WriteString(".")
		}
		if cell.Column == row.Grid.Columns {
			grid.WriteString("\n")
		}
	}
	// The text comes first, so that an error's line number is the one that the user sees.
	drawing := row.More
	if drawing == "" || strings.Contains(grid.String(), "X") {
		drawing = strings.TrimSpace(drawing + "\n\n" + grid.String())
	}
	return night.Prize{Name: row.Name, Drawing: drawing, Reward: row.Reward}
}

// checkPrizesFilledIn finds what only the form can leave out. A plan with no prizes would
// get the usual ones, which this user has just removed.
func checkPrizesFilledIn(prizes []night.Prize) error {
	if len(prizes) == 0 {
		return errors.New("the game has no prize; choose at least one")
	}
	for i, p := range prizes {
		if p.Drawing != "" && strings.Trim(p.Drawing, ".\n") == "" {
			return problem.Invalid(night.PrizeOption(i), "the pattern is empty; tick the squares that it needs")
		}
	}
	return nil
}

func (p *Pages) setUpGame(w http.ResponseWriter, r *http.Request, view *setupView) error {
	posted, err := form.Read(r)
	if err != nil {
		return err
	}
	view.read(posted)
	plan, faults := view.plan()
	command := night.Command(night.StartGame(plan))
	if view.IsCorrection {
		command = night.CorrectGame(plan)
	}
	status, err := http.StatusUnprocessableEntity, checkPrizesFilledIn(plan.Prizes)
	if err == nil {
		status, err = p.doPosted(r, posted, command)
	}
	if err == nil {
		return redirectToCaller(w, r, posted)
	} else if status == 0 {
		return err
	}
	if beside := faults[problem.OptionOf(err)]; beside != nil {
		*beside = p.nightFault(r, err)
	} else {
		view.Fault = p.nightFault(r, err)
	}
	if view.Night, err = p.tirada.Nights.Get(r.Context(), view.Name); err != nil {
		return err
	}
	return render(p, w, r, status, "night_setup", view)
}
