package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/web/i18n"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

// A boardView is a position, ready to draw.
type boardView struct {
	// Width and Height are 0 if the board cannot be drawn.
	Width, Height float64
	CanShowFaces  bool
	// Tiles are those on the board in the order of painting, and Free those to pick, by symbol.
	Tiles, Free []tileView
	// Tray has nil for each empty slot.
	Tray []*tileView
	Left int
	// Picked names the tile that was just picked, Held those in the tray, and Marked those to pick next.
	Picked, Held, Marked string
}

type tileView struct {
	report.PlacedTile
	Symbol mahjong.Symbol
	Name   string
	// Layer counts from 1.
	Layer int
	// IsHidden says that another tile lies squarely on it.
	IsFree, IsHidden bool
	// IsMarked says that a hint or the solution points it out, and IsNext that it comes first.
	IsMarked, IsNext bool
	// Turn counts from 1 in a hint or the solution, and is otherwise 0.
	Turn int
}

// PixelWidth is the width at which tiles are as large as they get.
func (b boardView) PixelWidth() int { return int(1.7 * b.Width) }

func newBoardView(v levelView, l *i18n.Language) boardView {
	level := v.Level.Stored
	if v.Level.Playable {
		level.Board = v.Position.Board()
	}
	tiles := tileViews(v, level.Board, tileNamer(l, v.Level.SymbolNames))
	layout, err := report.LayOut(level)
	// A shuffle can move tiles too far to draw, and the list of free tiles still works then.
	b := boardView{Width: layout.Width, Height: layout.Height, CanShowFaces: err == nil || v.Level.Playable}
	for _, placed := range layout.Tiles {
		if tile := tiles[placed.Index]; tile != nil {
			tile.PlacedTile = placed
			b.Tiles = append(b.Tiles, *tile)
		}
	}
	for _, tile := range tiles {
		if tile != nil {
			if b.Left++; tile.IsFree {
				b.Free = append(b.Free, *tile)
			}
		}
	}
	slices.SortStableFunc(b.Free, func(a, b tileView) int { return cmp.Compare(a.Symbol, b.Symbol) })
	b.addNames(v, level.Board, l)
	return b
}

// tileViews returns the tiles by index, with nil for those that are gone.
func tileViews(v levelView, board mahjong.Board, name func(mahjong.Symbol) string) []*tileView {
	tiles, taken, lowest := make([]*tileView, len(board)), map[mahjong.Position]bool{}, mahjong.MaxCoordinate
	for i, tile := range board {
		state := play.Blocked
		if v.Level.Playable {
			state = v.Position.Tiles[i].State
		}
		if lowest = min(lowest, tile.Z); state != play.Gone {
			taken[tile.Position] = true
			tiles[i] = &tileView{PlacedTile: report.PlacedTile{Index: i}, Symbol: tile.Symbol, Name: name(tile.Symbol), IsFree: state == play.Free}
		}
	}
	for i, tile := range board {
		if view := tiles[i]; view != nil {
			view.Layer, view.IsHidden = tile.Z-lowest+1, taken[mahjong.Position{X: tile.X, Y: tile.Y, Z: tile.Z + 1}]
		}
	}
	for turn, index := range v.Ahead {
		tile, isNext := tiles[index], turn == 0 && len(v.Hinted) == 0
		tile.Turn, tile.IsMarked, tile.IsNext = len(board)-len(v.Ahead)+turn+1, isNext, isNext
	}
	for turn, index := range v.Hinted {
		if index >= 0 && int(index) < len(tiles) && tiles[index] != nil {
			if tiles[index].IsMarked, tiles[index].IsNext = true, turn == 0; !v.Follows {
				tiles[index].Turn = turn + 1
			}
		}
	}
	return tiles
}

func (b *boardView) addNames(v levelView, board mahjong.Board, l *i18n.Language) {
	name := tileNamer(l, v.Level.SymbolNames)
	b.Tray = make([]*tileView, v.Level.Rules.Tray)
	var held []string
	for i, symbol := range v.Position.Tray {
		b.Tray[i], held = &tileView{Symbol: symbol, Name: name(symbol)}, append(held, name(symbol))
	}
	b.Held = strings.Join(held, ", ")
	if tile, picks := v.Action.Tile(); picks && v.Position.Refused == "" {
		b.Picked = name(board[tile].Symbol)
	}
	if hint := v.Position.Hint; hint != nil {
		b.Marked = name(board[hint.Tiles[0]].Symbol)
	} else if len(v.Ahead) > 0 {
		b.Marked = name(board[v.Ahead[0]].Symbol)
	}
}
