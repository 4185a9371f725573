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
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

// A SolveRequest asks for the verdicts of a pack's boards, or of random deals.
type SolveRequest struct {
	Pack string
	// Random is a number of deals of the Turtle, drawn from Seed.
	Random int
	Seed   engine.Seed

	Classic bool
	// Slots is nil for those of the gate's proof.
	Slots *int
	Steps int
}

// An Answer is what the solver made of one board.
type Answer struct {
	Level    int              `json:"level"`
	Verdict  mahjong.Verdict  `json:"verdict"`
	Reason   string           `json:"reason,omitempty"`
	Solution mahjong.Solution `json:"solution"`
}

// boards is a number of boards, indexed from 0.
type boards struct {
	count int
	at    func(index int) (number int, board mahjong.Board, fault error)
	// warnings are those of reading a pack.
	warnings problem.Warnings
}

// Solve passes on the answer for each board, in order, and counts the verdicts.
// Every solution has been replayed by the independent checker.
func (r SolveRequest) Solve(ctx context.Context, files fs.FS, pass func(Answer) error) (Tally, problem.Warnings, error) {
	solver, err := r.solver()
	if err != nil {
		return nil, nil, problem.BadInput(err)
	}
	all, err := r.boards(files)
	if err != nil {
		return nil, all.warnings, problem.BadInput(err)
	}
	counts := make(Tally)
	return counts, all.warnings, solveAll(ctx, solver, all, func(a Answer) error {
		counts[a.Verdict]++
		return pass(a)
	})
}

func (r SolveRequest) solver() (mahjong.Solver, error) {
	solver := mahjong.Solver{Classic: r.Classic, Slots: *cmp.Or(r.Slots, new(gate.ProofSlots)), Steps: r.Steps}
	switch {
	case solver.Slots < gate.ProofSlots:
		return solver, problem.Invalid("slots", "a pair takes 2 slots, so %d clears nothing; use 2 or more", solver.Slots)
	case solver.Classic && solver.Slots != gate.ProofSlots:
		return solver, problem.Invalid("slots", "the classic rule has no tray; leave {slots} out, or use {rule} tray")
	}
	return solver, stepsLimit.Check(r.Steps)
}

func (r SolveRequest) boards(files fs.FS) (boards, error) {
	switch {
	case r.Random < 0 || r.Random > pack.MaxNumber:
		return boards{}, problem.Invalid("random", "%d is out of range; use 1 to %d deals", r.Random, pack.MaxNumber)
	case (r.Random == 0) == (r.Pack == ""):
		return boards{}, problem.Errorf("give either a pack or {random} N")
	case r.Random > 0:
		return boards{count: r.Random, at: func(index int) (int, mahjong.Board, error) {
			return index + 1, mahjong.Turtle().Scatter(cmp.Or(r.Seed, defaultSeed).Rand("mahjong random deal", index+1)), nil
		}}, nil
	}
	read, err := pack.Read(files, pack.Halves, r.Pack)
	entries := read.Entries
	return boards{count: len(entries), warnings: read.Warnings, at: func(index int) (int, mahjong.Board, error) {
		board, fault := entries[index].Board()
		return entries[index].Number, board, fault
	}}, err
}

// solveAll works on every core, and passes the answers on in order.
func solveAll(ctx context.Context, solver mahjong.Solver, all boards, pass func(Answer) error) error {
	cores := runtime.GOMAXPROCS(0)
	for start, chunk := 0, 64*cores; start < all.count; start += chunk {
		answers := make([]Answer, min(chunk, all.count-start))
		group, groupCtx := errgroup.WithContext(ctx)
		group.SetLimit(cores)
		for i := range answers {
			group.Go(func() (err error) {
				answers[i], err = solveOne(groupCtx, solver, all, start+i)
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

func solveOne(ctx context.Context, solver mahjong.Solver, all boards, index int) (Answer, error) {
	number, board, err := all.at(index)
	a := Answer{Level: number, Verdict: mahjong.Invalid}
	if err == nil {
		a.Verdict, a.Solution, err = solver.Solve(ctx, board)
	}
	switch {
	case a.Verdict == mahjong.Invalid:
		a.Reason = err.Error()
		return a, nil
	case a.Verdict != mahjong.Solved:
		return a, err
	case solver.Classic:
		err = replay.Classic(board, a.Solution)
	default:
		err = replay.Tray(board, a.Solution, solver.Slots)
	}
	if err != nil {
		return a, fmt.Errorf("the solver's order for level %d does not replay: %w", number, err)
	}
	return a, nil
}
