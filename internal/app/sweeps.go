package app

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// SweepKind is the kind of order that is a sweep.
var SweepKind = levels.Kind{}.Name()

const (
	// A complete sweep never changes, so these bound only memory.
	sweepAge                                = time.Hour
	keptSweeps, keptComparisons, keptLevels = 4, 4, 64
	// sweepsReadAtOnce bounds the packs in memory, which are far larger than their results.
	sweepsReadAtOnce = 2
)

// sweepCaches keep what has been read of sweeps. Nothing depends on them but speed.
type sweepCaches struct {
	results     *recentCache[sweepKey, *levels.Results]
	comparisons *recentCache[[2]sweepKey, *levels.Comparison]
	levels      *recentCache[levelKey, *levels.SweptLevel]
	solutions   *recentCache[*levels.SweptLevel, play.Solution]
}

// A sweepKey tells a sweep from one that had its name before its folder was deleted.
type sweepKey struct {
	name  jobs.Name
	order jobs.Digest
}

type levelKey struct {
	sweep  sweepKey
	number int
}

func (in *Installation) newSweepCaches() (c sweepCaches) {
	reading := semaphore.NewWeighted(sweepsReadAtOnce)
	c.results = newBoundedCache(keptSweeps, sweepAge, func(ctx context.Context, key sweepKey) (*levels.Results, error) {
		order, err := in.CompleteOrder(ctx, key.name)
		if err != nil {
			return nil, err
		}
		if err := reading.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer reading.Release(1)
		return order.Sweep(ctx)
	})
	c.comparisons = newBoundedCache(keptComparisons, sweepAge, func(ctx context.Context, keys [2]sweepKey) (*levels.Comparison, error) {
		other, err := in.CompleteOrder(ctx, keys[1].name)
		if err != nil {
			return nil, err
		}
		results, err := c.results.get(ctx, keys[0])
		if err != nil {
			return nil, err
		}
		return results.Compare(ctx, other.stored)
	})
	c.levels = newBoundedCache(keptLevels, sweepAge, func(ctx context.Context, key levelKey) (*levels.SweptLevel, error) {
		results, err := c.results.get(ctx, key.sweep)
		if err != nil {
			return nil, err
		}
		return results.ReadLevel(ctx, key.number)
	})
	c.solutions = newBoundedCache(keptLevels, sweepAge, func(ctx context.Context, level *levels.SweptLevel) (play.Solution, error) {
		return level.Solve(ctx)
	})
	return c
}

func (in *Installation) sweepKey(ctx context.Context, name jobs.Name) (sweepKey, error) {
	order, err := in.Order(ctx, name)
	if problem.IsNotFound(err) || err == nil && order.Kind() != SweepKind {
		return sweepKey{}, noSweep(name)
	} else if err != nil {
		return sweepKey{}, err
	}
	text, err := json.Marshal(order.stored.Order)
	return sweepKey{name, jobs.DigestOf(text)}, err
}

func noSweep(name jobs.Name) error {
	return problem.NotFound(problem.Errorf("there is no sweep %.80q", name))
}

// SweepStatus is [Installation.Status] for an order that must be a sweep.
func (in *Installation) SweepStatus(ctx context.Context, name jobs.Name) (wire.Status, error) {
	status, err := in.Status(ctx, name)
	if problem.IsNotFound(err) || err == nil && status.Kind != SweepKind {
		err = noSweep(name)
	}
	return status, err
}

// Sweep returns the results of a complete sweep. The caller must not change them.
func (in *Installation) Sweep(ctx context.Context, name jobs.Name) (*levels.Results, error) {
	key, err := in.sweepKey(ctx, name)
	if err != nil {
		return nil, err
	}
	return in.sweeps.results.get(ctx, key)
}

// SweepLevel returns a level of a complete sweep. The caller must not change it.
func (in *Installation) SweepLevel(ctx context.Context, name jobs.Name, number int) (*levels.SweptLevel, error) {
	key, err := in.sweepKey(ctx, name)
	if err != nil {
		return nil, err
	}
	return in.sweeps.levels.get(ctx, levelKey{key, number})
}

// SolveLevel is [levels.SweptLevel.Solve], which it does once for a level.
func (in *Installation) SolveLevel(ctx context.Context, level *levels.SweptLevel) (play.Solution, error) {
	return in.sweeps.solutions.get(ctx, level)
}

// SweepChanges compares a sweep with the one named by since. By default that is the one
// that its order names, or else the one completed last before it. It returns nil if there
// is none. The caller must not change the answer.
func (in *Installation) SweepChanges(ctx context.Context, sweep *levels.Results, since jobs.Name) (*levels.Comparison, error) {
	if own := sweep.Compared; own != nil && (since == "" || since == own.Since) {
		return own, nil
	}
	if since == "" {
		_, earlier, err := in.SweepsAround(ctx, sweep.Order)
		if err != nil || len(earlier) == 0 {
			return nil, err
		}
		since = earlier[0]
	}
	key, err := in.sweepKey(ctx, sweep.Order)
	if err != nil {
		return nil, err
	}
	other, err := in.sweepKey(ctx, since)
	var comparison *levels.Comparison
	if err == nil {
		comparison, err = in.sweeps.comparisons.get(ctx, [2]sweepKey{key, other})
	}
	if problem.IsNotFound(err) || problem.IsBadInput(err) {
		err = problem.BadInput(problem.Invalid("since", "there is no complete sweep %.80q to compare with; choose another", since))
	}
	return comparison, err
}

// SweepsAround returns the sweeps that were completed after and before one, the latest first.
func (in *Installation) SweepsAround(ctx context.Context, name jobs.Name) (later, earlier []jobs.Name, _ error) {
	indexed, err := in.index.all(ctx)
	var names []jobs.Name
	for _, order := range indexed {
		if order.Kind == SweepKind && order.State == orders.Complete {
			names = append(names, order.Order)
		}
	}
	i := slices.Index(names, name)
	if i < 0 {
		return nil, names, err // It has ended since the index was read.
	}
	return names[:i], names[i+1:], err
}
