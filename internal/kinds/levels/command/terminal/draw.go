package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A tile is a box of 6 by 3 characters that shares its edges with its
// neighbours, which lets the Turtle fit 80 columns.
const (
	tileColumns = 5
	mostColumns = 300
	mostRows    = 150
)

// An ink is the parameters of an ANSI "select graphic rendition" sequence.
type ink string

const (
	plain  ink = "0"
	free   ink = "0;1"
	hinted ink = "0;1;7"
)

// layerInks colours the edges of tiles by height.
var layerInks = []ink{"0;2", "0;32", "0;33", "0;36", "0;35", "0;31"}

type cell struct {
	mark rune
	ink  ink
}

type picture [][]cell

func (s picture) write(column, row int, text string, ink ink) {
	for i, mark := range []rune(text) {
		s[row][column+i] = cell{mark, ink}
	}
}

// draw shows the board from above. It keeps the size of the full board, so that
// tiles stay where they were.
func (s *session) draw(board mahjong.Board, remaining []int) []string {
	low, high := board[0].Position, board[0].Position
	for _, t := range board {
		low = mahjong.Position{X: min(low.X, t.X), Y: min(low.Y, t.Y), Z: min(low.Z, t.Z)}
		high = mahjong.Position{X: max(high.X, t.X), Y: max(high.Y, t.Y)}
	}
	corner := func(p mahjong.Position) (column, row int) { return (p.X - low.X) * tileColumns / 2, p.Y - low.Y }
	lastColumn, lastRow := corner(high)
	if lastColumn > mostColumns || lastRow > mostRows {
		return []string{"(The board is too large to draw.)"}
	}
	page := make(picture, lastRow+3)
	for row := range page {
		page[row] = slices.Repeat([]cell{{' ', plain}}, lastColumn+tileColumns+1)
	}

	// Each layer hides those below. Within one, lower rows come first, so that a
	// tile keeps the edge that has its layer on it.
	slices.SortStableFunc(remaining, func(a, b int) int {
		return cmp.Or(cmp.Compare(board[a].Z, board[b].Z), cmp.Compare(board[b].Y, board[a].Y))
	})
	freeTiles := s.game.Free()
	for _, tile := range remaining {
		column, row := corner(board[tile].Position)
		layer := board[tile].Z - low.Z
		edges := layerInks[layer%len(layerInks)]
		page.write(column, row, "+----+", edges)
		page.write(column, row+1, "|    |", edges)
		page.write(column, row+2, "+----+", edges)
		if layer > 0 {
			page.write(column+1, row+2, fmt.Sprint(layer), edges)
		}
		switch {
		case slices.Contains(s.hinted, tile):
			page.write(column+1, row+1, s.label(board, tile), hinted)
		case slices.Contains(freeTiles, tile):
			page.write(column+1, row+1, s.label(board, tile), free)
		default:
			page.write(column+1, row+1, string(s.faces[board[tile].Symbol]), edges)
		}
	}
	return page.lines(s.colour)
}

func (s picture) lines(colour bool) []string {
	lines := make([]string, len(s))
	for i, row := range s {
		var line strings.Builder
		current := plain
		for _, c := range append(row, cell{' ', plain}) {
			if colour && c.ink != current {
				fmt.Fprintf(&line, "\x1b[%sm", c.ink)
				current = c.ink
			}
			line.WriteRune(c.mark)
		}
		lines[i] = strings.TrimRight(line.String(), " ")
	}
	return lines
}
