package mahjong

import "math/rand/v2"

// CasualWins plays a board many times and returns the number of wins.
//
// The casual player never undoes. It picks at random among the free tiles that
// match the tray, else among those that match another free tile, else among all
// that are free. The error is that of [Board.Validate].
func CasualWins(board Board, plays int, random *rand.Rand) (int, error) {
	start, err := validPlayState(board)
	if err != nil {
		return 0, err
	}
	return newCasualPlayer(random).wins(start, plays), nil
}

// A casualPlayer reuses its buffers from play to play, because generating levels
// spends nearly all its time here.
type casualPlayer struct {
	random  *rand.Rand
	state   playState
	choices [MaxTiles]int
}

func newCasualPlayer(random *rand.Rand) *casualPlayer { return &casualPlayer{random: random} }

func (p *casualPlayer) wins(start *playState, plays int) int {
	wins := 0
	for range plays {
		p.state.copyFrom(start)
		if p.play() {
			wins++
		}
	}
	return wins
}

func (p *casualPlayer) play() (won bool) {
	t := &p.state
	tray := make([]int, 0, TraySlots)
	for t.left > 0 {
		choices := p.choose(tray)
		tile := choices[0]
		if len(choices) > 1 {
			tile = choices[p.random.IntN(len(choices))]
		}
		if tray = toggle(tray, t.symbols[tile]); len(tray) == TraySlots {
			return false
		}
		t.take(tile)
	}
	return true
}

// choose returns the tiles among which the player picks. Its loops store every
// tile and count only those that qualify, which avoids an unpredictable branch.
func (p *casualPlayer) choose(tray []int) []int {
	t := &p.state
	symbols, leftOf, freeOf := t.symbols, t.leftOf, t.freeOf
	matches := 0
	for _, symbol := range tray {
		matches += freeOf[symbol]
	}
	count := 0
	if matches > 0 {
		for _, tile := range t.free {
			p.choices[count] = tile
			count += leftOf[symbols[tile]] & 1
		}
		return p.choices[:count]
	}
	for _, tile := range t.free {
		p.choices[count] = tile
		count += min(freeOf[symbols[tile]]-1, 1)
	}
	if count == 0 {
		return t.free
	}
	return p.choices[:count]
}

// toggle adds a symbol to a tray, or takes out its match and closes the gap.
func toggle[S comparable](tray []S, symbol S) []S {
	for i, waiting := range tray {
		if waiting == symbol {
			for ; i+1 < len(tray); i++ {
				tray[i] = tray[i+1]
			}
			return tray[:i]
		}
	}
	return append(tray, symbol)
}
