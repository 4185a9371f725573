package mahjong

import "math/rand/v2"

// playouts plays whole games. It reuses its buffers from game to game, because
// generating levels spends nearly all its time here.
type playouts struct {
	chooser
	random *rand.Rand
	small  smallGame
	state  playState
}

func newPlayouts(player Player, random *rand.Rand) *playouts {
	return &playouts{chooser: chooser{player: player}, random: random}
}

func (p *playouts) wins(start *playState, plays int) int {
	wins, isSmall := 0, p.small.load(start)
	for range plays {
		if p.play(start, isSmall) {
			wins++
		}
	}
	return wins
}

func (p *playouts) play(start *playState, isSmall bool) (won bool) {
	var picks []uint8
	if isSmall {
		if status := p.small.play(p.player, p.random); status != Playing {
			return status == Won
		}
		picks = p.small.picks[:p.small.turn]
	}
	p.state.copyFrom(start)
	for _, tile := range picks {
		p.state.take(int(tile))
	}
	return p.finish()
}

// finish plays p.state to the end.
func (p *playouts) finish() (won bool) {
	t := &p.state
	for t.left > 0 {
		if t.lost() {
			return false
		}
		choices := p.choices(t)
		tile := choices[0]
		if len(choices) > 1 {
			tile = choices[p.random.IntN(len(choices))]
		}
		t.take(tile)
	}
	return true
}
