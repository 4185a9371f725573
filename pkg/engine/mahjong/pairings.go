package mahjong

import "github.com/tirada/tirada/pkg/engine/mahjong/internal/sat"

// maxPairings keeps a step of a [pairSearch] quick. A board with more has so
// many tiles to a symbol that searching picks does better.
const maxPairings = 2000

// pairings lists the ways in which the remaining tiles could leave together.
type pairings struct {
	state *playState
	links [][]link // by tile
	// tiles lists the tiles of each pairing.
	tiles [][]int
	// clauses give each tile exactly one partner.
	clauses []sat.Clause
}

// listPairings reports false if there are too many.
func listPairings(t *playState) (*pairings, bool) {
	count := 0
	for _, left := range t.leftOf {
		count += left * (left - 1) / 2
	}
	if count > maxPairings {
		return nil, false
	}
	tilesOf := make([][]int, len(t.leftOf))
	for tile, symbol := range t.symbols {
		if t.onBoard(tile) {
			tilesOf[symbol] = append(tilesOf[symbol], tile)
		}
	}
	p := &pairings{state: t, links: make([][]link, len(t.symbols))}
	for _, tiles := range tilesOf {
		p.addSymbol(tiles)
	}
	return p, true
}

func (p *pairings) addSymbol(tiles []int) {
	if len(tiles) == 4 {
		// One pair settles the other, which leaves three ways in all.
		a, b, c, d := tiles[0], tiles[1], tiles[2], tiles[3]
		p.add(a, b, c, d)
		p.add(a, c, b, d)
		p.add(a, d, b, c)
		p.chooseOne(p.links[a])
		return
	}
	for i, a := range tiles {
		for _, b := range tiles[i+1:] {
			p.add(a, b)
		}
		if len(tiles) > 2 {
			p.chooseOne(p.links[a])
		}
	}
}

// add makes a pairing of the first and second tile, the third and fourth.
func (p *pairings) add(tiles ...int) {
	pairing := sat.Variable(len(p.tiles))
	p.tiles = append(p.tiles, tiles)
	for i, tile := range tiles {
		l := link{partner: tiles[i^1], pairing: pairing}
		for _, e := range p.state.graph.edges[tile] {
			if e.tile == l.partner && !p.state.rules.classic() {
				l.weight = e.weight
			}
		}
		p.links[tile] = append(p.links[tile], l)
	}
}

func (p *pairings) chooseOne(links []link) {
	some := make(sat.Clause, len(links))
	for i, l := range links {
		some[i] = l.pairing.True()
		for _, other := range links[:i] {
			p.clauses = append(p.clauses, sat.Clause{l.pairing.False(), other.pairing.False()})
		}
	}
	p.clauses = append(p.clauses, some)
}
