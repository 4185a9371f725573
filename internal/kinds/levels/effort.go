package levels

import (
	"context"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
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
	order   jobs.Name
	rules   mahjong.Rules
	byBoard sync.Map // from a board's hash to its gate.Effort
	count   atomic.Int64
}

// newestEfforts is weak, so that a cache goes when its plans do.
var newestEfforts struct {
	sync.Mutex
	cache weak.Pointer[effortCache]
}

// effortCacheFor gives one cache to the worker and the collector of an order when they
// share a process. Each would otherwise play the same games with the same code.
func effortCacheFor(order jobs.Name, rules mahjong.Rules) *effortCache {
	newestEfforts.Lock()
	defer newestEfforts.Unlock()
	cache := newestEfforts.cache.Value()
	if cache == nil || cache.order != order || cache.rules != rules {
		cache = &effortCache{order: order, rules: rules}
		newestEfforts.cache = weak.Make(cache)
	}
	return cache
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
