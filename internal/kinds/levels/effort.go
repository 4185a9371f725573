package levels

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// measureEffort gives a solved level its means.
func measureEffort(line *pack.Line) error {
	if line.Verdict != mahjong.Solved {
		return nil
	}
	effort, err := gate.MeanEffort(line.Level)
	line.MeanMoves, line.MeanThreeSlots = effort.Moves, effort.ThreeSlots
	return err
}

// An effortCache measures the levels of a whole sweep, since stored lines have no
// means. It remembers them, since a collector needs them for several files.
type effortCache struct {
	byBoard sync.Map // from a board's hash to its gate.Effort
	count   atomic.Int64
}

// inParallel calls do with each index below count. It works on every core.
func inParallel(ctx context.Context, count int, do func(index int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < count && running.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// fill gives each solved level its means.
func (c *effortCache) fill(ctx context.Context, lines []pack.Line) error {
	return inParallel(ctx, len(lines), func(i int) error { return c.measure(&lines[i]) })
}

func (c *effortCache) measure(line *pack.Line) error {
	if line.Verdict != mahjong.Solved {
		return nil
	}
	hash := line.Board.Hash()
	known, _ := c.byBoard.Load(hash)
	if effort, found := known.(gate.Effort); found {
		line.MeanMoves, line.MeanThreeSlots = effort.Moves, effort.ThreeSlots
		return nil
	}
	if err := measureEffort(line); err != nil {
		return err
	}
	c.count.Add(1)
	c.byBoard.Store(hash, gate.Effort{Moves: line.MeanMoves, ThreeSlots: line.MeanThreeSlots})
	return nil
}
