package mahjong

import (
	"context"
	"slices"
)

// A Hint is a move to show the player.
type Hint struct {
	// Tiles is a set, or what the tray lacks of one, in the order to pick it.
	// Where no such move is known to keep the game winnable and another is, it
	// is the one tile to pick next.
	Tiles []int
	// Winnable says that a win has been found from after the move.
	Winnable bool
}

// The steps that a hint may spend on the position, and on each move from it.
const (
	hintSteps     = 200_000
	hintMoveSteps = 10_000
)

// maxHintMoves bounds a hint's work on a board with hundreds of free sets.
const maxHintMoves = 64

// Hint suggests a move, and prefers one after which the game can still be won.
// It reports false if the game is over, or if there is neither a match to show
// nor a known way to win. It changes nothing.
func (g *Game) Hint() (Hint, bool) {
	if g.Status() != Playing {
		return Hint{}, false
	}
	matches := g.matches()
	verdict, solution := searchAhead(g.state.clone(), hintSteps)
	if verdict != Unsolvable {
		for _, match := range matches {
			if len(solution) >= len(match) && slices.Equal(solution[:len(match)], match) || g.winnableAfter(match) {
				return Hint{Tiles: match, Winnable: true}, true
			}
		}
	}
	switch {
	case verdict == Solved:
		return Hint{Tiles: []int{solution[0]}, Winnable: true}, true
	case len(matches) > 0:
		return Hint{Tiles: matches[0]}, true
	default:
		return Hint{}, false
	}
}

// matches lists the moves that end in a match, the most obvious first: the
// shortest, and those whose tiles are all free already.
func (g *Game) matches() [][]int {
	t, free := g.state.clone(), g.Free()
	var allFree, uncovered [][]int
	var extend func(move, candidates []int, buried bool)
	extend = func(move, candidates []int, buried bool) {
		for i, tile := range candidates {
			if len(move) > 0 && t.symbols[tile] != t.symbols[move[0]] || !t.allows(tile) || t.inTray+t.lacks(tile) > t.rules.Tray {
				continue
			}
			longer, buried := append(slices.Clone(move), tile), buried || !slices.Contains(free, tile)
			switch {
			case t.lacks(tile) > 1 && len(allFree) < maxHintMoves:
				extend(longer, slices.Concat(candidates[i+1:], t.take(tile)), buried)
				t.putBack()
			case t.lacks(tile) > 1:
			case buried:
				uncovered = append(uncovered, longer)
			default:
				allFree = append(allFree, longer)
			}
		}
	}
	shortestFirst := slices.Clone(free)
	slices.SortStableFunc(shortestFirst, func(a, b int) int { return t.lacks(a) - t.lacks(b) })
	extend(nil, shortestFirst, false)
	matches := slices.Concat(allFree, uncovered)
	return matches[:min(len(matches), maxHintMoves)]
}

func (g *Game) winnableAfter(tiles []int) bool {
	t := g.state.clone()
	for _, tile := range tiles {
		t.take(tile)
	}
	verdict, _ := searchAhead(t, hintMoveSteps)
	return verdict == Solved
}

func searchAhead(t *playState, steps int) (Verdict, Solution) {
	return solve(context.Background(), t, t.rules.Tray, steps)
}
