package ui

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/form"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/pkg/jobs"
)

func (p *Pages) callerRoutes() {
	p.handle("GET /nights/{night}", guard.Light, func(w http.ResponseWriter, r *http.Request) error {
		return p.renderCaller(w, r, http.StatusOK, callerView{})
	})
	p.handle("POST /nights/{night}/draw", guard.Light, p.postedCommand(always(night.DrawBall{})))
	p.handle("POST /nights/{night}/ball", guard.Light, p.postedCommand(readBall))
	p.handle("POST /nights/{night}/undo", guard.Light, p.postedCommand(always(night.Undo{})))
	p.handle("POST /nights/{night}/check", guard.Light, p.postedCommand(readCheck))
	p.handle("POST /nights/{night}/award", guard.Light, p.postedCommand(readAward))
	p.handle("POST /nights/{night}/pass", guard.Light, p.postedCommand(always(night.Pass{})))
	p.handle("POST /nights/{night}/close", guard.Light, p.postedCommand(always(night.Close{})))
}

// always is for a command whose form has no fields.
func always(command night.Command) func(form.Form) night.Command {
	return func(form.Form) night.Command { return command }
}

func readBall(posted form.Form) night.Command { return night.TypeBall(posted.Get("ball")) }

func readCheck(posted form.Form) night.Command {
	return night.CheckCard{Card: posted.Get("card"), Order: jobs.Name(posted.Get("order"))}
}

func readAward(posted form.Form) night.Command {
	var award night.Award
	for _, text := range posted.Values["check"] {
		number, _ := strconv.Atoi(text) // Anything else is no check, and is refused.
		award = append(award, number)
	}
	return award
}

// doPosted carries out the command of a form. If the user can mend what went wrong, the
// status is that of the page that says so, and otherwise 0.
func (p *Pages) doPosted(r *http.Request, posted form.Form, command night.Command) (status int, _ error) {
	switch _, err := p.tirada.Nights.Do(r.Context(), nightName(r), seenBy(posted), command); {
	case errors.Is(err, night.ErrStale):
		return http.StatusConflict, err
	case problem.IsBadInput(err) && !problem.IsNotFound(err):
		return http.StatusUnprocessableEntity, err
	default:
		return 0, err
	}
}

// redirectToCaller names the event that a posted command became, since another replica
// may answer the next request.
func redirectToCaller(w http.ResponseWriter, r *http.Request, posted form.Form) error {
	return redirect(w, r, nightPath(nightName(r))+"?event="+strconv.Itoa(seenBy(posted)+1))
}

// seenBy returns the last event that a form's page showed.
func seenBy(posted form.Form) int {
	after, _ := strconv.Atoi(posted.Get("after")) // Anything else is stale.
	return after
}

// postedCommand returns the handler of a form on the caller's page, whose command read gives.
func (p *Pages) postedCommand(read func(form.Form) night.Command) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		posted, err := form.Read(r)
		if err != nil {
			return err
		}
		command := read(posted)
		status, err := p.doPosted(r, posted, command)
		if err == nil {
			return redirectToCaller(w, r, posted)
		} else if status == 0 {
			return err
		}
		view := callerView{TypedBall: posted.Get("ball"), TypedCard: posted.Get("card")}
		if _, isCheck := command.(night.CheckCard); isCheck {
			view.CheckNotice = p.nightFault(r, err)
			view.Ambiguous, _ = errors.AsType[*night.AmbiguousCardError](err)
		} else {
			view.Notice = p.nightFault(r, err)
		}
		return p.renderCaller(w, r, status, view)
	}
}

type callerView struct {
	*night.Night
	Playing *gameView
	Check   *checkView

	// Standing is nil if no prize is being played, or if Unreadable says why.
	Standing   *night.Standing
	Unreadable string
	Winners    []night.Winner
	Pager      pager

	// These are for a command that was refused.
	Notice, CheckNotice  string
	TypedBall, TypedCard string
	Ambiguous            *night.AmbiguousCardError
}

// Shown returns an empty game before the first, whose regions a refresh can then fill.
func (v callerView) Shown() *gameView { return cmp.Or(v.Playing, &gameView{Game: new(night.Game)}) }

const winnersOnAPage = 30

func (p *Pages) renderCaller(w http.ResponseWriter, r *http.Request, status int, view callerView) error {
	event, _ := strconv.Atoi(r.URL.Query().Get("event")) // Anything else asks for none.
	n, err := p.tirada.Nights.GetSince(r.Context(), nightName(r), event)
	if err != nil {
		return err
	}
	view.Night, view.Playing, view.Check = n, newGameView(n, n.Game()), lastCheck(n)
	if n.IsInPlay() {
		if view.Standing, err = p.tirada.Nights.Standing(r.Context(), n); err != nil {
			view.Unreadable = p.nightFault(r, err)
		} else {
			view.Winners, view.Pager = winnersAsked(r, view.Standing)
		}
	}
	return render(p, w, r, status, "night_caller", view)
}

// winnersAsked gives the first page in place of one that an earlier prize had.
func winnersAsked(r *http.Request, standing *night.Standing) ([]night.Winner, pager) {
	page, pages := *r.URL, standing.Pages(winnersOnAPage)
	if pageAsked(&page) > pages {
		page.RawQuery = ""
	}
	return standing.Winners(pageAsked(&page), winnersOnAPage), newPager(&page, pages)
}
