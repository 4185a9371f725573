package levels

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// The contact sheet as its documentation describes it.
const (
	sheetBoards, sheetTiles = 1500, 300_000
	sheetPictures           = 48
	mostTilesWithPictures   = 400
	// The steps for half a tile and for a layer, before a board is scaled.
	halfTileAcross, halfTileDown, layerShift = 20, 24, 5
)

// checkContactSheet checks each thumbnail's caption, and each of its tiles.
func (f reportFacts) checkContactSheet(s *reportSection) error {
	tiles, step := 0, 1
	for _, level := range f.levels {
		tiles += level.Tiles()
	}
	for len(f.levels) > step*sheetBoards || tiles > step*sheetTiles {
		step++
	}
	figures, faces := s.figures(), faceForms{pictures: make(map[*pdfread.Form]int)}
	for i := 0; i < len(f.levels); i += step {
		level := f.levels[i]
		if len(figures) == 0 {
			return fmt.Errorf("page %d: the contact sheet lacks level %d", s.lastPage(), level.Number)
		}
		if err := reportRow(figures[0].texts).check(level.wantedCaption()); err != nil {
			return err
		}
		if err := faces.checkBoard(level.Whole().Board, figures[0].placements); err != nil {
			return fmt.Errorf("page %d: the board of level %d: %w", figures[0].texts[0].page, level.Number, err)
		}
		figures = figures[1:]
	}
	if len(figures) > 0 {
		return figures[0].texts[0].unwanted()
	}
	return nil
}

func (l levelFacts) wantedCaption() []string {
	status := []string{string(l.Verdict)}
	for _, mark := range []struct {
		holds bool
		word  string
	}{{l.offTarget, "off target"}, {l.isOutlying(), "outlying"}, {l.isDuplicate(), "duplicate"}, {l.Redealt, "redealt"}} {
		if mark.holds {
			status = append(status, mark.word)
		}
	}
	caption := []string{"Level " + strconv.Itoa(l.Number), l.wantedWinRate(), strings.Join(status, ", ")}
	if tag := l.printedTag(); tag != "" {
		caption = append(caption, tag)
	}
	return caption
}

// faceForms pairs pictures with the forms that draw them, as they are first met.
type faceForms struct {
	forms    [sheetPictures]*pdfread.Form
	pictures map[*pdfread.Form]int
}

// shows reports whether a form is the one for a symbol's picture, and for no other.
func (f *faceForms) shows(form *pdfread.Form, symbol mahjong.Symbol) bool {
	picture := int(symbol) % sheetPictures
	if picture < 0 {
		picture += sheetPictures
	}
	if _, isKnown := f.pictures[form]; !isKnown && f.forms[picture] == nil {
		f.forms[picture], f.pictures[form] = form, picture
	}
	return f.forms[picture] == form
}

// checkBoard wants each tile's body, and then its face unless the tile just above
// hides it. Layers are painted from the bottom, each from its top left corner.
func (f *faceForms) checkBoard(board mahjong.Board, placed []pdfread.Placement) error {
	tiles, isTaken := paintingOrder(board)
	var origin pdfread.Point
	layer := 0
	for i, tile := range tiles {
		marks := 2
		if len(tiles) > mostTilesWithPictures || isTaken[mahjong.Position{X: tile.X, Y: tile.Y, Z: tile.Z + 1}] {
			marks = 1
		}
		if len(placed) < marks {
			return fmt.Errorf("it lacks the tile at %v", tile.Position)
		}
		if i > 0 && tile.Z != tiles[i-1].Z {
			layer++
		}
		m := placed[0].Matrix
		from := pdfread.Point{X: m.E - m.A*float64(halfTileAcross*tile.X-layerShift*layer), Y: m.F + m.A*float64(halfTileDown*tile.Y-layerShift*layer)}
		if i == 0 {
			origin = from
		}
		if math.Abs(from.X-origin.X)+math.Abs(from.Y-origin.Y) > m.A/10 || placed[marks-1].Matrix != m {
			return fmt.Errorf("the tile at %v is out of place", tile.Position)
		}
		if marks == 2 && !f.shows(placed[1].Form, tile.Symbol) {
			return fmt.Errorf("the tile at %v does not have the picture of symbol %d", tile.Position, tile.Symbol)
		}
		placed = placed[marks:]
	}
	if len(placed) > 0 {
		return errors.New("it has too many tiles")
	}
	return nil
}

// paintingOrder returns no tiles for a board that is past the limits of drawing.
func paintingOrder(board mahjong.Board) (tiles []mahjong.Tile, isTaken map[mahjong.Position]bool) {
	isTaken = make(map[mahjong.Position]bool, len(board))
	for _, t := range board {
		if isTaken[t.Position] = true; len(board) > mahjong.MaxTiles || max(t.X, t.Y, t.Z) > mahjong.MaxCoordinate || min(t.X, t.Y, t.Z) < -mahjong.MaxCoordinate {
			return nil, nil
		}
	}
	tiles = slices.Clone(board)
	slices.SortFunc(tiles, func(a, b mahjong.Tile) int {
		return cmp.Or(a.Z-b.Z, a.X+a.Y-b.X-b.Y, a.Y-b.Y, cmp.Compare(a.Symbol, b.Symbol))
	})
	return tiles, isTaken
}
