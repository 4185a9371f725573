package levels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/planfile"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// generated is levels from a seed.
type generated struct {
	levelSpec
	swept []int
	// skeletons are the user's, or else the built-in ones.
	skeletons  []*mahjong.Skeleton
	hasLayouts bool
	generator  *mahjong.Generator
	boxes      *box.Generator
	// plannedTiles is the sum of the tiles that a plan asks for.
	plannedTiles int
}

// defaultBox holds the skeleton of a level whose plan gives a number of tiles, if the
// order has neither a box nor layouts.
var defaultBox = box.Size{Across: 12, Down: 8, Layers: 5}

// newGenerated uses the built-in skeletons if it is given none.
func newGenerated(spec levelSpec, skeletons []*mahjong.Skeleton) (*generated, error) {
	if spec.Range == nil || spec.Range[0].First < 1 {
		return nil, problem.Invalid("range", "generated levels count from 1; give levels such as 1-1500")
	}
	g := &generated{levelSpec: spec, skeletons: skeletons, hasLayouts: len(skeletons) > 0, generator: mahjong.NewGenerator(spec.seed, skeletons...)}
	if !g.hasLayouts {
		g.skeletons = spec.Rules.Skeletons()
	}
	largest := slices.MaxFunc(g.skeletons, func(a, b *mahjong.Skeleton) int { return a.Len() - b.Len() }).Len()
	if most := min(rangeLimit.Max, spec.mostTiles()/largest); spec.Range.Len() > most {
		return nil, problem.Invalid("range", "%s is %d levels, and with skeletons of %d tiles a sweep takes up to %d; sweep it in parts", spec.Range, spec.Range.Len(), largest, most)
	}
	g.swept = spec.Range.Numbers()

	boxes := box.Spec{Size: cmp.Or(spec.Box, defaultBox), Seed: spec.seed, Rules: spec.Rules}
	unplanned := box.New(boxes)
	boxes.Tiles = func(level int) int {
		target := g.targetOf(level)
		return cmp.Or(target.Tiles, max(unplanned.Tiles(level), target.Symbols*spec.match()))
	}
	g.boxes = box.New(boxes)
	return g, nil
}

func (g *generated) String() string {
	if g.Box != (box.Size{}) {
		return fmt.Sprintf("skeletons within %v, seed %q", g.Box, g.seed)
	}
	return fmt.Sprintf("%s, seed %q", phrase.Counted(len(g.skeletons), "skeleton"), g.seed)
}

func (g *generated) numbers() []int    { return g.swept }
func (g *generated) origin() pack.Pack { return pack.Pack{} }

// targetOf returns the zero value for a level that no plan names.
func (g *generated) targetOf(number int) planfile.Target {
	target, _ := g.targets.Target(number, g.match())
	return target
}

// checkGoals returns an error unless every level can be made. It sets plannedTiles.
func (g *generated) checkGoals() error {
	for _, number := range g.swept {
		if g.plannedTiles += g.targetOf(number).Tiles; g.plannedTiles > g.mostTiles() {
			return problem.Invalid("plan", "by level %d it asks for more than %d tiles in all; sweep it in parts with {range}", number, g.mostTiles())
		}
		if _, err := g.goal(number); err != nil {
			return err
		}
	}
	return nil
}

func (g *generated) goal(number int) (goal mahjong.Goal, err error) {
	target := g.targetOf(number)
	goal = g.goalFor(g.apply(mahjong.Level{Number: number}))
	goal.Symbols = target.Symbols
	if goal.Skeletons, err = g.skeletonsFor(target); err != nil || !g.isBoxed(target) {
		return goal, err
	}
	skeleton, err := g.boxes.Skeleton(number)
	goal.Skeletons = []*mahjong.Skeleton{skeleton}
	return goal, err
}

// isBoxed reports whether a level gets a skeleton of its own.
func (g *generated) isBoxed(target planfile.Target) bool {
	return target.Skeleton == "" && (g.Box != box.Size{} || target.Tiles > 0 && !g.hasLayouts)
}

