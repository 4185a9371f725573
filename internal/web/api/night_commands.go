package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
)

// Seen is in the body of every command.
type Seen struct {
	After int `json:"after" doc:"The number of the last event that the caller has seen. If it is not the last, nothing is done, and the answer is 409 with the night as it stands."`
}

func (s Seen) after() int { return s.After }

type commandBody interface {
	after() int
	command() night.Command
}

type commandRequest[Body commandBody] struct {
	NightPath
	Body Body
}

// registerCommand adds an operation that is posted to a path below a night.
func registerCommand[Body commandBody](s *server, path string, op operation) {
	op.route = "POST /nights/{night}/" + path
	register(s, op, func(ctx context.Context, in *commandRequest[Body]) (*body[Night], error) {
		n, err := s.Nights.Do(ctx, in.Night, in.Body.after(), in.Body.command())
		if errors.Is(err, night.ErrStale) {
			conflict := newProblem(http.StatusConflict, err.Error(), nil)
			conflict.Night = new(s.describeNight(ctx, n))
			return nil, conflict
		} else if err != nil {
			return nil, err
		}
		return answer(s.describeNight(ctx, n), nil)
	})
}

// A GameRequest sets up the next game.
type GameRequest struct {
	Seen
	night.Plan
}

func (r GameRequest) command() night.Command { return night.StartGame(r.Plan) }

// A CorrectionRequest replaces the whole setup of the present game.
type CorrectionRequest struct {
	Seen
	night.Plan
}

func (r CorrectionRequest) command() night.Command { return night.CorrectGame(r.Plan) }

// A BallRequest asks for the next ball.
type BallRequest struct {
	Seen
	Ball *string `json:"ball,omitempty" example:"17" doc:"The ball of a blower, with or without its letter. Leave it out to have one drawn."`
}

func (r BallRequest) command() night.Command {
	if r.Ball == nil {
		return night.DrawBall{}
	}
	return night.TypeBall(*r.Ball)
}

// An UndoRequest takes back a ball or an award.
type UndoRequest struct{ Seen }

func (UndoRequest) command() night.Command { return night.Undo{} }

// A CheckRequest is a player's claim.
type CheckRequest struct {
	Seen
	night.CheckCard
}

func (r CheckRequest) command() night.Command { return r.CheckCard }

// An AwardRequest names the winners.
type AwardRequest struct {
	Seen
	Checks []int `json:"checks" nullable:"false" doc:"The numbers of the winners' checks, out of the game's claims."`
}

func (r AwardRequest) command() night.Command { return night.Award(r.Checks) }

// A PassRequest gives a prize to nobody.
type PassRequest struct{ Seen }

func (PassRequest) command() night.Command { return night.Pass{} }

// A CloseRequest ends a night.
type CloseRequest struct{ Seen }

func (CloseRequest) command() night.Command { return night.Close{} }
