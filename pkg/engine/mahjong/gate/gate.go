// Package gate decides whether a mahjong level may ship, and measures how hard
// it is.
//
// A level is solved when two things hold. A solution for two slots passes
// package replay: the level's own, or one that the solver finds if it has none.
// And a virtual player, who sees the board and not that solution, clears it
// through [mahjong.Game] with all four slots.
package gate

import (
	"context"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

const (
	// ProofSlots is how many of the player's slots a level's solution may use.
	ProofSlots = 2
	// Plays is the number of casual games behind a win rate, whose standard
	// error is then at most 2.3 points.
	Plays = 500
)

// A Result is the gate's finding on one level.
type Result struct {
	// Level has a replayed two-slot solution, or nil if none is known.
	mahjong.Level
	Verdict mahjong.Verdict
	// Reason explains any verdict but solved.
	Reason string
	// Difficulty is zero for an invalid level.
	Difficulty
}

// Difficulty depends on a board's tiles alone: not on their order, the level's
// number or any seed. A board that has not changed measures the same.
type Difficulty struct {
	// Moves counts the virtual player's picks and undos.
	Moves int
	// ThreeSlots counts its picks that left three tiles waiting in the tray.
	ThreeSlots int
	// Wins counts the casual player's wins in [Plays] games, none of which had
	// a part in choosing the level.
	Wins int
}

// WinRate returns the share of games that the casual player won, from 0 to 1.
func (d Difficulty) WinRate() float64 { return float64(d.Wins) / Plays }

// Inspect returns the reason why a level is invalid, or nil. It does not search.
func Inspect(level mahjong.Level) error {
	if err := level.Board.Validate(); err != nil {
		return err
	}
	if level.Solution != nil {
		if err := replay.Tray(level.Board, level.Solution, ProofSlots); err != nil {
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

// Judge puts a level through the gate. Steps bounds each search, and 0 means
// [mahjong.DefaultSteps]. What is wrong with a level is part of the result: an
// error means that the context ended, or that the engine contradicted itself.
func Judge(ctx context.Context, level mahjong.Level, steps int) (Result, error) {
	if fault := Inspect(level); fault != nil {
		return Refuse(level, fault), nil
	}
	result, err := findSolution(ctx, level, steps)
	if err != nil {
		return Result{}, err
	}

	board := level.Board.Sorted()
	seed := engine.Seed(strconv.FormatUint(board.Hash(), 16))
	if result.Wins, err = mahjong.CasualWins(board, Plays, seed.Rand("mahjong casual player")); err != nil {
		return Result{}, err
	}
	player, err := newVirtualPlayer(board, seed.Rand("mahjong virtual player"))
	if err != nil {
		return Result{}, err
	}
	cleared, err := player.play(ctx, steps)
	if err != nil {
		return Result{}, err
	}
	result.Moves, result.ThreeSlots = player.moves, player.threeSlots
	if result.Verdict == mahjong.Solved && !cleared {
		result.Verdict = mahjong.Undecided
		result.Reason = "a two-slot order exists, but the virtual player ran out of steps before clearing the board"
	}
	return result, nil
}

func findSolution(ctx context.Context, level mahjong.Level, steps int) (Result, error) {
	if level.Solution != nil {
		return Result{Level: level, Verdict: mahjong.Solved}, nil
	}
	verdict, solution, err := mahjong.Solver{Slots: ProofSlots, Steps: steps}.Solve(ctx, level.Board)
	switch {
	case err != nil:
		return Result{}, err
	case verdict == mahjong.Unsolvable:
		need, err := slotsNeeded(ctx, level.Board, steps)
		return Result{Level: level, Verdict: verdict, Reason: "no order clears the board with 2 slots" + need}, err
	case verdict == mahjong.Undecided:
		return Result{Level: level, Verdict: verdict, Reason: "the search for a two-slot order ran out of steps"}, nil
	}
	if err := replay.Tray(level.Board, solution, ProofSlots); err != nil {
		return Result{}, fmt.Errorf("the solver's order for level %d does not replay: %w", level.Number, err)
	}
	level.Solution = solution
	return Result{Level: level, Verdict: verdict}, nil
}

// slotsNeeded tells a designer how many slots an unsolvable board would need,
// or returns "" if the steps run out.
func slotsNeeded(ctx context.Context, board mahjong.Board, steps int) (string, error) {
	for slots := ProofSlots + 1; slots <= mahjong.TraySlots; slots++ {
		switch verdict, _, err := (mahjong.Solver{Slots: slots, Steps: steps}).Solve(ctx, board); {
		case verdict == mahjong.Solved:
			return fmt.Sprintf("; it needs %d", slots), nil
		case verdict != mahjong.Unsolvable:
			return "", err
		}
	}
	return fmt.Sprintf(", or even with %d", mahjong.TraySlots), nil
}
