package mahjong

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong/internal/sat"
)

// A pairSearch decides the classic rule and the tray of two slots. It branches
// on which tiles leave together (three ways for a symbol with four tiles), and
// prunes with a [relaxedGame].
//
// When that game is lost, the search finds a few ruled-out pairings of which any
// win needs one, and remembers that as a clause. So it never walks into one
// deadlock twice, which is where plain backtracking spends nearly all its time.
type pairSearch struct {
	tilesOf [][]int // by pairing
	game    *relaxedGame
	choices *sat.Search
	steps   *stepBudget
	// byActivity says whether this round first decides the tiles in the most
	// conflicts, which proves a loss sooner, or those that leave first, which finds
	// a win sooner.
	byActivity bool
}

// newPairSearch needs an empty tray. It returns nil for a board with too many
// pairings.
func newPairSearch(t *playState, steps *stepBudget) *pairSearch {
	p, ok := listPairings(t)
	if !ok {
		return nil
	}
	return &pairSearch{
		tilesOf: p.tiles,
		game:    newRelaxedGame(t, p.links, len(p.tiles)),
		choices: sat.New(len(p.tiles), p.clauses),
		steps:   steps,
	}
}

// search runs one round, which starts from what earlier rounds learned.
func (s *pairSearch) search() (Verdict, Solution) {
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
		pairing, found := s.nextPairing()
		if !found {
			return Solved, s.game.solution()
		}
		s.choices.Decide(pairing.True())
	}
	return Undecided, nil
}

func (s *pairSearch) findConflict() (conflict sat.Clause, lost bool) {
	if conflict := s.choices.Propagate(); conflict != nil {
		return conflict, true
	}
	for pairing := range s.game.allowed {
		s.game.allowed[pairing] = !s.choices.Holds(sat.Variable(pairing).False())
	}
	if s.game.play() {
		return nil, false
	}
	// Allow the ruled-out pairings again, the newest first, except those that
	// would win the game: they make up the clause.
	for _, choice := range slices.Backward(s.choices.Assumed()) {
		if pairing := choice.Variable(); choice == pairing.False() && s.game.wouldWinWith(pairing, s.tilesOf[pairing]) {
			conflict = append(conflict, pairing.True())
			s.steps.spend()
		}
	}
	return conflict, true
}

// nextPairing returns an open pairing that the relaxed game just used.
func (s *pairSearch) nextPairing() (best sat.Variable, found bool) {
	var highest uint64
	for _, tile := range s.game.removed {
		pairing := s.game.via[tile].pairing
		if !s.choices.Open(pairing) {
			continue
		}
		if !s.byActivity {
			return pairing, true
		}
		var activity uint64
		for _, l := range s.game.links[tile] {
			activity += s.choices.Activity(l.pairing)
		}
		if !found || activity > highest {
			best, highest, found = pairing, activity, true
		}
	}
	return best, found
}
