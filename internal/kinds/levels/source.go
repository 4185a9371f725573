package levels

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/planfile"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
)

// A source has the levels of a sweep.
type source interface {
	fmt.Stringer
	// numbers ascend.
	numbers() []int
	// level returns an error only if the order allows no such level at all.
	level(number int) (candidate, error)
	// redeal deals a level again on its own tiles, for a win rate that stands in if
	// it has no target. An error says why no deal can mend it.
	redeal(old candidate, winRate float64) (candidate, error)
	// checkMatches cheaply checks that a line is about the source's level of its number.
	checkMatches(line pack.Line) error
	// origin returns the pack that the levels came from, or the zero value.
	origin() pack.Pack
	// memoryBytes estimates what it keeps alive.
	memoryBytes() int
	// levelBytes estimates the size of a level's line.
	levelBytes() int
}

// A candidate is a level on its way to the gate.
type candidate struct {
	mahjong.Level
	// fault says why the level could not be read. Level has what there is of it.
	fault error
	// entry is nil unless a pack has the level.
	entry *pack.Entry
}

// lineOf returns the line for the gate's result on the level.
func (c candidate) lineOf(result gate.Result) pack.Line {
	if c.entry == nil {
		return pack.Line{Result: result}
	}
	return c.entry.Line(result)
}

// A levelSpec is what an order asks of its levels, whatever their source.
type levelSpec struct {
	parameters
	seed engine.Seed
	// targets is the zero plan if the order has none.
	targets planfile.Plan
}

// apply gives a level the order's rules, and the plan's target in place of its own.
func (spec levelSpec) apply(level mahjong.Level) mahjong.Level {
	level.Rules = spec.Rules
	if target, planned := spec.targets.Target(level.Number, spec.match()); planned {
		level.Target, level.Tolerance, level.Tag = target.Rate.Share(), target.Tolerance.Share(), cmp.Or(target.Tag, level.Tag)
		if target.Tolerance == planfile.DefaultTolerance {
			level.Tolerance = 0
		}
	}
	return level
}

func (spec levelSpec) goalFor(level mahjong.Level) mahjong.Goal {
	return mahjong.Goal{Number: level.Number, Rules: spec.Rules, Player: spec.Player, Target: level.Target, Tolerance: level.Tolerance}
}

// checkTarget returns an error unless a line has a level's target and tag.
func checkTarget(line pack.Line, level mahjong.Level) error {
	if line.Target != level.Target || line.Tolerance != level.Tolerance || line.Tag != level.Tag {
		return errors.New("its target or its tag is not the one that was asked for")
	}
	return nil
}

var errPackAndLayouts = problem.Invalid("pack", "{pack} brings its own boards, so {layouts} would have no effect; use one of the two")

func newSource(p parameters, seed engine.Seed, inputs jobs.Inputs) (_ source, err error) {
	spec := levelSpec{parameters: p, seed: seed}
	stored, hasPlan := inputs[planInput]
	if hasPlan {
		if spec.targets, err = planfile.Decode(stored); err != nil {
			return nil, err
		}
	}
	s, err := openSource(spec, inputs)
	if err == nil && hasPlan {
		err = spec.targets.Check(options.RangesOf(s.numbers()), p.match())
	}
	return s, err
}

func openSource(spec levelSpec, inputs jobs.Inputs) (source, error) {
	text, hasPack := inputs[packInput]
	data, hasSkeletons := inputs[skeletonsInput]
	switch {
	case hasPack && hasSkeletons:
		return nil, errPackAndLayouts
	case hasPack:
		return newPacked(spec, text)
	}
	var skeletons []*mahjong.Skeleton
	if hasSkeletons {
		var err error
		if skeletons, err = decodeSkeletons(data, spec.Rules); err != nil {
			return nil, err
		}
	}
	g, err := newGenerated(spec, skeletons)
	if err != nil {
		return nil, err
	}
	return g, g.checkGoals()
}
