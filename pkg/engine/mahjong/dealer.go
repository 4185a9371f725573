package mahjong

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tirada/tirada/pkg/engine"
)

// A dealer deals boards on one skeleton under any rules, solution first.
type dealer struct {
	skeleton *Skeleton
	// start is the skeleton in play with no symbols.
	start *playState
	// waves gives each tile the round in which it comes free, if every round takes
	// all the free tiles.
	waves []int
	// someOrder is one way to clear the skeleton, which every deal rearranges.
	someOrder Solution
}

// A deal is a board in the form that proves it: an order in which every tile is
// free when its turn comes, and the set that each turn adds to.
type deal struct {
	dealer    *dealer
	picks     Solution
	setOfTurn []int
	// symbols gives each set its symbol.
	symbols []Symbol
}

// newDealer needs valid rules, and a skeleton whose tiles make whole sets.
func newDealer(rules Rules, s *Skeleton) (*dealer, error) {
	d := &dealer{skeleton: s, start: newPlayState(rules, s.graph(rules.Free), s.blank()), waves: make([]int, s.Len())}
	t := d.start.clone()
	for wave := 0; t.left > 0; wave++ {
		for _, tile := range slices.Clone(t.free) {
			d.waves[tile] = wave
			t.take(tile)
		}
	}
	d.someOrder = t.picks
	if rules.classic() {
		d.someOrder = classicPicks(d.start, engine.Seed("").Rand("mahjong classic order"))
		if stuck := s.Len() - len(d.someOrder); stuck > 0 {
			return nil, fmt.Errorf("no way was found to clear it with %d tiles free at once, as the classic rule asks: %d tiles stay; lower its tallest stack, or use the tray rule", t.rules.Match, stuck)
		}
	}
	return d, nil
}

func (d *dealer) sets() int { return d.skeleton.Len() / d.start.rules.Match }

// deal uses each symbol as often as the others, or once more.
//
// Burial runs from -100 to 100. Above 0 it is the chance in percent that a pick
// is a tile which the last one freed, so that a set lies beneath itself. Below 0
// it is the chance that a pick is from the earliest wave, so that a set comes
// free together, and that a set is left out when the symbols are shuffled.
func (d *dealer) deal(symbols []Symbol, burial int, random *rand.Rand) deal {
	dealt := deal{dealer: d, picks: slices.Clone(d.someOrder), setOfTurn: d.interleave(burial, random), symbols: make([]Symbol, d.sets())}
	for set := range dealt.symbols {
		// A tray is easiest with one symbol after another, so that few are in sight.
		// A classic game is lost by mixing up two sets of one symbol, and is easiest
		// with the symbols in rotation, which keeps those apart.
		if d.start.classic {
			dealt.symbols[set] = symbols[set%len(symbols)]
		} else {
			dealt.symbols[set] = symbols[set*len(symbols)/d.sets()]
		}
		if random.IntN(100) >= -burial {
			other := random.IntN(set + 1)
			dealt.symbols[set], dealt.symbols[other] = dealt.symbols[other], dealt.symbols[set]
		}
	}
	d.reorder(dealt.picks, 0, len(dealt.picks), burial, random)
	return dealt
}

// vary returns the deal with one stretch of its order drawn again, and a few of
// its sets trading symbols.
func (dealt deal) vary(burial int, random *rand.Rand) deal {
	d, sets := dealt.dealer, len(dealt.symbols)
	varied := deal{d, slices.Clone(dealt.picks), dealt.setOfTurn, slices.Clone(dealt.symbols)}
	length := min(sets, 2+random.IntN(sets/4+1))
	// Stretches may hang over either end, or the ends would seldom change.
	first := max(0, min(random.IntN(sets+length)-length, sets-length))
	d.reorder(varied.picks, first*d.start.rules.Match, (first+length)*d.start.rules.Match, burial, random)
	for range random.IntN(3) {
		a, b := first+random.IntN(length), random.IntN(sets)
		varied.symbols[a], varied.symbols[b] = varied.symbols[b], varied.symbols[a]
	}
	return varied
}

func (dealt deal) board() Board {
	board := dealt.dealer.skeleton.blank()
	for turn, tile := range dealt.picks {
		board[tile].Symbol = dealt.symbols[dealt.setOfTurn[turn]]
	}
	return board
}

// reorderTries is how often reorder may get stuck under the classic rule.
const reorderTries = 8

// reorder draws picks[from:to] in a new order. The same tiles are gone at its
// end, so the picks after it stay legal. Under the tray rule it cannot get stuck,
// since the first of the remaining tiles in the old order is always free. Under
// the classic rule it can, and it then leaves more and more of the end alone.
func (d *dealer) reorder(picks Solution, from, to, burial int, random *rand.Rand) {
	match := d.start.rules.Match
	for range reorderTries {
		t, wanted := d.start.clone(), make([]bool, len(picks))
		for _, tile := range picks[:from] {
			t.take(tile)
		}
		for _, tile := range picks[from:to] {
			wanted[tile] = true
		}
		if d.draw(t, wanted, to-from, burial, random) {
			copy(picks[from:to], t.picks[from:])
			return
		}
		to -= (to - from) / match / reorderTries * match
	}
}

// draw takes count of the wanted tiles, and reports whether it could.
func (d *dealer) draw(t *playState, wanted []bool, count, burial int, random *rand.Rand) bool {
	var freed, choices []int
	classic := t.classic
	allowed := func(tiles []int) []int {
		choices = choices[:0]
		for _, tile := range tiles {
			if wanted[tile] && (!classic || t.freeAtOnce(tile)) {
				choices = append(choices, tile)
			}
		}
		return choices
	}
	for range count {
		chance := random.IntN(100)
		if chance >= burial || len(allowed(freed)) == 0 {
			if len(allowed(t.free)) == 0 {
				return false
			}
		}
		if chance < -burial {
			earliest := d.waves[slices.MinFunc(choices, func(a, b int) int { return d.waves[a] - d.waves[b] })]
			choices = slices.DeleteFunc(choices, func(tile int) bool { return d.waves[tile] > earliest })
		}
		freed = t.take(choices[random.IntN(len(choices))])
	}
	return true
}

// interleave returns the set that each turn adds to. Where the guarantee has
// slots to spare, a set may begin before others end: the more often, the deeper
// the burial.
func (d *dealer) interleave(burial int, random *rand.Rand) []int {
	rules := d.start.rules
	setOfTurn, held := make([]int, d.skeleton.Len()), make([]int, d.sets())
	oldest, begun, inTray := 0, 0, 0
	for turn := range setOfTurn {
		set := oldest
		// The oldest set must keep room for its last tiles.
		hasRoom := begun < len(held) && inTray+1+rules.Match-held[oldest] <= rules.Slots
		if oldest == begun || hasRoom && random.IntN(200) < burial+50 {
			set = begun
			begun++
		}
		setOfTurn[turn] = set
		inTray++
		if held[set]++; held[set] == rules.Match {
			oldest, inTray = oldest+1, inTray-rules.Match
		}
	}
	return setOfTurn
}
