package levels

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

// solveCommand is "puzzle solve boards".
type solveCommand struct {
	Pack   string      `arg:"" optional:"" help:"A level pack. Its stored solutions are not looked at."`
	Rule   string      `default:"tray" enum:"tray,classic" help:"tray, or classic: no tray, and both tiles of a pair free at once."`
	Slots  *int        `placeholder:"2" help:"Most tray slots that an order may use, counting the arriving tile."`
	Steps  int         `default:"1000000" help:"Most steps for one board. A board that needs more is undecided."`
	Random int         `placeholder:"N" help:"Solve N random deals of the Turtle, in place of a pack."`
	Seed   engine.Seed `placeholder:"TEXT" help:"Seed of the random deals. A constant by default."`
	JSON   bool        `name:"json" help:"Print a line of JSON for each board, with its solution."`
}

func (*solveCommand) Help() string {
	return `Prints each board's verdict: solved, unsolvable, undecided or invalid. Every solution is replayed by an independent checker first. The exit status is 1 only if a board is invalid; to stop a release, use "producer levels --pack".

Examples:

	puzzle solve boards release.jsonl --slots 4 --json
	puzzle solve boards --random 1000 --rule classic`
}

// An answer is a line of the output.
type answer struct {
	Level    int              `json:"level"`
	Verdict  mahjong.Verdict  `json:"verdict"`
	Reason   string           `json:"reason,omitempty"`
	Solution mahjong.Solution `json:"solution"`
}

// boards is a number of boards, indexed from 0.
type boards struct {
	count int
	at    func(index int) (number int, board mahjong.Board, fault error)
}

func (c *solveCommand) Run(ctx context.Context, console cli.Console) error {
	solver, err := c.solver()
	if err != nil {
		return problem.BadInput(err)
	}
	all, err := c.boards()
	if err != nil {
		return problem.BadInput(err)
	}
	counts := make(tally)
	err = solveAll(ctx, solver, all, func(a answer) error {
		counts[a.Verdict]++
		return c.print(console.Out, a)
	})
	if err == nil && !c.JSON {
		_, err = fmt.Fprintf(console.Out, "%s: %s. Lost from the start: %.2f%%.\n",
			phrase.Counted(all.count, "board"), counts, 100*float64(counts[mahjong.Unsolvable])/float64(all.count))
	}
	if invalid := counts[mahjong.Invalid]; err == nil && invalid > 0 {
		return fmt.Errorf("%s has %s", c.Pack, phrase.Counted(invalid, "invalid board"))
	}
	return err
}

func (c *solveCommand) solver() (mahjong.Solver, error) {
	solver := mahjong.Solver{Classic: c.Rule == "classic", Slots: *cmp.Or(c.Slots, new(gate.ProofSlots)), Steps: c.Steps}
	switch {
	case solver.Slots < gate.ProofSlots:
		return solver, fmt.Errorf("--slots: a pair takes 2 slots, so %d clears nothing; use 2 or more", solver.Slots)
	case solver.Classic && solver.Slots != gate.ProofSlots:
		return solver, errors.New("--slots: the classic rule has no tray; leave --slots out, or use --rule tray")
	}
	return solver, validateSteps(c.Steps)
}

func (c *solveCommand) boards() (boards, error) {
	switch {
	case c.Random < 0 || c.Random > pack.MaxNumber:
		return boards{}, fmt.Errorf("--random: %d is out of range; use 1 to %d deals", c.Random, pack.MaxNumber)
	case (c.Random == 0) == (c.Pack == ""):
		return boards{}, errors.New("give either a pack or --random N")
	case c.Random > 0:
		return boards{c.Random, func(index int) (int, mahjong.Board, error) {
			return index + 1, mahjong.Turtle().Scatter(cmp.Or(c.Seed, defaultSeed).Rand("mahjong random deal", index+1)), nil
		}}, nil
	}
	_, entries, err := pack.Read(userfile.Disk, c.Pack)
	return boards{len(entries), func(index int) (int, mahjong.Board, error) {
		board, fault := entries[index].Board()
		return entries[index].Number, board, fault
	}}, err
}

func (c *solveCommand) print(out io.Writer, a answer) (err error) {
	switch {
	case c.JSON:
		err = json.NewEncoder(out).Encode(a)
	case c.Random == 0:
		_, err = fmt.Fprintln(out, strings.TrimSuffix(fmt.Sprintf("level %d: %s: %s", a.Level, a.Verdict, a.Reason), ": "))
	}
	return err
}

// solveAll works on every core, and passes the answers on in order.
func solveAll(ctx context.Context, solver mahjong.Solver, all boards, pass func(answer) error) error {
	cores := runtime.GOMAXPROCS(0)
	for start, chunk := 0, 64*cores; start < all.count; start += chunk {
		answers := make([]answer, min(chunk, all.count-start))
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

func solveOne(ctx context.Context, solver mahjong.Solver, all boards, index int) (answer, error) {
	number, board, err := all.at(index)
	a := answer{Level: number, Verdict: mahjong.Invalid}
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
