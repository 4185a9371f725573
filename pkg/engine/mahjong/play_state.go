package mahjong

import "slices"

// A playState is a board in play. It is the one implementation of the rules that
// games, deals, players and searches share; package replay has the other.
type playState struct {
	graph *blockGraph
	// symbols gives each tile its symbol, renumbered from 0 without gaps.
	symbols  []int
	blockers []blockers
	// free lists the free tiles in no order, and freeIndex finds a tile in it.
	free      []int
	freeIndex []int
	// freeOf and leftOf count each symbol's free and remaining tiles.
	freeOf []int
	leftOf []int
	// left counts the tiles on the board, and inTray those in the tray.
	left   int
	inTray int
}

// newPlayState needs a valid board and the graph of its positions.
func newPlayState(g *blockGraph, board Board) *playState {
	t := &playState{graph: g, blockers: slices.Clone(g.blockers), freeIndex: make([]int, len(board)), left: len(board)}
	t.free = make([]int, 0, len(board))
	for tile, b := range t.blockers {
		if b.free() {
			t.freeIndex[tile] = len(t.free)
			t.free = append(t.free, tile)
		}
	}
	t.setSymbols(board)
	return t
}

// validPlayState is newPlayState for a board that has not been validated yet.
func validPlayState(board Board) (*playState, error) {
	if err := board.Validate(); err != nil {
		return nil, err
	}
	return newPlayState(newBlockGraph(board.positions()), board), nil
}

// setSymbols gives the tiles the symbols that they have on board.
func (t *playState) setSymbols(board Board) {
	distinct := make([]Symbol, 0, Symbols)
	t.symbols = make([]int, len(board))
	for i, tile := range board {
		symbol := slices.Index(distinct, tile.Symbol)
		if symbol < 0 {
			symbol = len(distinct)
			distinct = append(distinct, tile.Symbol)
		}
		t.symbols[i] = symbol
	}
	t.freeOf, t.leftOf = make([]int, len(distinct)), make([]int, len(distinct))
	for tile, symbol := range t.symbols {
		if t.onBoard(tile) {
			t.leftOf[symbol]++
		}
		if t.blockers[tile].free() {
			t.freeOf[symbol]++
		}
	}
}

func (t *playState) clone() *playState {
	c := new(playState)
	c.copyFrom(t)
	return c
}

// copyFrom makes t the same as from, in the memory that t already has.
func (t *playState) copyFrom(from *playState) {
	t.graph, t.symbols, t.left, t.inTray = from.graph, from.symbols, from.left, from.inTray
	t.blockers = append(t.blockers[:0], from.blockers...)
	t.free = append(t.free[:0], from.free...)
	t.freeIndex = append(t.freeIndex[:0], from.freeIndex...)
	t.freeOf = append(t.freeOf[:0], from.freeOf...)
	t.leftOf = append(t.leftOf[:0], from.leftOf...)
}

func (t *playState) onBoard(tile int) bool { return t.blockers[tile]&picked == 0 }

// matchesTray needs no list of the tray: a symbol starts on an even number of
// tiles, so one of them is in the tray exactly when an odd number is left.
func (t *playState) matchesTray(tile int) bool { return t.leftOf[t.symbols[tile]]&1 != 0 }

func (t *playState) hasFreeMatch(tile int) bool { return t.freeOf[t.symbols[tile]] > 1 }

// frees reports whether removing an edge would free the tile that it blocks.
func (t *playState) frees(e edge) bool {
	return !t.blockers[e.tile].free() && (t.blockers[e.tile] - e.weight).free()
}

// take picks a free tile, and returns the tiles that this frees. The result is
// valid until the state next changes.
func (t *playState) take(tile int) []int {
	symbol := t.symbols[tile]
	t.inTray += 1 - 2*(t.leftOf[symbol]&1)
	t.leftOf[symbol]--
	t.left--
	t.blockers[tile] |= picked
	t.removeFree(tile)
	before := len(t.free)
	for _, e := range t.graph.edges[tile] {
		if t.frees(e) {
			t.addFree(e.tile)
		}
		t.blockers[e.tile] -= e.weight
	}
	return t.free[before:]
}

// putBack undoes the last take.
func (t *playState) putBack(tile int) {
	for _, e := range t.graph.edges[tile] {
		t.blockers[e.tile] += e.weight
		if t.frees(e) {
			t.removeFree(e.tile)
		}
	}
	t.addFree(tile)
	t.blockers[tile] &^= picked
	t.left++
	symbol := t.symbols[tile]
	t.inTray += 1 - 2*(t.leftOf[symbol]&1)
	t.leftOf[symbol]++
}

func (t *playState) addFree(tile int) {
	t.freeIndex[tile] = len(t.free)
	t.free = append(t.free, tile)
	t.freeOf[t.symbols[tile]]++
}

func (t *playState) removeFree(tile int) {
	last := t.free[len(t.free)-1]
	t.free[t.freeIndex[tile]] = last
	t.freeIndex[last] = t.freeIndex[tile]
	t.free = t.free[:len(t.free)-1]
	t.freeOf[t.symbols[tile]]--
}
