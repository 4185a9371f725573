package mahjong

import (
	"cmp"
	"slices"

	"github.com/tirada/tirada/pkg/engine"
)

// The difficulty curve, as the casual player's win rate in thousandths. It falls
// in a straight line from the first level to the last, and then stays there.
const (
	curveLevels = 1500
	firstRate   = 990
	lastRate    = 250
)

// How hard the generator tries to meet the curve.
const (
	skeletonTries = 4
	dealTries     = 12
	// Every candidate gets a few plays, and those near the target get many.
	quickPlays, quickMargin = 24, 140
	closePlays, closeMargin = 160, 40
	// The largest skeletons come into play at this level.
	fullSizeLevel = 900
)

// A Generator makes levels whose difficulty follows a curve: the casual player
// of [CasualWins] wins about 99% of its games at level 1, and 25% from level
// 1,500 on. It is safe for concurrent use.
type Generator struct {
	seed      engine.Seed
	skeletons []*Skeleton
	// builtIn says that the skeletons may be trimmed to suit the rules.
	builtIn bool
}

// NewGenerator returns a generator over the given skeletons, whose order does
// not matter, or over the built-in ones if there are none.
func NewGenerator(seed engine.Seed, skeletons ...*Skeleton) *Generator {
	none := len(skeletons) == 0
	if none {
		skeletons = builtIn()
	}
	return &Generator{seed: seed, builtIn: none, skeletons: slices.SortedFunc(slices.Values(skeletons), func(a, b *Skeleton) int {
		return cmp.Or(
			cmp.Compare(a.Len(), b.Len()),
			slices.CompareFunc(a.positions, b.positions, Position.compare),
			cmp.Compare(a.name, b.name))
	})}
}

// Level returns the level with a number, counted from 1. It depends on the
// seed, the skeletons and the number, and on nothing else.
//
// Every candidate is dealt solution first, and the one whose measured win rate
// is nearest the curve is kept. If no skeleton can be made as hard as the curve
// asks, the level is easier, and never without a solution.
func (g *Generator) Level(number int) Level {
	level, _ := g.followCurve(number)
	return level
}

// followCurve also returns how far the level missed the curve, in thousandths.
func (g *Generator) followCurve(number int) (level Level, miss int) {
	random := g.seed.Rand("mahjong level", number)
	search := curveSearch{
		random:    random,
		player:    newPlayouts(Casual, random),
		target:    curveRate(number),
		bestError: 1001,
	}
	shortlist := g.skeletonsFor(number)
	for try := 0; try < skeletonTries && search.bestError > closeMargin; try++ {
		search.try(shortlist[try%len(shortlist)].trimmed(2))
	}
	search.best.Number = number
	return search.best, search.bestError
}

// CurveTarget returns the win rate that the generator's curve asks of a level.
func CurveTarget(number int) float64 { return float64(curveRate(number)) / 1000 }

func curveRate(number int) int {
	return firstRate - (firstRate-lastRate)*progress(number, curveLevels)/1000
}

// progress returns how far a level is on the way to another, in thousandths.
func progress(number, last int) int { return (max(1, min(number, last)) - 1) * 1000 / (last - 1) }

// skeletonsFor returns the skeletons of the right size for a level, in the order
// to try them. Consecutive levels share one list and each starts one further
// along it, so that shapes seldom repeat and every skeleton is used.
func (g *Generator) skeletonsFor(number int) []*Skeleton {
	count := min(len(g.skeletons), max(4, len(g.skeletons)*2/5))
	turn := max(number, 1) - 1
	smallest := (len(g.skeletons) - count) * progress(turn-turn%count+1, fullSizeLevel) / 1000
	shuffled := g.seed.Rand("mahjong skeletons", turn/count).Perm(count)
	if turn < count {
		slices.Sort(shuffled) // A game opens with its smallest board.
	}
	shortlist := make([]*Skeleton, count)
	for i := range shortlist {
		shortlist[i] = g.skeletons[smallest+shuffled[(turn%count+i)%count]]
	}
	return shortlist
}
