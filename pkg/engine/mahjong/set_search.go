package mahjong

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong/internal/sat"
)

// A setSearch decides the classic rule, and a tray with no slot to spare. It
// branches on which tiles leave together (three ways for two pairs), and
// prunes with a [relaxedGame].
//
// When that game is lost, the search finds a few ruled-out groupings of which any
// win needs one, and remembers that as a clause. So it never walks into one
// deadlock twice, which is where plain backtracking spends nearly all its time.
type setSearch struct {
	tilesOf [][]int // by grouping
	game    *relaxedGame
	choices *sat.Search
	steps   *stepBudget
	// byActivity says whether this round first decides the tiles in the most
	// conflicts, which proves a loss sooner, or those that leave first, which finds
	// a win sooner.
	byActivity bool
}

// newSetSearch needs an empty tray. It returns nil for a board with too many
// groupings.
func newSetSearch(t *playState, steps *stepBudget) *setSearch {
	p, ok := listGroupings(t)
	if !ok {
		return nil
	}
	return &setSearch{
		tilesOf: p.tiles,
		game:    newRelaxedGame(t, p.links, len(p.tiles)),
		choices: sat.New(len(p.tiles), p.clauses),
		steps:   steps,
	}
}

// search runs one round, which starts from what earlier rounds learned.
func (s *setSearch) search() (Verdict, Solution) {
	s.choices.Restart()
	defer func() { s.byActivity = !s.byActivity }()
	for s.steps.spend() {
		conflict, lost := s.findConflict()
		if lost {
			if !s.choices.Learn(conflict) {
				return Unsolvable, nil
			}
			continue
		}
		grouping, found := s.nextGrouping()
		if !found {
			return Solved, s.game.solution()
		}
		s.choices.Decide(grouping.True())
	}
	return Undecided, nil
}

func (s *setSearch) findConflict() (conflict sat.Clause, lost bool) {
	if conflict := s.choices.Propagate(); conflict != nil {
		return conflict, true
	}
	for grouping := range s.game.allowed {
		s.game.allowed[grouping] = !s.choices.Holds(sat.Variable(grouping).False())
	}
	if s.game.play() {
		return nil, false
	}
	// Allow the ruled-out groupings again, the newest first, except those that
	// would win the game: they make up the clause.
	for _, choice := range slices.Backward(s.choices.Assumed()) {
		if grouping := choice.Variable(); choice == grouping.False() && s.game.wouldWinWith(grouping, s.tilesOf[grouping]) {
			conflict = append(conflict, grouping.True())
			s.steps.spend()
		}
	}
	return conflict, true
}

// nextGrouping returns an open grouping that the relaxed game just used.
func (s *setSearch) nextGrouping() (best sat.Variable, found bool) {
	var highest uint64
	for _, tile := range s.game.removed {
		grouping := s.game.via[tile].grouping
		if !s.choices.Open(grouping) {
			continue
		}
		if !s.byActivity {
			return grouping, true
		}
		var activity uint64
		for _, l := range s.game.links[tile] {
			activity += s.choices.Activity(l.grouping)
		}
		if !found || activity > highest {
			best, highest, found = grouping, activity, true
		}
	}
	return best, found
}
