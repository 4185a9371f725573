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

// tileColours is the colours of one tile.
type tileColours struct{ face, side, ink render.Colour }

var (
	freeColours    = tileColours{render.White, render.CMYK(0, 18, 50, 22), render.Black}
	blockedColours = tileColours{render.Black.Tint(16), render.CMYK(0, 18, 50, 22), render.Black.Tint(80)}
	faultyColours  = tileColours{failRed, render.CMYK(5, 100, 90, 45), render.White}
)

type layer struct {
	z       int
	tiles   []mahjong.Tile
	colours []tileColours
	extent  extent
}

// layersOf returns the layers from the bottom up.
func layersOf(board mahjong.Board) []layer {
	board = board.Sorted()
	var layers []layer
	for i, colours := range coloursOf(board) {
		if i == 0 || board[i].Z != board[i-1].Z {
			layers = append(layers, layer{z: board[i].Z})
		}
		l := &layers[len(layers)-1]
		l.tiles, l.colours = append(l.tiles, board[i]), append(l.colours, colours)
	}
	for i := range layers {
		layers[i].extent = extentOf(layers[i].tiles)
	}
	return layers
}

func coloursOf(board mahjong.Board) []tileColours {
	colours := slices.Repeat([]tileColours{blockedColours}, len(board))
	if game, err := mahjong.NewGame(board); err == nil {
		for _, tile := range game.Free() {
			colours[tile] = freeColours
		}
		return colours
	}
	counts := make(map[mahjong.Symbol]int)
	for _, t := range board {
		counts[t.Symbol]++
	}
	for i, t := range board {
		if counts[t.Symbol]%2 != 0 {
			colours[i] = faultyColours
		}
		for j, other := range board[:i] {
			if t.Z == other.Z && max(t.X-other.X, other.X-t.X, t.Y-other.Y, other.Y-t.Y) < 2 {
				colours[i], colours[j] = faultyColours, faultyColours
			}
		}
	}
	return colours
}

// tileCorner returns a tile's top left corner, given that of an extent.
func (l layer) tileCorner(tile int, from extent, corner render.Point, half render.Length) render.Point {
	return corner.Add(extent{columns: l.tiles[tile].X - from.x, rows: l.tiles[tile].Y - from.y}.size(half))
}
