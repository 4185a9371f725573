package night

import (
	"context"
	"crypto/rand"
	"errors"
	"math/big"
	"slices"

	kind "github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A Command is something that a caller asks for. It becomes one event, or none.
type Command interface {
	// event returns what would happen, without its number and time. The night has a game,
	// unless the command is [StartGame] or [Close].
	event(ctx context.Context, l Log, n *Night) (Event, error)
}

// StartGame sets up the next game, and ends the present one as it stands.
type StartGame Plan

func (c StartGame) event(ctx context.Context, l Log, n *Night) (Event, error) {
	setup, err := l.setUp(ctx, n, Plan(c))
	return Event{Kind: Started, Setup: setup}, err
}

// CorrectGame sets up the present game again, before its first ball.
type CorrectGame Plan

func (c CorrectGame) event(ctx context.Context, l Log, n *Night) (Event, error) {
	setup, err := l.setUp(ctx, n, Plan(c))
	return Event{Kind: Corrected, Setup: setup}, err
}

// DrawBall draws the next ball from the operating system's randomness.
type DrawBall struct{}

func (DrawBall) event(_ context.Context, _ Log, n *Night) (Event, error) {
	game := n.Game()
	if game.Source != Drawn {
		return Event{}, problem.BadInput(problem.Invalid("ball", "this game's balls come from a blower; type the one that came out"))
	}
	if len(game.returned) > 0 {
		return Event{Kind: Called, Ball: int(game.returned[len(game.returned)-1])}, nil
	}
	var left []int
	for ball := 1; ball <= int(n.Balls); ball++ {
		if !slices.Contains(game.Calls, bingo.Ball(ball)) {
			left = append(left, ball)
		}
	}
	if len(left) == 0 {
		return Event{}, problem.BadInput(errors.New("every ball is out; settle the prizes, or start the next game"))
	}
	place, err := rand.Int(rand.Reader, big.NewInt(int64(len(left))))
	if err != nil {
		return Event{}, err
	}
	return Event{Kind: Called, Ball: left[place.Int64()]}, nil
}

// TypeBall enters the ball of a blower, such as "17" or "I17".
type TypeBall string

func (c TypeBall) event(_ context.Context, _ Log, n *Night) (Event, error) {
	if n.Game().Source != Typed {
		return Event{}, problem.BadInput(problem.Invalid("ball", "the console draws this game's balls, so none can be typed"))
	}
	ball, err := kind.ParseBall(n.Balls, string(c))
	return Event{Kind: Called, Ball: int(ball)}, problem.BadInput(problem.In("ball", err))
}

// Undo takes back the game's last ball or award.
type Undo struct{}

func (Undo) event(_ context.Context, _ Log, n *Night) (Event, error) {
	move := n.Game().LastMove()
	if move == nil {
		return Event{}, problem.BadInput(errNothingToUndo)
	}
	return Event{Kind: Undone, Undoes: move.Number}, nil
}

// Award gives the present prize to the cards of some checks, by their events' numbers.
type Award []int

func (c Award) event(context.Context, Log, *Night) (Event, error) {
	if len(c) == 0 {
		return Event{}, problem.BadInput(problem.Invalid("checks", "no card is chosen; check the winning cards, and choose at least one"))
	}
	return Event{Kind: Awarded, Checks: c}, nil
}

// Pass ends the present prize with no winner.
type Pass struct{}

func (Pass) event(context.Context, Log, *Night) (Event, error) { return Event{Kind: Awarded}, nil } //nolint:unparam // It implements Command.

// Close ends the night for good.
type Close struct{}

func (Close) event(context.Context, Log, *Night) (Event, error) { return Event{Kind: Closed}, nil } //nolint:unparam // It implements Command.

// decide returns the event that a command asks for.
func (l Log) decide(ctx context.Context, n *Night, command Command) (Event, error) {
	_, starts := command.(StartGame)
	_, closes := command.(Close)
	switch {
	case n.IsClosed():
		return Event{}, problem.BadInput(errClosed)
	case n.Game() == nil && !starts && !closes:
		return Event{}, problem.BadInput(errNoGame)
	default:
		return command.event(ctx, l, n)
	}
}
