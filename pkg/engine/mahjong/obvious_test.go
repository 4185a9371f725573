package mahjong_test

import (
	"math/rand/v2"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// This file is the rules once more, as slow and obvious as can be.

// A tileSet has a bit for each tile of a small board.
type tileSet uint64

func (s tileSet) has(tile int) bool     { return s>>tile&1 != 0 }
func (s tileSet) with(tile int) tileSet { return s | 1<<tile }

func distance(a, b int) int { return max(a-b, b-a) }

// everyGame lists each combination of rules, with trays from the smallest up.
func everyGame() (games []mahjong.Rules) {
	for _, match := range []int{2, 3} {
		for _, free := range []mahjong.Blocking{mahjong.BySides, mahjong.ByCover} {
			games = append(games, mahjong.Rules{Match: match, Free: free, Rule: mahjong.ClassicRule}.WithDefaults())
			for slots := match; slots <= 2*match; slots++ {
				games = append(games, mahjong.Rules{Match: match, Free: free, Slots: slots, Tray: max(slots, 2*slots-match)}.WithDefaults())
			}
		}
	}
	return games
}

// A position is all there is to know of a game. Its rules have their defaults.
type position struct {
	rules mahjong.Rules
	board mahjong.Board
	gone  tileSet
	// tray has tiles, the oldest first.
	tray []int
}

func (p position) classic() bool { return p.rules.Rule == mahjong.ClassicRule }
func (p position) cleared() bool { return p.gone == 1<<len(p.board)-1 }

func (p position) covered(tile int) bool {
	at := p.board[tile]
	for i, other := range p.board {
		if !p.gone.has(i) && other.Z > at.Z && distance(at.X, other.X) < 2 && distance(at.Y, other.Y) < 2 {
			return true
		}
	}
	return false
}

func (p position) hasNeighbour(tile, side int) bool {
	at := p.board[tile]
	for i, other := range p.board {
		if !p.gone.has(i) && other.Z == at.Z && other.X == at.X+2*side && distance(at.Y, other.Y) < 2 {
			return true
		}
	}
	return false
}

func (p position) free() (free []int) {
	// The picked tiles of a classic set block until it is whole.
	blocking := p
	if p.classic() {
		blocking = p.withTrayPutBack()
	}
	for tile := range p.board {
		if !p.gone.has(tile) && !blocking.covered(tile) &&
			(p.rules.Free == mahjong.ByCover || !blocking.hasNeighbour(tile, -1) || !blocking.hasNeighbour(tile, 1)) {
			free = append(free, tile)
		}
	}
	return free
}

func (p position) withTrayPutBack() position {
	for _, tile := range p.tray {
		p.gone &^= 1 << tile
	}
	p.tray = nil
	return p
}

// alike returns those of the tiles that have the symbol of another.
func (p position) alike(tiles []int, other int) []int {
	return where(tiles, func(tile int) bool { return p.board[tile].Symbol == p.board[other].Symbol })
}

func where(tiles []int, keep func(int) bool) []int {
	return slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool { return !keep(tile) })
}

// legal returns the tiles that may be picked.
func (p position) legal() []int {
	switch free := p.free(); {
	case len(p.tray) == p.rules.Tray:
		return nil
	case !p.classic():
		return free
	case len(p.tray) > 0:
		return p.alike(free, p.tray[0])
	default:
		return where(free, func(tile int) bool { return len(p.alike(free, tile)) >= p.rules.Match })
	}
}

func (p position) picking(tiles ...int) position {
	for _, tile := range tiles {
		p.gone, p.tray = p.gone.with(tile), append(slices.Clone(p.tray), tile)
		if set := p.alike(p.tray, tile); len(set) == p.rules.Match {
			p.tray = where(p.tray, func(held int) bool { return !slices.Contains(set, held) })
		}
	}
	return p
}

// guaranteed returns the position with a tray no larger than the guarantee.
func (p position) guaranteed() position {
	p.rules.Tray = p.rules.Slots
	return p
}

// winnable tries every order.
func (p position) winnable() bool {
	lost := map[[2]tileSet]bool{}
	var try func(position) bool
	try = func(p position) bool {
		key := [2]tileSet{p.gone}
		if p.classic() {
			key[1] = p.withTrayPutBack().gone
		}
		if p.cleared() || lost[key] {
			return p.cleared()
		}
		lost[key] = true
		return slices.ContainsFunc(p.legal(), func(tile int) bool { return try(p.picking(tile)) })
	}
	return try(p)
}

func (p position) wonBy(solution mahjong.Solution) bool {
	for _, tile := range solution {
		if !slices.Contains(p.legal(), tile) {
			return false
		}
		p = p.picking(tile)
	}
	return p.cleared() && len(p.tray) == 0
}

// choices follows the words that define the players.
func (p position) choices(player mahjong.Player) []int {
	legal, free := p.legal(), p.free()
	held := func(tile int) int { return len(p.alike(p.tray, tile)) }
	inSight := func(tile int) int { return held(tile) + len(p.alike(free, tile)) }

	choices := where(legal, func(tile int) bool { return inSight(tile) >= p.rules.Match })
	if len(choices) == 0 && player == mahjong.Careful {
		choices = where(legal, func(tile int) bool {
			return slices.ContainsFunc(p.picking(tile).free(), func(next int) bool {
				return !slices.Contains(free, next) && !p.covered(next) && inSight(next) > 0
			})
		})
	}
	if len(choices) == 0 {
		choices = legal
	}
	return where(choices, func(tile int) bool {
		return !slices.ContainsFunc(choices, func(other int) bool { return held(other) > held(tile) })
	})
}

// randomPosition starts a game on a random board of up to the given tiles.
func randomPosition(random *rand.Rand, rules mahjong.Rules, tiles int) position {
	return position{rules: rules, board: randomBoard(random, 1+random.IntN(tiles/rules.Match), rules.Match)}
}

// randomBoard crowds sets of tiles into a small space, on and off the grid and
// floating too, so that many boards are lost. A symbol may have any number of sets.
func randomBoard(random *rand.Rand, sets, match int) mahjong.Board {
	width, height, symbols := 1+random.IntN(match*sets), 1+random.IntN(4), 1+random.IntN(sets)
	step, evenly := 1+random.IntN(2), random.IntN(2) == 0
	var board mahjong.Board
	var symbol mahjong.Symbol
	for len(board) < match*sets {
		p := mahjong.Position{X: random.IntN(width)/step*step - 3, Y: random.IntN(height) / step * step, Z: random.IntN(2)}
		for slices.ContainsFunc(board, func(t mahjong.Tile) bool {
			return t.Z == p.Z && distance(t.X, p.X) < 2 && distance(t.Y, p.Y) < 2
		}) {
			p.Z++
		}
		if len(board)%match == 0 {
			if symbol = mahjong.Symbol(len(board) / (2 * match)); !evenly {
				symbol = mahjong.Symbol(random.IntN(symbols))
			}
		}
		board = append(board, mahjong.Tile{Position: p, Symbol: symbol})
	}
	random.Shuffle(len(board), func(i, j int) { board[i].Symbol, board[j].Symbol = board[j].Symbol, board[i].Symbol })
	return board
}
