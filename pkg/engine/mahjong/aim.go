package mahjong

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// DefaultTolerance is how far a win rate may be from its target.
const DefaultTolerance = 0.10

// A Goal says what level to make.
type Goal struct {
	Number int
	Rules  Rules
	// Player is whose win rate to steer.
	Player Player
	// Target is the win rate to aim at, up to 1. If it is 0, the level follows
	// the generator's curve. Tolerance is as in [Level].
	Target, Tolerance float64
	// Skeletons are tried in order, four at most, until one reaches the target.
	// If there are none, the generator chooses among its own by the level's number.
	Skeletons []*Skeleton
	// Symbols is the number of different symbols, or 0 to let the target decide.
	Symbols int
}

// Aim makes a level for a goal, solution first. It depends on the seed, the
// generator's skeletons and the goal, and on nothing else. A goal with only a
// number gives the level that [Generator.Level] gives.
//
// If the target cannot be reached, the level is the nearest that was found, and
// reached is false. An error means that the goal allows no level at all.
func (g *Generator) Aim(goal Goal) (level Level, reached bool, err error) {
	if err := goal.validate(); err != nil {
		return Level{}, false, err
	}
	if goal.isPlain() && !slices.ContainsFunc(g.skeletons, func(s *Skeleton) bool { return s.Len()%2 != 0 }) {
		level, miss := g.followCurve(goal.Number)
		level.Tolerance = goal.Tolerance
		return level, miss <= goal.margin(), nil
	}
	dealers, err := g.dealersFor(goal)
	if err != nil {
		return Level{}, false, err
	}
	random := g.seed.Rand("mahjong aimed level", goal.Number)
	search := newAimSearch(goal, randomPalette(random), random)
	search.run(dealers, goal.Symbols)
	level, reached = search.result()
	return level, reached, nil
}

// Redeal deals a level again on its own positions, which keep their order. The
// level keeps its number, skeleton and tag, and takes the rest from the goal,
// whose Number and Skeletons are not used. The board differs from the old one
// wherever another is possible. The results are as for [Generator.Aim].
//
// It uses all the level's own symbols if that reaches the target, and otherwise
// fewer, or spare ones too.
func (g *Generator) Redeal(old Level, goal Goal, spare ...Symbol) (level Level, reached bool, err error) {
	goal.Number = old.Number
	positions := old.Board.positions()
	if err := cmp.Or(goal.validate(), validatePositions(positions), goal.Rules.validateCount(len(positions))); err != nil {
		return Level{}, false, err
	}
	d, err := newDealer(goal.Rules, newSkeleton(old.Skeleton, positions))
	if err != nil {
		return Level{}, false, err
	}
	random := g.seed.Rand(fmt.Sprintf("mahjong redeal %x", old.Board.Hash()), old.Number)
	var palette []Symbol
	for _, tile := range old.Board {
		palette = addSymbol(palette, tile.Symbol)
	}
	shuffle(palette, random)
	own := min(len(palette), d.sets())
	for _, symbol := range spare {
		palette = addSymbol(palette, symbol)
	}
	if most := min(len(palette), d.sets()); most == 0 || goal.Symbols > most {
		return Level{}, false, ruleErrorf("symbols", "the level can have %d of the symbols from 0 to %d, and needs %d", most, MaxSymbol, max(goal.Symbols, 1))
	}

	search := newAimSearch(goal, palette, random)
	search.unlike = old.Board
	search.run([]*dealer{d}, cmp.Or(goal.Symbols, own))
	if _, reached = search.result(); !reached && goal.Symbols == 0 {
		search.run([]*dealer{d}, 0)
	}
	level, reached = search.result()
	level.Tag = old.Tag
	return level, reached, nil
}

func randomPalette(random *rand.Rand) []Symbol {
	palette := make([]Symbol, Symbols)
	for i, symbol := range random.Perm(Symbols) {
		palette[i] = Symbol(symbol)
	}
	return palette
}

// addSymbol adds a symbol that is valid and new.
func addSymbol(palette []Symbol, symbol Symbol) []Symbol {
	if symbol < 0 || symbol > MaxSymbol || slices.Contains(palette, symbol) {
		return palette
	}
	return append(palette, symbol)
}

func (goal Goal) validate() error {
	switch {
	case !(goal.Target >= 0 && goal.Target <= 1):
		return ruleErrorf("target", "%g is not a win rate; use 0 to 1", goal.Target)
	case !(goal.Tolerance >= 0 && goal.Tolerance <= 1):
		return ruleErrorf("tolerance", "%g is out of range; use 0 to 1", goal.Tolerance)
	case goal.Symbols < 0 || goal.Symbols > Symbols:
		return ruleErrorf("symbols", "%d is out of range; use 1 to %d", goal.Symbols, Symbols)
	}
	return cmp.Or(goal.Rules.Validate(), goal.Player.Validate())
}

// isPlain reports whether the goal asks for nothing but the generator's curve.
func (goal Goal) isPlain() bool {
	return goal.Rules.WithoutDefaults() == Rules{} && goal.Player != Careful && goal.Target == 0 && len(goal.Skeletons) == 0 && goal.Symbols == 0
}

// rate and margin return the target and the tolerance in thousandths.
func (goal Goal) rate() int {
	if goal.Target == 0 {
		return curveRate(goal.Number)
	}
	return int(math.Round(1000 * goal.Target))
}

func (goal Goal) margin() int {
	return int(math.Round(1000 * cmp.Or(goal.Tolerance, DefaultTolerance)))
}

// dealersFor returns a dealer for each skeleton to try, in order.
func (g *Generator) dealersFor(goal Goal) ([]*dealer, error) {
	match, skeletons := goal.Rules.WithDefaults().Match, goal.Skeletons
	if len(skeletons) == 0 {
		// The others follow, in case the level's own are too small for its symbols.
		skeletons = g.skeletonsFor(goal.Number)
		for _, s := range g.skeletons {
			if !slices.Contains(skeletons, s) {
				skeletons = append(skeletons, s)
			}
		}
	}
	var dealers []*dealer
	most := 0
	for _, s := range skeletons {
		if g.builtIn && len(goal.Skeletons) == 0 {
			s = s.trimmed(match)
		}
		if most = max(most, s.Len()/match); s.Len()/match < goal.Symbols {
			continue
		}
		if err := goal.Rules.validateCount(s.Len()); err != nil {
			return nil, fmt.Errorf("skeleton %q: %w", s.name, err)
		}
		d, err := newDealer(goal.Rules, s)
		if err != nil {
			return nil, fmt.Errorf("skeleton %q: %w", s.name, err)
		}
		if dealers = append(dealers, d); len(dealers) == skeletonTries {
			break
		}
	}
	if len(dealers) == 0 {
		return nil, ruleErrorf("symbols", "%d symbols need %d tiles, and the level's skeleton has room for %d symbols; use fewer, or a larger skeleton", goal.Symbols, goal.Symbols*match, most)
	}
	return dealers, nil
}
