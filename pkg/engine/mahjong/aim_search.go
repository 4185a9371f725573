package mahjong

import (
	"math/rand/v2"
	"slices"
)

// How an aimSearch spends its games. Rates are in thousandths.
const (
	// firstPlays is a candidate's first test. Each further test doubles its games.
	firstPlays = 12
	// rivalPlays is the most games for a candidate that is far from the target,
	// and may yet be the nearest.
	rivalPlays = 96
	// The search works to a tolerance within these bounds. The gate's own games
	// cannot tell a finer one.
	finestMargin, widestMargin = 60, 120
	// freshDeals is the number of candidates on a skeleton that are dealt afresh.
	// After those, most are variations of the best.
	freshDeals = 10
	// A search ends after this many candidates, or this many games. Those of a
	// board with more than usualTiles take longer, and it gets fewer.
	maxCandidates = 400
	maxPlays      = 20_000
	usualTiles    = 200
	// Hardness runs from 0 to twice this: see recipe.
	midHardness = 1000
)

// An aimSearch looks for a board with a given win rate. It steers fresh deals by
// how far each one missed, then varies the nearest, and drops a candidate as soon
// as its games show that it will not do.
type aimSearch struct {
	goal Goal
	// palette has the symbols that a deal may use, in the order of use.
	palette []Symbol
	// unlike is a board to avoid.
	unlike Board
	random *rand.Rand
	player *playouts

	target int
	// A candidate is accepted if it is within closeEnough after fullPlays games.
	closeEnough, fullPlays int
	// variance is that of one game at the target.
	variance int
	best     candidate
}

// A candidate is a deal and what is known of its win rate.
type candidate struct {
	deal
	wins, plays int
}

func (c candidate) rate() int { return 1000 * c.wins / c.plays }

func newAimSearch(goal Goal, palette []Symbol, random *rand.Rand) *aimSearch {
	// Games draw from a faster generator than the seed's own.
	games := rand.New(rand.NewPCG(random.Uint64(), random.Uint64()))
	s := &aimSearch{goal: goal, palette: palette, random: random, player: newPlayouts(goal.Player, games), target: goal.rate()}

	// The accepted miss and its standard error take only part of the tolerance,
	// which leaves room for the error of the gate's own games.
	margin := max(finestMargin, min(goal.margin(), widestMargin))
	standardError := margin / 6
	s.closeEnough = margin / 4
	s.variance = max(s.target*(1000-s.target), 50*950)
	s.fullPlays = s.variance / (standardError * standardError)
	return s
}

func (s *aimSearch) miss(c candidate) int { return abs(c.rate() - s.target) }

func (s *aimSearch) accepts(c candidate) bool {
	return c.plays >= s.fullPlays && s.miss(c) <= s.closeEnough
}

// run tries each dealer in turn, with a fixed number of symbols unless that is 0.
func (s *aimSearch) run(dealers []*dealer, symbols int) {
	for _, d := range dealers {
		if s.accepts(s.best) {
			return
		}
		plays := maxPlays * usualTiles / max(d.skeleton.Len(), usualTiles)
		if c := s.search(d, symbols, maxCandidates/len(dealers), plays/len(dealers)); s.best.plays == 0 || s.isNearer(c, s.best) {
			s.best = c
		}
	}
	if !s.accepts(s.best) {
		// It was chosen for its luck too, so it is measured afresh.
		s.best.wins, s.best.plays = s.player.wins(s.startOf(s.best.deal), s.fullPlays), s.fullPlays
	}
}

// search returns the best candidate that it finds on one skeleton.
func (s *aimSearch) search(d *dealer, symbols, candidates, plays int) (best candidate) {
	hardness := s.firstHardness(d)
	for try := 0; try < candidates && plays > 0 && !s.accepts(best); try++ {
		count, burial := s.recipe(d, hardness, symbols)
		var c candidate
		if try < freshDeals || try%4 == 0 {
			c = s.test(d.deal(s.palette[:count], burial, s.random), best, try >= freshDeals)
			step := (c.rate() - s.target) * 4 / (4 + min(try, freshDeals))
			hardness = max(0, min(hardness+step, 2*midHardness))
		} else {
			burial = max(-100, min(burial+(best.rate()-s.target)/2, 100))
			c = s.test(best.vary(burial, s.random), best, true)
		}
		if plays -= c.plays; try == 0 || s.accepts(c) || s.isNearer(c, best) {
			best = c
		}
	}
	return best
}

// test plays a deal for as long as it may be on target or, if it is a rival, may
// be nearer than the best.
func (s *aimSearch) test(dealt deal, best candidate, rival bool) candidate {
	c := candidate{deal: dealt}
	if s.unlike != nil && slices.Equal(dealt.board(), s.unlike) {
		// As far from the target as can be.
		return candidate{deal: dealt, wins: 1 - min(s.target/500, 1), plays: 1}
	}
	start := s.startOf(dealt)
	for total := firstPlays; ; total = min(2*total, s.fullPlays) {
		c.wins += s.player.wins(start, total-c.plays)
		c.plays = total
		beyond := max(s.miss(c)-s.closeEnough, 0)
		mayHit := beyond*beyond*c.plays <= s.variance // within one standard error
		mayLead := rival && c.plays < rivalPlays && s.miss(c) < s.miss(best)
		if c.plays == s.fullPlays || !mayHit && !mayLead {
			return c
		}
	}
}

// isNearer compares expected squared misses, so that few games count against a
// candidate.
func (s *aimSearch) isNearer(a, b candidate) bool {
	risk := func(c candidate) int { return s.miss(c)*s.miss(c) + s.variance/c.plays }
	return risk(a) < risk(b)
}

func (s *aimSearch) startOf(dealt deal) *playState {
	t := dealt.dealer.start.clone()
	t.setSymbols(dealt.board())
	return t
}

// firstHardness is a guess from usual boards, which the first deals correct.
func (s *aimSearch) firstHardness(d *dealer) int {
	losses := 1000 - s.target
	if rules := d.start.rules; rules.Match == 3 && !rules.classic() {
		return 250 + losses*2/3
	}
	return 400 + losses*4/3
}

// recipe turns hardness into a number of symbols and a burial. In a tray, the
// lower half of its range adds symbols, and the upper half buries sets. A classic
// game is easiest with the most symbols, since a set of its own cannot be mixed up.
func (s *aimSearch) recipe(d *dealer, hardness, fixed int) (symbols, burial int) {
	rules, most := d.start.rules, min(len(s.palette), d.sets())
	burial = 100 * (hardness - midHardness) / midHardness
	switch {
	case fixed > 0:
		return fixed, burial
	case rules.classic():
		fewest := min(most, max(d.sets()/3, 2))
		return most - (most-fewest)*max(burial, 0)/100, min(burial, 0)
	}
	// So few symbols cannot fill the tray, and any skeleton can be made easy.
	fewest := min(most, (rules.Tray-1)/(rules.Match-1))
	return fewest + (most-fewest)*min(hardness, midHardness)/midHardness, max(burial, 0)
}

// result returns the best level, and whether its games were within the tolerance.
func (s *aimSearch) result() (level Level, reached bool) {
	return Level{
		Number: s.goal.Number, Skeleton: s.best.dealer.skeleton.name, Board: s.best.board(), Solution: s.best.picks,
		Rules: s.goal.Rules.WithoutDefaults(), Target: s.goal.Target, Tolerance: s.goal.Tolerance,
	}, s.miss(s.best) <= s.goal.margin()
}
