package levels

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

// A SolveRequest asks for the verdicts of a pack's boards, or of random deals.
type SolveRequest struct {
	Pack  string
	Units pack.Units
	// Random is a number of deals of the Turtle, drawn from Seed.
	Random int
	Seed   engine.Seed

	// Game amends the rules that the pack records. Its slots may be more than the
	// tray's, unless it gives a tray too.
	Game  Game
	Steps int
}

// An Answer is what the solver made of one board.
type Answer struct {
	Level    int              `json:"level"`
	Verdict  mahjong.Verdict  `json:"verdict"`
	Reason   string           `json:"reason,omitempty"`
	Solution mahjong.Solution `json:"solution"`
}

// boards is a number of boards, indexed from 0, and what to solve them by.
type boards struct {
	count int
	at    func(index int) (number int, board mahjong.Board, fault error)
	// explain puts the fault of a board in the terms of its pack.
	explain func(index int, fault string) string
	rules   mahjong.Rules
	steps   int
	// warnings are those of reading a pack.
	warnings problem.Warnings
}

// Solve passes on the answer for each board, in order, and counts the verdicts.
// Every solution has been replayed by the independent checker.
func (r SolveRequest) Solve(ctx context.Context, files fs.FS, pass func(Answer) error) (Tally, problem.Warnings, error) {
	all, err := r.boards(files)
	if err != nil {
		return nil, all.warnings, problem.BadInput(err)
	}
	counts := make(Tally)
	return counts, all.warnings, all.solve(ctx, func(a Answer) error {
		counts[a.Verdict]++
		return pass(a)
	})
}

func (r SolveRequest) boards(files fs.FS) (all boards, err error) {
	all.steps = r.Steps
	switch err := stepsLimit.Check(r.Steps); {
	case err != nil:
		return all, err
	case r.Random < 0 || r.Random > pack.MaxNumber:
		return all, problem.Invalid("random", "%d is out of range; use 1 to %d deals", r.Random, pack.MaxNumber)
	case (r.Random == 0) == (r.Pack == ""):
		return all, problem.Errorf("give either a pack or {random} N")
	case r.Random > 0:
		all.rules, err = r.rules(nil, &all.warnings)
		all.count, all.explain = r.Random, func(_ int, fault string) string { return fault }
		all.at = func(index int) (int, mahjong.Board, error) {
			random := cmp.Or(r.Seed, defaultSeed).Rand("mahjong random deal", index+1)
			return index + 1, all.rules.Scatter(mahjong.Turtle(), random), nil
		}
		return all, err
	}
	read, err := pack.Read(files, r.Units, r.Pack)
	if all.warnings = read.Warnings; err != nil {
		return all, err
	}
	if all.rules, err = r.rules(read.Rules, &all.warnings); err != nil {
		return all, err
	}
	warnOfOtherMatch(read, all.rules, &all.warnings)
	all.count, all.explain = len(read.Entries), func(index int, fault string) string { return read.Entries[index].Explain(fault) }
	all.at = func(index int) (int, mahjong.Board, error) {
		board, fault := read.Entries[index].Board()
		return read.Entries[index].Number, board, fault
	}
	return all, nil
}

// rules returns rules whose guarantee is the slots to search with. That may be
// more than their tray, since a designer may ask how many a board would need.
func (r SolveRequest) rules(recorded []mahjong.Rules, warnings *problem.Warnings) (mahjong.Rules, error) {
	game := r.Game
	if game.Tray == nil {
		game.Slots = nil
	}
	rules, err := game.Rules(recorded, warnings)
	if err != nil || r.Game.Slots == nil {
		return rules, err
	}
	rules = rules.WithDefaults()
	switch rules.Slots = *r.Game.Slots; {
	case rules.Slots < rules.Match:
		return rules, problem.Invalid("slots", "a set takes %d slots, so %d clears nothing; use %[1]d or more", rules.Match, rules.Slots)
	case rules.Rule == mahjong.ClassicRule && rules.Slots != rules.Match:
		return rules, problem.Invalid("slots", "the classic rule has no tray; leave {slots} out, or use {rule} tray")
	}
	return rules, nil
}

// solve works on every core, and passes the answers on in order.
func (all boards) solve(ctx context.Context, pass func(Answer) error) error {
	cores := runtime.GOMAXPROCS(0)
	for start, chunk := 0, 64*cores; start < all.count; start += chunk {
		answers := make([]Answer, min(chunk, all.count-start))
		group, groupCtx := errgroup.WithContext(ctx)
		group.SetLimit(cores)
		for i := range answers {
			group.Go(func() (err error) {
				answers[i], err = all.solveOne(groupCtx, start+i)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, a := range answers {
			if err := pass(a); err != nil {
				return err
			}
		}
	}
	return nil
}

func (all boards) solveOne(ctx context.Context, index int) (Answer, error) {
	number, board, err := all.at(index)
	a := Answer{Level: number, Verdict: mahjong.Invalid}
	if err == nil {
		a.Verdict, a.Solution, err = all.rules.Solver(all.steps).Solve(ctx, board)
	}
	switch {
	case a.Verdict == mahjong.Invalid:
		a.Reason = all.explain(index, err.Error())
		return a, nil
	case a.Verdict != mahjong.Solved:
		return a, err
	}
	if err := replay.Check(board, a.Solution, all.rules); err != nil {
		return a, fmt.Errorf("the solver's order for level %d does not replay: %w", number, err)
	}
	return a, nil
}
