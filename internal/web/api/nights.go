package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/pkg/jobs"
)

func (s *server) nightRoutes() {
	register(s, operation{route: "GET /nights", id: "list-nights", summary: "List a page of the game nights, newest first"}, s.listNights)
	register(s, operation{route: "POST /nights", id: "open-night", summary: "Open a game night. Until its first game, opening it again is safe", status: http.StatusCreated}, s.openNight)
	register(s, operation{route: "GET /nights/{night}", id: "show-night", summary: "Show how a night stands, with its winners"}, s.showNight)
	register(s, operation{route: "GET /nights/{night}/winners", id: "list-winners", summary: "List a page of the cards that have the present prize"}, s.listWinners)
	register(s, operation{route: "GET /nights/{night}/events", id: "list-night-events", summary: "List all that has happened in a night"}, s.listEvents)

	registerCommand[GameRequest](s, "games", operation{id: "start-game", summary: "Set up the next game", load: guard.Work})
	registerCommand[CorrectionRequest](s, "corrections", operation{id: "correct-game", summary: "Set up the present game again, before its first ball", load: guard.Work})
	registerCommand[BallRequest](s, "balls", operation{id: "call-ball", summary: "Draw a ball, or enter that of a blower"})
	registerCommand[UndoRequest](s, "undo", operation{id: "undo-move", summary: "Take back the last ball or award"})
	registerCommand[CheckRequest](s, "checks", operation{id: "check-card", summary: "Check a card for the present prize"})
	registerCommand[AwardRequest](s, "awards", operation{id: "award-prize", summary: "Give the present prize to checked cards"})
	registerCommand[PassRequest](s, "pass", operation{id: "pass-prize", summary: "End the present prize with no winner"})
	registerCommand[CloseRequest](s, "close", operation{id: "close-night", summary: "End the night for good"})
}

// NightPath is the input of an operation on one night.
type NightPath struct {
	Night jobs.Name `path:"night"`
}

// A Night is how a game night stands.
type Night struct {
	Name jobs.Name `json:"night"`
	night.Opening
	Events   int         `json:"events" doc:"The number of the last event, which the next command gives as after."`
	Last     *night.Step `json:"last"`
	Closed   bool        `json:"closed"`
	Game     *Game       `json:"game,omitzero" doc:"The latest one."`
	Standing *Standing   `json:"standing,omitzero" doc:"While a prize is being played. Keep it from the players."`
	Fault    string      `json:"fault,omitzero" doc:"Why the cards in play cannot be read, which leaves standing out."`
}

// A Game is one game of a night.
type Game struct {
	Number int `json:"number"`
	night.Setup
	Calls  []int         `json:"calls" nullable:"false" doc:"The balls that are out, in order."`
	Stage  int           `json:"stage" doc:"The prize that is being played, from 1."`
	Over   bool          `json:"over"`
	Claims []*night.Step `json:"claims,omitempty" doc:"The checks that found a winner of that prize, in time or late."`
	Awards []*night.Step `json:"awards,omitempty"`
}

// A Standing is how the cards in play stand towards the present prize.
type Standing struct {
	Events  int            `json:"events" doc:"The last event that it takes into account."`
	OneAway int            `json:"one_away"`
	InTime  int            `json:"in_time" doc:"The winners that may claim now."`
	Late    int            `json:"late" doc:"The winners that could have claimed before the last ball."`
	Winners []night.Winner `json:"winners" nullable:"false" doc:"A page of them, the late ones last."`
	Page    int            `json:"page"`
	Pages   int            `json:"pages"`
}

const winnersOnAPage = 1000

func (s *server) standingOf(ctx context.Context, n *night.Night, page int) (*Standing, error) {
	standing, err := s.Nights.Standing(ctx, n)
	if err != nil {
		return nil, err
	}
	return &Standing{
		Events: len(n.Steps), OneAway: standing.OneAway, InTime: standing.InTime, Late: standing.Late,
		Winners: standing.Winners(page, winnersOnAPage), Page: page, Pages: standing.Pages(winnersOnAPage),
	}, nil
}

// describeNight does not fail, since it may answer a command whose event is stored.
func (s *server) describeNight(ctx context.Context, n *night.Night) Night {
	described := Night{Name: n.Name, Opening: n.Opening, Events: len(n.Steps), Last: n.Last(), Closed: n.IsClosed()}
	if g := n.Game(); g != nil {
		described.Game = &Game{g.Number, g.Setup, bingo.Numbers(g.Calls), g.Stage(), g.IsOver(), g.Claims(), g.Awards}
	}
	if n.IsInPlay() {
		var err error
		if described.Standing, err = s.standingOf(ctx, n, 1); err != nil {
			described.Fault = problem.Plain.Describe(err)
		}
	}
	return described
}

func (s *server) listNights(ctx context.Context, in *PageNumber) (*body[app.NightList], error) {
	return answer(s.Nights.List(ctx, in.Page))
}

func (s *server) openNight(ctx context.Context, in *body[night.Request]) (*created[Night], error) {
	n, err := s.Nights.Open(ctx, in.Body)
	if err != nil {
		return nil, err
	}
	return &created[Night]{Prefix + "v1/nights/" + string(n.Name), s.describeNight(ctx, n)}, nil
}

func (s *server) showNight(ctx context.Context, in *NightPath) (*body[Night], error) {
	n, err := s.Nights.Get(ctx, in.Night)
	if err != nil {
		return nil, err
	}
	return answer(s.describeNight(ctx, n), nil)
}

type winnersQuery struct {
	NightPath
	PageNumber
}

func (s *server) listWinners(ctx context.Context, in *winnersQuery) (*body[*Standing], error) {
	n, err := s.Nights.Get(ctx, in.Night)
	if err != nil {
		return nil, err
	} else if !n.IsInPlay() {
		return nil, problem.BadInput(errors.New("no prize is being played; the night's events have its awards"))
	}
	return answer(s.standingOf(ctx, n, in.Page))
}

type eventsQuery struct {
	NightPath
	After int `query:"after" minimum:"0" doc:"Leave out the events up to this number."`
}

// NightEvents is the record of a night.
type NightEvents struct {
	Events []*night.Step `json:"events" nullable:"false"`
}

func (s *server) listEvents(ctx context.Context, in *eventsQuery) (*body[NightEvents], error) {
	n, err := s.Nights.Get(ctx, in.Night)
	if err != nil {
		return nil, err
	}
	return answer(NightEvents{n.Steps[min(in.After, len(n.Steps)):]}, nil)
}
