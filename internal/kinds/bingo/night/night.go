package night

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Night is a night after some event. It never changes, so it may be shared: a further
// event gives another Night.
type Night struct {
	Name jobs.Name
	Opening
	// Steps has every event, from number 1.
	Steps []*Step
	Games []*Game

	// firstID and lastID are those of its entries.
	firstID, lastID string
}

// Last returns the latest event.
func (n *Night) Last() *Step { return n.Steps[len(n.Steps)-1] }

// Step returns the event with a number.
func (n *Night) Step(number int) *Step { return n.Steps[number-1] }

// IsClosed reports whether the night has ended.
func (n *Night) IsClosed() bool { return len(n.Steps) > 0 && n.Last().Kind == Closed }

// Game returns the latest game, or nil before the first.
func (n *Night) Game() *Game {
	if len(n.Games) == 0 {
		return nil
	}
	return n.Games[len(n.Games)-1]
}

// IsInPlay reports whether a prize is being played for.
func (n *Night) IsInPlay() bool { return !n.IsClosed() && n.Game() != nil && !n.Game().IsOver() }

// Precedes reports whether other is the same night after further events.
func (n *Night) Precedes(other *Night) bool {
	return n.firstID == other.firstID && len(n.Steps) < len(other.Steps)
}

func (o *Opening) order(name jobs.Name) (Order, error) {
	if i := slices.IndexFunc(o.Orders, func(order Order) bool { return order.Name == name }); i >= 0 {
		return o.Orders[i], nil
	}
	return Order{}, fmt.Errorf("order %.80q is not one of this night's", name)
}

// clone returns a night that apply may change. Only the latest game ever changes.
func (n *Night) clone() *Night {
	next := *n
	next.Steps, next.Games = slices.Clip(n.Steps), slices.Clone(n.Games)
	if game := n.Game(); game != nil {
		next.Games[len(n.Games)-1] = game.clone()
	}
	return &next
}

var errClosed = errors.New("the night is closed; open another to go on playing")

// apply adds an event that the rules allow. After an error the night is of no use.
func (n *Night) apply(event Event) error {
	switch {
	case n.IsClosed():
		return errClosed
	case event.Number != len(n.Steps)+1 || (event.Kind == Opened) != (event.Number == 1):
		return fmt.Errorf("event %d, of the kind %.20q, is out of place", event.Number, event.Kind)
	case event.Number >= MaxEvents && event.Kind != Closed:
		return fmt.Errorf("a night holds up to %d events; close this one and open another", MaxEvents)
	}
	step := &Step{Event: event}
	if err := n.applyStep(step); err != nil {
		return err
	}
	if game := n.Game(); game != nil && event.Kind != Closed {
		step.Game, step.Call = game.Number, len(game.Calls)
		step.Stage = cmp.Or(step.Stage, game.Stage())
	}
	n.Steps = append(n.Steps, step)
	return nil
}

var errNoGame = errors.New("no game has begun; set up the first one")

func (n *Night) applyStep(step *Step) error {
	switch game := n.Game(); {
	case step.Kind == Opened && step.Opening != nil:
		n.Opening = *step.Opening
		return n.validate()
	case step.Kind == Closed:
		return nil
	case step.Kind == Started && step.Setup != nil:
		return n.start(*step.Setup)
	case game == nil:
		return errNoGame
	case step.Kind == Corrected && step.Setup != nil:
		return n.correct(*step.Setup)
	case step.Kind == Called:
		return game.call(step)
	case step.Kind == Undone:
		return game.undo(step)
	case step.Kind == Checked && step.Check != nil:
		return game.check(step)
	case step.Kind == Awarded:
		return game.award(step)
	default:
		return fmt.Errorf("an event of the kind %.20q is unknown or incomplete", step.Kind)
	}
}

func (o *Opening) validate() error {
	switch {
	case len(o.Orders) == 0 || len(o.Orders) > MaxOrders:
		return errOrderCount
	case !o.Balls.Valid():
		return fmt.Errorf("there is no game of %d balls", o.Balls)
	default:
		return problem.In("title", checkText(o.Title, MaxTitle))
	}
}

var errOrderCount = problem.Invalid("orders", "choose from 1 to %d orders", MaxOrders)

// checkText guards what a user types for the board and the record.
func checkText(text string, most int) error {
	if !utf8.ValidString(text) || utf8.RuneCountInString(text) > most || strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("%.20q does not fit; write one line of up to %d characters", text, most)
	}
	return nil
}

func (n *Night) start(setup Setup) error {
	if game := n.Game(); game != nil && game.CanCorrect() {
		return fmt.Errorf("game %d has had no ball yet; correct it instead", game.Number)
	}
	game, err := newGame(&n.Opening, len(n.Games)+1, setup)
	n.Games = append(n.Games, game)
	return err
}

func (n *Night) correct(setup Setup) (err error) {
	number := len(n.Games)
	if !n.Game().CanCorrect() {
		return fmt.Errorf("game %d has begun, so its cards and prizes are fixed; start another game to change them", number)
	}
	n.Games[number-1], err = newGame(&n.Opening, number, setup)
	return err
}