// skeletonsFor returns the skeletons that suit a plan's row, or nil if the
// generator chooses or the level gets one of its own. Errors name the row.
func (g *generated) skeletonsFor(target planfile.Target) ([]*mahjong.Skeleton, error) {
	fault := func(format string, args ...any) error {
		return problem.About("plan", fmt.Errorf("%s: %w", target.Place, problem.Errorf(format, args...)))
	}
	least := target.Symbols * g.match()
	if target.Tiles > 0 && target.Tiles < least {
		return nil, fault("%d symbols need at least %d tiles, and level %d has %d; use fewer symbols or more tiles", target.Symbols, least, target.Level, target.Tiles)
	}
	if g.isBoxed(target) || target.Skeleton == "" && target.Tiles == 0 && target.Symbols == 0 {
		return nil, nil
	}
	named := filter(g.skeletons, func(s *mahjong.Skeleton) bool {
		return target.Skeleton == "" || strings.EqualFold(s.Name(), target.Skeleton)
	})
	suited := filter(named, func(s *mahjong.Skeleton) bool {
		return s.Len() >= least && (target.Tiles == 0 || s.Len() == target.Tiles)
	})
	switch {
	case len(named) == 0:
		return nil, fault("there is no skeleton %.80q; use one of %s, or bring it with {layouts}", target.Skeleton, describeSkeletons(g.skeletons))
	case len(suited) == 0 && target.Tiles > 0:
		return nil, fault("level %d asks for %d tiles, but the choice is %s; change the number, or leave it out", target.Level, target.Tiles, describeSkeletons(named))
	case len(suited) == 0:
		return nil, fault("%d symbols need at least %d tiles, but the choice is %s; use fewer symbols", target.Symbols, least, describeSkeletons(named))
	case target.Skeleton == "" && target.Tiles == 0:
		return nil, nil // The generator finds one with room, near the size for the level's number.
	}
	turn := target.Level % len(suited)
	return slices.Concat(suited[turn:], suited[:turn]), nil
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func describeSkeletons(skeletons []*mahjong.Skeleton) string {
	const most = 20
	var names []string
	for _, s := range skeletons[:min(len(skeletons), most)] {
		names = append(names, fmt.Sprintf("%s (%d)", s.Name(), s.Len()))
	}
	if len(skeletons) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

func (g *generated) level(number int) (candidate, error) {
	goal, err := g.goal(number)
	if err != nil {
		return candidate{}, err
	}
	level, _, err := g.generator.Aim(goal)
	return candidate{Level: g.apply(level)}, err
}

// redeal needs no stand-in, since a level with no target is aimed at the generator's line.
func (g *generated) redeal(old candidate, _ float64) (candidate, error) {
	goal := g.goalFor(old.Level)
	goal.Symbols = g.targetOf(old.Number).Symbols
	spare := make([]mahjong.Symbol, mahjong.Symbols)
	for i := range spare {
		spare[i] = mahjong.Symbol(i)
	}
	level, _, err := g.generator.Redeal(old.Level, goal, spare...)
	return candidate{Level: level}, err
}

// spotCheckEvery says how many generated levels go by for each that is made
// again. Making them all would cost the collector as much as the workers.
const spotCheckEvery = 50

func (g *generated) checkMatches(line pack.Line) error {
	goal, err := g.goal(line.Number)
	if err != nil {
		return err
	}
	if goal.Skeletons == nil {
		goal.Skeletons = g.skeletons
	}
	isItsSkeleton := func(s *mahjong.Skeleton) bool {
		return s.Name() == line.Skeleton &&
			slices.EqualFunc(s.Positions(), line.Board, func(p mahjong.Position, t mahjong.Tile) bool { return p == t.Position })
	}
	switch {
	case line.Solution == nil:
		return errors.New("it has no solution, and every generated level has one")
	case !slices.ContainsFunc(goal.Skeletons, isItsSkeleton):
		return errors.New("its board is on none of the order's skeletons")
	case goal.Symbols > 0 && line.Board.Symbols() != goal.Symbols:
		return fmt.Errorf("it has %d symbols, and the plan asks for %d", line.Board.Symbols(), goal.Symbols)
	case !line.Own.IsZero():
		return errors.New("it has keys or symbols that no generated level has")
	}
	if index, _ := slices.BinarySearch(g.swept, line.Number); index%spotCheckEvery == 0 && !line.Redealt {
		if again, err := g.level(line.Number); err != nil || !slices.Equal(again.Board, line.Board) {
			return cmp.Or(err, errors.New("its board is not the one that the seed gives"))
		}
	}
	return checkTarget(line, g.apply(mahjong.Level{Number: line.Number}))
}
