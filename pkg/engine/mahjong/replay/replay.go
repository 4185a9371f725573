// Package replay checks solutions of mahjong boards.
//
// It is the second opinion on everything that package mahjong makes, so it
// takes that package's types and none of its code: each rule is written again
// here, the slow and obvious way.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// Check returns an error, naming the first wrong pick, unless solution clears
// board under rules, within the slots that they guarantee.
func Check(board mahjong.Board, solution mahjong.Solution, rules mahjong.Rules) error {
	g := game{match: cmp.Or(rules.Match, 2), sidesBlock: rules.Free != mahjong.ByCover}
	if rules.Rule == mahjong.ClassicRule {
		return g.classic(board, solution)
	}
	return g.tray(board, solution, cmp.Or(rules.Slots, g.match))
}

// Tray is [Check] for pairs under the tray rule, with at most slots slots,
// counting the arriving tile.
func Tray(board mahjong.Board, solution mahjong.Solution, slots int) error {
	return game{match: 2, sidesBlock: true}.tray(board, solution, slots)
}

// Classic is [Check] for pairs whose tiles are both free at once.
func Classic(board mahjong.Board, solution mahjong.Solution) error {
	return game{match: 2, sidesBlock: true}.classic(board, solution)
}

// A game is what both rules have in common.
type game struct {
	match      int
	sidesBlock bool
}

func (g game) tray(board mahjong.Board, solution mahjong.Solution, slots int) error {
	if err := checkShape(board, solution); err != nil {
		return err
	}
	gone := make([]bool, len(board))
	var tray []mahjong.Symbol
	for turn, tile := range solution {
		if err := g.checkFree(board, gone, tile); err != nil {
			return fmt.Errorf("pick %d: %w", turn+1, err)
		}
		if len(tray)+1 > slots {
			return fmt.Errorf("pick %d: tile %d needs slot %d, and only %d may be used", turn+1, tile, len(tray)+1, slots)
		}
		gone[tile] = true
		tray = append(tray, board[tile].Symbol)
		others := slices.DeleteFunc(slices.Clone(tray), func(s mahjong.Symbol) bool { return s == board[tile].Symbol })
		if len(tray)-len(others) == g.match {
			tray = others
		}
	}
	if len(tray) > 0 {
		return fmt.Errorf("symbol %d is left in the tray", tray[0])
	}
	return nil
}

func (g game) classic(board mahjong.Board, solution mahjong.Solution) error {
	// With no slot to spare, the picks must come in whole sets.
	if err := g.tray(board, solution, g.match); err != nil {
		return err
	}
	gone := make([]bool, len(board))
	for first := 0; first < len(solution); first += g.match {
		set := solution[first : first+g.match]
		for i, tile := range set {
			if err := g.checkFree(board, gone, tile); err != nil {
				return fmt.Errorf("pick %d: %w", first+i+1, err)
			}
		}
		for _, tile := range set {
			gone[tile] = true
		}
	}
	return nil
}

func checkShape(board mahjong.Board, solution mahjong.Solution) error {
	if len(board) == 0 {
		return errors.New("the board has no tiles")
	}
	for i, a := range board {
		for j, b := range board[:i] {
			if a.Z == b.Z && meet(a.X, b.X) && meet(a.Y, b.Y) {
				return fmt.Errorf("tiles %d and %d overlap", j, i)
			}
		}
	}
	if len(solution) != len(board) {
		return fmt.Errorf("the board has %d tiles and the solution picks %d", len(board), len(solution))
	}
	return nil
}

func (g game) checkFree(board mahjong.Board, gone []bool, tile int) error {
	if tile < 0 || tile >= len(board) {
		return fmt.Errorf("there is no tile %d; tiles count from 0 to %d", tile, len(board)-1)
	}
	if gone[tile] {
		return fmt.Errorf("tile %d was picked before", tile)
	}
	at := board[tile]
	left, right := -1, -1
	for i, other := range board {
		switch {
		case gone[i] || !meet(at.Y, other.Y):
		case other.Z > at.Z && meet(at.X, other.X):
			return fmt.Errorf("tile %d lies under tile %d", tile, i)
		case other.Z == at.Z && other.X+2 == at.X:
			left = i
		case other.Z == at.Z && other.X == at.X+2:
			right = i
		}
	}
	if g.sidesBlock && left >= 0 && right >= 0 {
		return fmt.Errorf("tile %d is shut in by tiles %d and %d", tile, left, right)
	}
	return nil
}

// meet reports whether the spans from a to a+2 and from b to b+2 overlap.
func meet(a, b int) bool { return a < b+2 && b < a+2 }
