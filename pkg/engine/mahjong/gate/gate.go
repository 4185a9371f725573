// Package gate decides whether a mahjong level may ship, and measures how hard
// it is.
//
// A level is solved when two things hold. A solution within the slots that its
// rules guarantee passes package replay: the level's own, or one that the solver
// finds if it has none. And a virtual player, who sees the board and not that
// solution, clears it through [mahjong.Game] with the whole tray.
package gate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

const (
	// ProofSlots is how many of the player's slots a level's solution may use
	// under the default rules.
	ProofSlots = 2
	// Plays is the number of games behind a win rate, whose standard
	// error is then at most 2.3 points.
	Plays = 500
)

// A Result is the gate's finding on one level.
type Result struct {
	// Level has a replayed solution, or nil if none is known.
	mahjong.Level
	Verdict mahjong.Verdict
	// Reason explains any verdict but solved.
	Reason string
	// Difficulty is zero for an invalid level.
	Difficulty
	// Player is whose wins were counted. It is empty for the casual player.
	Player mahjong.Player
}

// OffTarget reports whether a level has a target, and a win rate further from it
// than its tolerance. An invalid level has no win rate, and is not off target.
func (r Result) OffTarget() bool {
	// In millionths, 45% is within 10 points of 35%, even if that was a 32-bit float.
	miss, tolerance := math.Abs(r.WinRate()-r.Target), cmp.Or(r.Tolerance, mahjong.DefaultTolerance)
	return r.Target > 0 && r.Verdict != mahjong.Invalid && math.Round(1e6*miss) > math.Round(1e6*tolerance)
}

// Difficulty depends on the tiles, the rules and the player: not on the tiles'
// order, the level's number or any seed. A board that has not changed measures the same.
type Difficulty struct {
	// Moves counts the virtual player's picks and undos.
	Moves int
	// ThreeSlots counts its picks that left one slot of the tray empty, which
	// is three tiles waiting in a tray of four. It is 0 under the classic rule.
	ThreeSlots int
	// Wins counts the player's wins in [Plays] games, none of which had
	// a part in choosing the level.
	Wins int
}

// WinRate returns the share of games that the player won, from 0 to 1.
func (d Difficulty) WinRate() float64 { return float64(d.Wins) / Plays }

// Inspect returns the reason why a level is invalid, or nil. It does not search.
func Inspect(level mahjong.Level) error {
	if err := level.Rules.ValidateBoard(level.Board); err != nil {
		return err
	}
	if level.Solution != nil {
		if err := replay.Check(level.Board, level.Solution, level.Rules); err != nil {
			return fmt.Errorf("the stored solution is wrong: %w", err)
		}
	}
	return nil
}

// Refuse returns the result for a level that a fault makes invalid.
func Refuse(level mahjong.Level, fault error) Result {
	level.Solution = nil
	return Result{Level: level, Verdict: mahjong.Invalid, Reason: fault.Error()}
}

// Options say how to judge levels. The rules are each level's own.
type Options struct {
	// Player is whose win rate is measured.
	Player mahjong.Player
	// Steps bounds each search, and 0 means [mahjong.DefaultSteps].
	Steps int
}

// Judge is [Options.Judge] with the casual player.
func Judge(ctx context.Context, level mahjong.Level, steps int) (Result, error) {
	return Options{Steps: steps}.Judge(ctx, level)
}

// Judge puts a level through the gate. What is wrong with a level is part of the
// result: an error means that the player is unknown, that the context ended, or
// that the engine contradicted itself.
func (o Options) Judge(ctx context.Context, level mahjong.Level) (Result, error) {
	if fault := Inspect(level); fault != nil {
		return Refuse(level, fault), nil
	}
	result, err := findSolution(ctx, level, o.Steps)
	if err != nil {
		return Result{}, err
	}
	if o.Player != mahjong.Casual {
		result.Player = o.Player
	}

	board, seed := canonical(level.Board)
	if result.Wins, err = o.Player.Wins(board, level.Rules, Plays, seed.Rand("mahjong casual player")); err != nil {
		return Result{}, err
	}
	player, err := newVirtualPlayer(board, level.Rules, seed.Rand("mahjong virtual player"))
	if err != nil {
		return Result{}, err
	}
	cleared, err := player.play(ctx, o.Steps)
	if err != nil {
		return Result{}, err
	}
	result.Moves, result.ThreeSlots = player.moves, player.threeSlots
	if result.Verdict == mahjong.Solved && !cleared {
		result.Verdict = mahjong.Undecided
		result.Reason = anOrder(level.Rules) + " exists, but the virtual player ran out of steps before clearing the board"
	}
	return result, nil
}

// canonical returns a board's tiles in a fixed order, and a seed that follows
// from them, so that what is measured depends on nothing else.
func canonical(board mahjong.Board) (mahjong.Board, engine.Seed) {
	sorted := board.Sorted()
	return sorted, engine.Seed(strconv.FormatUint(sorted.Hash(), 16))
}
