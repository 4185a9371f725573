package mahjong

import (
	"fmt"
	"math/rand/v2"

	"github.com/tirada/tirada/pkg/engine"
)

// A dealer deals boards on one skeleton under any rules, solution first.
type dealer struct {
	skeleton *Skeleton
	// start is the skeleton in play with no symbols.
	start *playState
	// classicOrder is one way to clear it under the classic rule, for the rare
	// deal that finds none of its own.
	classicOrder Solution
}

// newDealer needs valid rules, and a skeleton whose tiles make whole sets.
func newDealer(rules Rules, s *Skeleton) (*dealer, error) {
	d := &dealer{skeleton: s, start: newPlayState(rules, s.graph(rules.Free), s.blank())}
	if rules.classic() {
		d.classicOrder = classicPicks(d.start, engine.Seed("").Rand("mahjong classic order"))
		if stuck := s.Len() - len(d.classicOrder); stuck > 0 {
			return nil, fmt.Errorf("no way was found to clear it with %d tiles free at once, as the classic rule asks: %d tiles stay; lower its tallest stack, or use the tray rule", d.start.rules.Match, stuck)
		}
	}
	return d, nil
}

func (d *dealer) sets() int { return d.skeleton.Len() / d.start.rules.Match }

func (d *dealer) deal(symbols []Symbol, chainPercent int, random *rand.Rand) (Board, Solution) {
	var picks Solution
	if !d.start.rules.classic() {
		picks = randomPicks(d.start.clone(), chainPercent, random)
	} else if picks = classicPicks(d.start, random); len(picks) < d.skeleton.Len() {
		picks = d.classicOrder
	}
	board, sets := d.skeleton.blank(), make([]Symbol, d.sets())
	for i := range sets {
		sets[i] = symbols[i%len(symbols)]
	}
	dealSets(board, picks, sets, random)
	return board, picks
}
