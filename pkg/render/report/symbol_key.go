package report

import (
	"fmt"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

const (
	keyRowHeight = 6 * mm
	keyTileWidth = 4 * mm
	// mostKeyRows keeps a board and its key on one page.
	mostKeyRows = 24
)

// A keyEntry is a symbol's tile and its label, at a distance from the margin.
type keyEntry struct {
	symbol mahjong.Symbol
	label  string
	x      render.Length
}

// withSymbolKey returns a board's block, followed by a key to its named symbols.
func (d *boardDrawer) withSymbolKey(board block, level Level) []block {
	blocks := []block{board}
	if !drawable(level.Board) {
		return blocks
	}
	rows := keyRows(level.SymbolNames)
	for i, row := range rows[:min(len(rows), mostKeyRows+1)] {
		blocks[i].keepWithNext = true
		blocks = append(blocks, block{height: keyRowHeight, draw: func(c *render.Canvas, box render.Rect) {
			if i == mostKeyRows {
				drawText(c, box.X, box.Y+2*mm, box.W, fmt.Sprintf("The key leaves out the symbols from %d on.", row[0].symbol), noteStyle)
				return
			}
			d.drawKeyRow(c, box, row)
		}})
	}
	return blocks
}

func (d *boardDrawer) drawKeyRow(c *render.Canvas, box render.Rect, row []keyEntry) {
	for _, entry := range row {
		tile := stack{tiles: []stackedTile{{symbol: entry.symbol, look: tileLook{state: free}}}}
		tile.crop()
		// The block above ends in a margin, of which the key takes half.
		place := render.Rect{X: box.X + entry.x, Y: box.Y - 2*mm, W: keyTileWidth, H: box.H}
		d.tileSet.drawStack(c, place, tile, keyTileWidth)
		drawText(c, place.Right()+mm, place.Centre().Y+mm, box.Right()-place.Right()-mm, entry.label, noteStyle)
	}
}

func keyRows(names []string) (rows [][]keyEntry) {
	var x render.Length
	for number, name := range names {
		label := fmt.Sprintf("%d = %s", number, spelledOut(fmt.Sprintf("%.200s", name)))
		width := keyTileWidth + mm + render.Regular().Width(label, noteStyle.Size)
		if rows == nil || x+width > textWidth {
			rows, x = append(rows, nil), 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], keyEntry{mahjong.Symbol(number), label, x})
		x += width + 4*mm
	}
	return rows
}

// spelledOut gives the code of each character that the font lacks. As question marks,
// two names would look alike.
func spelledOut(name string) string {
	var text strings.Builder
	for _, r := range name {
		if letter := string(r); render.Regular().Printable(letter) == letter {
			text.WriteString(letter)
		} else {
			fmt.Fprintf(&text, "<%U>", r)
		}
	}
	return text.String()
}
