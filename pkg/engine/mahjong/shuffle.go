package mahjong

import (
	"math/rand/v2"
	"slices"
)

// Shuffle deals the symbols on the board again, solution first, so that the game
// can then be won. It keeps the tray and the tiles' positions, except where no
// deal could win with them:
//
//   - If a tray of triples has one slot left and no two tiles alike, its newest
//     tile trades symbols with a tile on the board that matches its oldest.
//   - Under the classic rule, a set that is half picked goes back first, and tiles
//     that could never be free together, such as a last stack, are laid out below
//     the board.
//
// The only error is [ErrGameOver]: a full tray needs an [Game.Undo] first. A
// classic game with no free set can be shuffled.
func (g *Game) Shuffle(random *rand.Rand) error {
	classic := g.state.classic
	if status := g.Status(); status == Won || status == Lost && !classic {
		return ErrGameOver
	}
	before := snapshot{board: g.board, state: g.state}
	g.board, g.state = g.Board(), g.state.clone()

	var picks Solution
	if classic {
		picks = g.arrangeClassic(random)
	} else {
		g.rescueTray()
		picks = randomPicks(g.state.clone(), 0, random)
	}
	lacking, sets := g.remainingSets()
	for turn, symbol := range lacking {
		g.board[picks[turn]].Symbol = symbol
	}
	dealSets(g.board, picks[len(lacking):], sets, random)
	g.state.setSymbols(g.board)

	before.picks = len(g.state.picks)
	g.shuffles = append(g.shuffles, before)
	return nil
}

// remainingSets splits the symbols on the board into the tiles that the tray
// lacks, in an order that never overfills it, and whole sets.
func (g *Game) remainingSets() (lacking, sets []Symbol) {
	t, tray := g.state, g.trayTiles()
	slices.SortStableFunc(tray, func(a, b int) int { return t.lacks(a) - t.lacks(b) })
	for _, tile := range tray {
		if symbol := g.board[tile].Symbol; !slices.Contains(lacking, symbol) {
			lacking = append(lacking, slices.Repeat([]Symbol{symbol}, t.lacks(tile))...)
		}
	}
	counted := slices.Clone(t.heldOf)
	for tile, symbol := range t.symbols {
		if t.onBoard(tile) {
			if counted[symbol]%t.rules.Match == 0 {
				sets = append(sets, g.board[tile].Symbol)
			}
			counted[symbol]++
		}
	}
	return lacking, sets
}

// rescueTray makes sure that some set in the tray has room to be completed.
func (g *Game) rescueTray() {
	t, tray := g.state, g.trayTiles()
	if len(tray) == 0 || slices.ContainsFunc(tray, func(tile int) bool { return t.inTray+t.lacks(tile) <= t.rules.Tray }) {
		return
	}
	oldest, newest := &g.board[tray[0]], &g.board[tray[len(tray)-1]]
	for tile := range g.board {
		if other := &g.board[tile]; t.onBoard(tile) && other.Symbol == oldest.Symbol {
			other.Symbol, newest.Symbol = newest.Symbol, other.Symbol
			break
		}
	}
	t.setSymbols(g.board)
}

// arrangeClassic returns a classic order for the tiles on the board, and moves
// those for which it finds none.
func (g *Game) arrangeClassic(random *rand.Rand) Solution {
	for g.state.inTray > 0 {
		g.state.putBack()
	}
	picks := classicPicks(g.state, random)
	if len(picks) == g.state.left {
		return picks
	}

	const perRow, spacing = 8, 4 // A gap between tiles leaves them all free.
	corner := g.board[0].Position
	for _, tile := range g.board {
		corner = Position{min(corner.X, tile.X), max(corner.Y, tile.Y), min(corner.Z, tile.Z)}
	}
	moved := 0
	for tile := range g.board {
		if g.state.onBoard(tile) && !slices.Contains(picks, tile) {
			g.board[tile].Position = Position{corner.X + moved%perRow*spacing, corner.Y + 2 + moved/perRow*2, corner.Z}
			picks = append(picks, tile)
			moved++
		}
	}
	rules, earlier := g.state.rules, g.state.picks
	g.state = newPlayState(rules, newBlockGraph(g.board.positions(), rules.Free), g.board)
	for _, tile := range earlier {
		g.state.take(tile)
	}
	return picks
}
