package mahjong

import "slices"

// A playState is a board in play. It is the one implementation of the rules that
// games, deals, players and searches share; package replay has the other.
type playState struct {
	// rules have their defaults filled in.
	rules Rules
	// classic saves a comparison of strings at every pick.
	classic bool
	graph   *blockGraph
	// symbols gives each tile its symbol, renumbered from 0 without gaps.
	symbols  []int
	blockers []blockers
	// free lists the free tiles in no order, and freeIndex finds a tile in it.
	free      []int
	freeIndex []int
	// freeOf, leftOf and heldOf count each symbol's tiles that are free, on the
	// board and in the tray.
	freeOf []int
	leftOf []int
	heldOf []int
	// picks lists the tiles that have been taken, in order.
	picks []int
	// left counts the tiles on the board, and inTray those in the tray.
	left   int
	inTray int
}

// newPlayState needs a valid board and the graph of its positions.
func newPlayState(rules Rules, g *blockGraph, board Board) *playState {
	t := &playState{rules: rules.WithDefaults(), classic: rules.classic(), graph: g, blockers: slices.Clone(g.blockers), freeIndex: make([]int, len(board)), left: len(board)}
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
func validPlayState(rules Rules, board Board) (*playState, error) {
	if err := rules.ValidateBoard(board); err != nil {
		return nil, err
	}
	return newPlayState(rules, newBlockGraph(board.positions(), rules.Free), board), nil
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
	// A symbol starts on whole sets, so the tray holds what its tiles now lack.
	t.heldOf = make([]int, len(distinct))
	for symbol, left := range t.leftOf {
		t.heldOf[symbol] = (t.rules.Match - left%t.rules.Match) % t.rules.Match
	}
}

func (t *playState) clone() *playState {
	c := new(playState)
	c.copyFrom(t)
	return c
}

// copyFrom makes t the same as from, in the memory that t already has.
func (t *playState) copyFrom(from *playState) {
	t.rules, t.classic = from.rules, from.classic
	t.graph, t.symbols, t.left, t.inTray = from.graph, from.symbols, from.left, from.inTray
	t.blockers = append(t.blockers[:0], from.blockers...)
	t.free = append(t.free[:0], from.free...)
	t.freeIndex = append(t.freeIndex[:0], from.freeIndex...)
	t.freeOf = append(t.freeOf[:0], from.freeOf...)
	t.leftOf = append(t.leftOf[:0], from.leftOf...)
	t.heldOf = append(t.heldOf[:0], from.heldOf...)
	t.picks = append(t.picks[:0], from.picks...)
}

func (t *playState) onBoard(tile int) bool { return t.blockers[tile]&picked == 0 }

// held returns how many tiles with this tile's symbol are in the tray.
func (t *playState) held(tile int) int { return t.heldOf[t.symbols[tile]] }

// lacks returns how many picks of this tile's symbol would make a set.
func (t *playState) lacks(tile int) int { return t.rules.Match - t.held(tile) }

// completable reports whether the tray and the free tiles hold a set of this
// tile's symbol.
func (t *playState) completable(tile int) bool { return t.freeOf[t.symbols[tile]] >= t.lacks(tile) }

// freeAtOnce reports whether a free tile was free before the tray's tiles were
// picked too. It is for the classic rule, where those are the last picks.
func (t *playState) freeAtOnce(tile int) bool {
	before := t.blockers[tile]
	for _, pick := range t.picks[len(t.picks)-t.inTray:] {
		for _, e := range t.graph.edges[pick] {
			if e.tile == tile {
				before += e.weight
			}
		}
	}
	return before.free()
}

// allows reports whether the rules let a free tile be picked. The classic rule
// lets a set begin only if it can be finished, so a game is never stuck in one.
func (t *playState) allows(tile int) bool {
	switch {
	case !t.classic:
		return true
	case t.inTray == 0:
		return t.completable(tile)
	default:
		return t.held(tile) > 0 && t.freeAtOnce(tile)
	}
}

// lost reports whether the tray is full, or no classic set is free.
func (t *playState) lost() bool {
	if t.classic {
		return t.left > 0 && !slices.ContainsFunc(t.free, t.allows)
	}
	return t.inTray == t.rules.Tray
}

// frees reports whether removing an edge would free the tile that it blocks.
func (t *playState) frees(e edge) bool { return t.blockers[e.tile].freedBy(e.weight) }

// take picks a free tile, and returns the tiles that this frees. The result is
// valid until the state next changes.
func (t *playState) take(tile int) []int {
	symbol := t.symbols[tile]
	t.hold(symbol, 1)
	t.picks = append(t.picks, tile)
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
func (t *playState) putBack() {
	tile := t.picks[len(t.picks)-1]
	t.picks = t.picks[:len(t.picks)-1]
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
	t.hold(symbol, t.rules.Match-1)
	t.leftOf[symbol]++
}

// hold adds tiles to the tray, from which a whole set leaves. So adding all but
// one tile of a set is the same as taking one out.
func (t *playState) hold(symbol, tiles int) {
	if t.heldOf[symbol]+tiles >= t.rules.Match {
		tiles -= t.rules.Match
	}
	t.heldOf[symbol] += tiles
	t.inTray += tiles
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
