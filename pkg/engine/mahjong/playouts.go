package mahjong

import "math/rand/v2"

// playouts plays whole games. It reuses its buffers from game to game, because
// generating levels spends nearly all its time here.
type playouts struct {
	player  Player
	random  *rand.Rand
	state   playState
	choices []int
}

func newPlayouts(player Player, random *rand.Rand) *playouts {
	return &playouts{player: player, random: random}
}

func (p *playouts) wins(start *playState, plays int) int {
	wins := 0
	for range plays {
		p.state.copyFrom(start)
		if p.finish() {
			wins++
		}
	}
	return wins
}

// finish plays p.state to the end.
func (p *playouts) finish() (won bool) {
	t := &p.state
	for t.left > 0 {
		if t.lost() {
			return false
		}
		p.choices = p.player.appendChoices(p.choices[:0], t)
		tile := p.choices[0]
		if len(p.choices) > 1 {
			tile = p.choices[p.random.IntN(len(p.choices))]
		}
		t.take(tile)
	}
	return true
}
