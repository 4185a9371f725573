package mahjong

import (
	"iter"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong/internal/sat"
)

// maxGroupings keeps a step of a [setSearch] quick. A board with more has so
// many tiles to a symbol that searching picks does better.
const maxGroupings = 2000

// groupings lists the ways in which the remaining tiles could leave together.
type groupings struct {
	state *playState
	links [][]link // by tile
	// tiles lists the tiles of each grouping.
	tiles [][]int
	// clauses give each tile exactly one set.
	clauses []sat.Clause
}

// listGroupings reports false if there are too many.
func listGroupings(t *playState) (*groupings, bool) {
	count := 0
	for _, left := range t.leftOf {
		sets := left * (left - 1) / 2
		if t.rules.Match == 3 {
			sets = sets * (left - 2) / 3
		}
		count += sets
	}
	if count > maxGroupings {
		return nil, false
	}
	tilesOf := make([][]int, len(t.leftOf))
	for tile, symbol := range t.symbols {
		if t.onBoard(tile) {
			tilesOf[symbol] = append(tilesOf[symbol], tile)
		}
	}
	p := &groupings{state: t, links: make([][]link, len(t.symbols))}
	for _, tiles := range tilesOf {
		p.addSymbol(tiles)
	}
	return p, true
}

func (p *groupings) addSymbol(tiles []int) {
	match := p.state.rules.Match
	if len(tiles) == 2*match {
		// One set settles the other, which leaves 3 ways for pairs and 10 for triples.
		for set := range setsWithFirst(tiles, match) {
			p.add(set, without(tiles, set...))
		}
		p.chooseOne(p.links[tiles[0]])
		return
	}
	for i, tile := range tiles {
		for set := range setsWithFirst(tiles[i:], match) {
			p.add(set)
		}
		if len(tiles) > match {
			p.chooseOne(p.links[tile])
		}
	}
}

// setsWithFirst yields every set of these tiles that has the first of them.
func setsWithFirst(tiles []int, match int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for i := 1; i < len(tiles); i++ {
			if match == 2 && !yield([]int{tiles[0], tiles[i]}) {
				return
			}
			for j := i + 1; match == 3 && j < len(tiles); j++ {
				if !yield([]int{tiles[0], tiles[i], tiles[j]}) {
					return
				}
			}
		}
	}
}

func without(tiles []int, unwanted ...int) []int {
	return slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool { return slices.Contains(unwanted, tile) })
}

// add makes one grouping of the given sets.
func (p *groupings) add(sets ...[]int) {
	grouping := sat.Variable(len(p.tiles))
	p.tiles = append(p.tiles, slices.Concat(sets...))
	for _, set := range sets {
		for _, tile := range set {
			others := without(set, tile)
			a, b := others[0], others[len(others)-1]
			p.links[tile] = append(p.links[tile], link{grouping, [2]partner{
				{tile: int32(a), byFirst: p.weight(tile, a), byOther: p.weight(b, a)},
				{tile: int32(b), byFirst: p.weight(tile, b), byOther: p.weight(a, b)},
			}})
		}
	}
}

// weight returns how much picking one tile of a set does to free another.
func (p *groupings) weight(from, to int) blockers {
	for _, e := range p.state.graph.edges[from] {
		if e.tile == to && !p.state.classic {
			return e.weight
		}
	}
	return 0
}

func (p *groupings) chooseOne(links []link) {
	some := make(sat.Clause, len(links))
	for i, l := range links {
		some[i] = l.grouping.True()
		for _, other := range links[:i] {
			p.clauses = append(p.clauses, sat.Clause{l.grouping.False(), other.grouping.False()})
		}
	}
	p.clauses = append(p.clauses, some)
}
