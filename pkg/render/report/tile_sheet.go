package report

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

// A Layout is where [BoardSVG] puts a board's tiles, for a web page that draws them one
// by one from a [TileSheet]. Its lengths are in the sheet's units.
type Layout struct {
	Width, Height float64
	// Tiles are in the order of painting.
	Tiles []PlacedTile
}

// A PlacedTile is a tile of a [Layout].
type PlacedTile struct {
	// Index is its place in the board.
	Index int
	// X and Y are its top left corner.
	X, Y float64
	// Body is the id of the body that it has while it is not free. That is darker on
	// lower layers, and red if the tile makes the board invalid.
	Body string
}

// LayOut returns the layout of a level's board, or the error of [BoardSVG].
func LayOut(level mahjong.Level) (Layout, error) {
	if err := checkDrawable(level); err != nil {
		return Layout{}, err
	}
	// An invalid board may have the same tile twice.
	indexes := make(map[mahjong.Tile][]int, len(level.Board))
	for i, tile := range level.Board {
		indexes[tile] = append(indexes[tile], i)
	}
	s := stackOf(level)
	layout := Layout{Width: s.width.In(pt), Height: s.height.In(pt), Tiles: make([]PlacedTile, len(s.tiles))}
	for i, t := range s.tiles {
		tile, look := mahjong.Tile{Position: t.position, Symbol: t.symbol}, t.look
		if look.state == free {
			look = tileLook{blocked, t.depth}
		}
		layout.Tiles[i] = PlacedTile{indexes[tile][0], t.at.X.In(pt), t.at.Y.In(pt), look.id()}
		indexes[tile] = indexes[tile][1:]
	}
	return layout, nil
}

func (l tileLook) id() string {
	return [...]string{blocked: fmt.Sprint("tile-blocked-", l.shade), free: "tile-free", faulty: "tile-faulty"}[l.state]
}

// TileSheet returns SVG elements for the defs of a web page, with no style and no script.
// They define each [PlacedTile.Body], the body "tile-free", and "face-N" for each symbol
// N of a board. A tile is a body and then a face, both used at its top left corner. Its
// top is 40 by 48, and its sides add 5 on the right and below.
func TileSheet(board mahjong.Board) ([]byte, error) {
	document, err := render.NewSVGDocument(render.Setup{Title: "Tiles", Paper: render.A4})
	if err != nil {
		return nil, err
	}
	set, looks := newTileSet(document), []tileLook{{state: free}, {state: faulty}}
	for shade := range darkestShade + 1 {
		looks = append(looks, tileLook{blocked, shade})
	}
	// Each part is a page of its own, in the order of the ids.
	var ids []string
	for _, look := range looks {
		ids = append(ids, look.id())
		document.Page(look.drawBody)
	}
	for _, tile := range board {
		if id := fmt.Sprint("face-", int(tile.Symbol)); !slices.Contains(ids, id) {
			ids = append(ids, id)
			document.Page(func(c *render.Canvas) { set.drawFace(c, render.Point{}, tile.Symbol) })
		}
	}
	var sheet []byte
	for i, id := range ids {
		file, err := document.SVG(i + 1)
		if err != nil {
			return nil, err
		}
		// This leaves out the style that embeds a badge's font, for which there are fallbacks.
		_, file, _ = bytes.Cut(file, []byte("<defs>\n"))
		forms, drawing, _ := bytes.Cut(bytes.TrimSuffix(file, []byte("</svg>\n")), []byte("</defs>\n"))
		sheet = fmt.Appendf(sheet, "%s<g id=%q>\n%s</g>\n", forms, id, drawing)
	}
	return sheet, nil
}
