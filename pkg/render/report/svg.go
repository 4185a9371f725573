package report

import (
	"fmt"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

// BoardSVG returns a level's board as the player sees it, in an SVG file that
// stands alone. Tiles that are free under the level's rules are lighter than the
// rest, and those that make the board invalid are red.
//
// Symbols 0 to 47 each have a picture of their own. Any other has the picture of
// its remainder by 48, with its number on a badge.
func BoardSVG(level mahjong.Level) ([]byte, error) {
	if !drawable(level.Board) {
		return nil, fmt.Errorf("level %d cannot be drawn: a board has 1 to %d tiles, with coordinates within %d of 0",
			level.Number, mahjong.MaxTiles, mahjong.MaxCoordinate)
	}
	const border, smallest, largest = 24 * pt, 50 * mm, 1500 * mm
	s := stackOf(level)
	side := func(board render.Length) render.Length { return min(max(board+2*border, smallest), largest) }
	paper := render.Paper{Width: side(s.width), Height: side(s.height)}
	return drawSVG(fmt.Sprintf("Level %d", level.Number), paper, func(c *render.Canvas, tiles *tileSet) {
		c.Fill(paper.Rect(), felt)
		tiles.drawStack(c, paper.Rect().Inset(border), s, tileWidth)
	})
}

// FaceSVG returns one free tile as [BoardSVG] draws it, on a transparent ground.
// The file is 45 units wide to 53 high, of which the last 5 each way are the
// tile's thickness.
func FaceSVG(symbol mahjong.Symbol) ([]byte, error) {
	const scale = 4
	paper := render.Paper{Width: scale * (tileWidth + tileThickness), Height: scale * (tileHeight + tileThickness)}
	return drawSVG(fmt.Sprintf("Symbol %d", symbol), paper, func(c *render.Canvas, tiles *tileSet) {
		c.Within(render.Transform{Scale: scale}, func() { tiles.drawTile(c, stackedTile{symbol: symbol, look: tileLook{state: free}}) })
	})
}

func drawSVG(title string, paper render.Paper, draw func(*render.Canvas, *tileSet)) ([]byte, error) {
	document, err := render.NewSVGDocument(render.Setup{Title: title, Paper: paper})
	if err != nil {
		return nil, err
	}
	document.Page(func(c *render.Canvas) { draw(c, newTileSet(document)) })
	return document.SVG(1)
}
