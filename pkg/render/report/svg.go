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
	if err := checkDrawable(level); err != nil {
		return nil, err
	}
	const border, smallest, largest = 24 * pt, 50 * mm, 1500 * mm
	s := stackOf(level)
	side := func(board render.Length) render.Length { return min(max(board+2*border, smallest), largest) }
	paper := render.Paper{Width: side(s.width), Height: side(s.height)}
	document, err := render.NewSVGDocument(render.Setup{Title: fmt.Sprintf("Level %d", level.Number), Paper: paper})
	if err != nil {
		return nil, err
	}
	document.Page(func(c *render.Canvas) {
		c.Fill(paper.Rect(), felt)
		newTileSet(document).drawStack(c, paper.Rect().Inset(border), s, tileWidth)
	})
	return document.SVG(1)
}

func checkDrawable(level mahjong.Level) error {
	if !drawable(level.Board) {
		return fmt.Errorf("level %d cannot be drawn: a board has 1 to %d tiles, with coordinates within %d of 0",
			level.Number, mahjong.MaxTiles, mahjong.MaxCoordinate)
	}
	return nil
}
