package night

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A Game is one game of a night, without what has been undone.
type Game struct {
	Number int
	Setup
	Calls bingo.Calls
	// Awards has one for each prize that is settled.
	Awards []*Step

	balls    bingo.Variant
	patterns []prize.Prize
	// moves has the balls and awards, which are undone from the end.
	moves []*Step
	// claims has the checks that were valid or late.
	claims []*Step
	// returned has the drawn balls that were undone. They come out again from the end, or
	// a caller could undo until the ball was one that a friend needs.
	returned bingo.Calls
}

func (g *Game) clone() *Game {
	next := *g
	next.Calls, next.returned = slices.Clone(g.Calls), slices.Clone(g.returned)
	next.Awards, next.moves, next.claims = slices.Clone(g.Awards), slices.Clone(g.moves), slices.Clone(g.claims)
	return &next
}

// IsOver reports whether every prize is settled.
func (g *Game) IsOver() bool { return len(g.Awards) == len(g.Prizes) }

// Stage returns the prize that is being played, from 1, or the last once the game is over.
func (g *Game) Stage() int { return min(len(g.Awards)+1, len(g.Prizes)) }

// Pattern returns what wins a stage.
func (g *Game) Pattern(stage int) prize.Prize { return g.patterns[stage-1] }

// CanCorrect reports whether the setup may still change.
func (g *Game) CanCorrect() bool { return len(g.moves) == 0 && len(g.returned) == 0 }

// Returned counts the drawn balls that were undone, and will come out next.
func (g *Game) Returned() int { return len(g.returned) }

// LastMove returns the ball or award that would be undone, or nil.
func (g *Game) LastMove() *Step {
	if len(g.moves) == 0 {
		return nil
	}
	return g.moves[len(g.moves)-1]
}

// Claims returns the checks that found a winner of the present stage, in time or late.
func (g *Game) Claims() []*Step {
	return slices.DeleteFunc(slices.Clone(g.claims), func(claim *Step) bool { return claim.Stage != g.Stage() })
}

// isLate reports whether a card that completed the present prize on some call could have
// claimed it before the last ball. Nobody can while an earlier prize is being played.
func (g *Game) isLate(wonOn int) bool {
	if stage := g.Stage(); stage > 1 {
		wonOn = max(wonOn, g.Awards[stage-2].Call)
	}
	return wonOn < len(g.Calls)
}

func (g *Game) checkNotOver() error {
	if g.IsOver() {
		return fmt.Errorf("game %d is over; start the next one", g.Number)
	}
	return nil
}

func (g *Game) call(step *Step) error {
	if err := g.checkNotOver(); err != nil {
		return err
	}
	if step.Ball < 1 || step.Ball > int(g.balls) {
		return fmt.Errorf("there is no ball %d; they run from 1 to %d", step.Ball, g.balls)
	}
	ball := bingo.Ball(step.Ball)
	if earlier := slices.Index(g.Calls, ball); earlier >= 0 {
		return problem.Invalid("ball", "ball %d is already out, as call %d; read the ball again", ball, earlier+1)
	}
	if last := len(g.returned) - 1; last >= 0 {
		if g.returned[last] != ball {
			return fmt.Errorf("ball %d was drawn in place of %d, which had been undone", ball, g.returned[last])
		}
		g.returned = g.returned[:last]
	}
	g.Calls, g.moves = append(g.Calls, ball), append(g.moves, step)
	return nil
}

var errNothingToUndo = errors.New("this game has no ball or award to undo")

func (g *Game) undo(step *Step) error {
	move := g.LastMove()
	if move == nil || move.Number != step.Undoes {
		return errNothingToUndo
	}
	if g.moves = g.moves[:len(g.moves)-1]; move.Kind == Awarded {
		g.Awards = g.Awards[:len(g.Awards)-1]
	} else if g.Calls = g.Calls[:len(g.Calls)-1]; g.Source == Drawn {
		g.returned = append(g.returned, bingo.Ball(move.Ball))
	}
	// A check that rested on what was undone no longer counts.
	g.claims = slices.DeleteFunc(g.claims, func(claim *Step) bool { return claim.Call > len(g.Calls) || claim.Stage > g.Stage() })
	return nil
}

func (g *Game) check(step *Step) error {
	check := step.Check
	isRagged := slices.ContainsFunc(check.Rows, func(row []int) bool { return len(row) != g.balls.Columns() })
	if isRagged || len(check.Rows) > 0 && len(check.Rows) != g.balls.Rows() {
		return fmt.Errorf("card %d is not a card of %d balls", check.Number, g.balls)
	}
	switch check.Outcome {
	case Valid, Late:
		g.claims = append(g.claims, step)
	case NotValid, AlreadyChecked, Unsold, OtherGame, WrongCode, NoSuchCard:
	default:
		return fmt.Errorf("a check has the unknown outcome %.20q", check.Outcome)
	}
	return nil
}

func (g *Game) award(step *Step) error {
	if err := g.checkNotOver(); err != nil {
		return err
	}
	unpaid := g.Claims()
	for _, number := range step.Checks {
		i := slices.IndexFunc(unpaid, func(claim *Step) bool { return claim.Number == number })
		if i < 0 {
			return problem.Invalid("checks", "event %d is no valid or late check for this prize, or is named twice", number)
		}
		step.Winners = append(step.Winners, unpaid[i].Check.Card)
		unpaid = slices.Delete(unpaid, i, i+1)
	}
	step.Stage = g.Stage()
	g.Awards, g.moves = append(g.Awards, step), append(g.moves, step)
	return nil
}
