package report

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

// Drawings are scaled by the width of half a tile.
const (
	largestHalfTile  = 7 * mm / 2
	smallestHalfTile = mm / 2
	// tileHeightPercent is a tile's height in percent of its width.
	tileHeightPercent = 120
)

// An extent is the area that tiles cover, in half tiles.
type extent struct{ x, y, columns, rows int }

func extentOf(tiles []mahjong.Tile) extent {
	left, top, right, bottom := tiles[0].X, tiles[0].Y, tiles[0].X, tiles[0].Y
	for _, t := range tiles {
		left, top, right, bottom = min(left, t.X), min(top, t.Y), max(right, t.X), max(bottom, t.Y)
	}
	return extent{left, top, right - left + 2, bottom - top + 2}
}

func (e extent) size(half render.Length) (width, height render.Length) {
	return half * render.Length(e.columns), half * render.Length(e.rows) * tileHeightPercent / 100
}

// A tileState decides a tile's colours.
type tileState uint8

const (
	blocked tileState = iota
	free
	// faulty is a tile that overlaps another, or whose symbol is left over.
	faulty
)

type layer struct {
	z      int
	tiles  []mahjong.Tile
	states []tileState
	extent extent
}

// layersOf returns the layers from the bottom up.
func layersOf(level mahjong.Level) []layer {
	board := level.Board.Sorted()
	var layers []layer
	for i, state := range statesOf(board, level.Rules) {
		if i == 0 || board[i].Z != board[i-1].Z {
			layers = append(layers, layer{z: board[i].Z})
		}
		l := &layers[len(layers)-1]
		l.tiles, l.states = append(l.tiles, board[i]), append(l.states, state)
	}
	for i := range layers {
		layers[i].extent = extentOf(layers[i].tiles)
	}
	return layers
}

func statesOf(board mahjong.Board, rules mahjong.Rules) []tileState {
	states := make([]tileState, len(board))
	if game, err := rules.NewGame(board); err == nil {
		for _, tile := range game.Free() {
			states[tile] = free
		}
		return states
	}
	counts := make(map[mahjong.Symbol]int)
	for _, t := range board {
		counts[t.Symbol]++
	}
	for i, t := range board {
		if counts[t.Symbol]%max(rules.Match, 2) != 0 {
			states[i] = faulty
		}
		for j, other := range board[:i] {
			if t.Z == other.Z && max(t.X-other.X, other.X-t.X, t.Y-other.Y, other.Y-t.Y) < 2 {
				states[i], states[j] = faulty, faulty
			}
		}
	}
	return states
}

// tileCorner returns a tile's top left corner, given that of an extent.
func (l layer) tileCorner(tile int, from extent, corner render.Point, half render.Length) render.Point {
	return corner.Add(extent{columns: l.tiles[tile].X - from.x, rows: l.tiles[tile].Y - from.y}.size(half))
}

func drawable(board mahjong.Board) bool {
	return len(board) > 0 && len(board) <= mahjong.MaxTiles && !slices.ContainsFunc(board, func(t mahjong.Tile) bool {
		return min(t.X, t.Y, t.Z) < -mahjong.MaxCoordinate || max(t.X, t.Y, t.Z) > mahjong.MaxCoordinate
	})
}
