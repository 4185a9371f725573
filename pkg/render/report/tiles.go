package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/internal/faces"
)

// Tiles are drawn at one size, in whole points, which deflate well. A board is
// scaled as a whole.
const (
	tileWidth     = 40 * pt
	tileHeight    = tileWidth * tileHeightPercent / 100
	tileThickness = 5 * pt
)

var felt = render.CMYK(80, 22, 52, 42)

// A tileSet draws tiles as a game shows them. It stores each body and each face
// once in its document.
type tileSet struct {
	document *render.Document
	bodies   map[tileLook]render.Form
	faces    map[int]render.Form
}

func newTileSet(document *render.Document) *tileSet {
	return &tileSet{document, make(map[tileLook]render.Form), make(map[int]render.Form)}
}

// A stack is a board that is ready to draw.
type stack struct {
	// tiles are in the order of painting.
	tiles         []stackedTile
	width, height render.Length
}

type stackedTile struct {
	at       render.Point
	position mahjong.Position
	symbol   mahjong.Symbol
	look     tileLook
	// depth is the shade that it has if it is blocked.
	depth int
	// blank says that it is drawn without its face.
	blank bool
}

// A tileLook decides the colours of a tile's body.
type tileLook struct {
	state tileState
	// shade darkens a blocked tile, by a step for each layer of the board above it.
	shade int
}

const darkestShade = 4

// stackOf shifts each layer up and to the left of the one beneath, by the
// thickness of a tile. The board must be drawable.
func stackOf(level mahjong.Level) stack {
	layers, whole := layersOf(level), extentOf(level.Board)
	taken := make(map[mahjong.Position]bool, len(level.Board))
	for _, tile := range level.Board {
		taken[tile.Position] = true
	}
	s := stack{tiles: make([]stackedTile, 0, len(level.Board))}
	for i, l := range layers {
		above, first := len(layers)-1-i, len(s.tiles)
		shift := tileThickness * render.Length(above)
		for j, tile := range l.tiles {
			look, depth := tileLook{state: l.states[j]}, min(above, darkestShade)
			if look.state == blocked {
				look.shade = depth
			}
			s.tiles = append(s.tiles, stackedTile{
				at:       l.tileCorner(j, whole, render.Point{X: shift, Y: shift}, tileWidth/2),
				position: tile.Position, symbol: tile.Symbol, look: look, depth: depth,
				blank: taken[mahjong.Position{X: tile.X, Y: tile.Y, Z: tile.Z + 1}], // wholly hidden
			})
		}
		// A tile's sides are on its right and below, under its neighbours there. In
		// reading order, a neighbour that is half a tile higher would come too soon.
		diagonal := func(t stackedTile) render.Length { return t.at.X*tileHeightPercent/100 + t.at.Y }
		slices.SortStableFunc(s.tiles[first:], func(a, b stackedTile) int { return cmp.Compare(diagonal(a), diagonal(b)) })
	}
	s.crop()
	return s
}

// crop moves the tiles to touch the top and the left, and sets the size.
func (s *stack) crop() {
	least := s.tiles[0].at
	for _, tile := range s.tiles {
		least = render.Point{X: min(least.X, tile.at.X), Y: min(least.Y, tile.at.Y)}
	}
	for i := range s.tiles {
		at := s.tiles[i].at.Add(-least.X, -least.Y)
		s.tiles[i].at = at
		s.width, s.height = max(s.width, at.X+tileWidth+tileThickness), max(s.height, at.Y+tileHeight+tileThickness)
	}
}

// drawStack centres a board in a box, with tiles no wider than widest.
func (t *tileSet) drawStack(c *render.Canvas, box render.Rect, s stack, widest render.Length) {
	scale := min(box.W.In(s.width), box.H.In(s.height), widest.In(tileWidth))
	half := func(l render.Length) render.Length { return render.Length(math.Round(float64(l/2) * scale)) }
	c.Within(render.Transform{Origin: box.Centre().Add(-half(s.width), -half(s.height)), Scale: scale}, func() {
		for _, tile := range s.tiles {
			t.drawTile(c, tile)
		}
	})
}

func (t *tileSet) drawTile(c *render.Canvas, tile stackedTile) {
	c.Place(tile.at, t.body(tile.look))
	if !tile.blank {
		t.drawFace(c, tile.at, tile.symbol)
	}
}

// drawFace gives each of the first symbols a picture of its own. Later ones repeat
// the pictures, with their number on a badge.
func (t *tileSet) drawFace(c *render.Canvas, corner render.Point, symbol mahjong.Symbol) {
	picture := (int(symbol)%faces.Count + faces.Count) % faces.Count
	c.Place(corner, t.face(picture))
	if picture != int(symbol) {
		drawBadge(c, corner, strconv.Itoa(int(symbol)))
	}
}

func drawBadge(c *render.Canvas, corner render.Point, number string) {
	style := aligned(bold(min(13*pt, 52*pt/render.Length(len(number))), render.White), render.Centre)
	style.Middle = true
	width := render.Bold().Width(number, style.Size) + 6*pt
	badge := render.Rect{X: corner.X + tileWidth - 2*pt - width, Y: corner.Y + tileHeight - 16*pt, W: width, H: 14 * pt}
	c.Fill(render.RoundedRect{Rect: badge, Radius: 4 * pt}, render.Black)
	c.Text(badge.Centre(), number, style)
}

func (t *tileSet) face(picture int) render.Form {
	form, known := t.faces[picture]
	if !known {
		form = t.document.Shapes(func(c *render.Canvas) {
			c.Within(render.Transform{Origin: render.Point{X: tileWidth / 2, Y: tileHeight / 2}}, func() { faces.Draw(c, picture, 32*pt) })
		})
		t.faces[picture] = form
	}
	return form
}

func (t *tileSet) body(look tileLook) render.Form {
	form, known := t.bodies[look]
	if !known {
		form = t.document.Shapes(look.drawBody)
		t.bodies[look] = form
	}
	return form
}

// colours returns those of a tile's slabs, from its back to its top.
func (l tileLook) colours() (back, side, rim, top render.Colour) {
	switch dark := 6 * l.shade; l.state {
	case blocked:
		return render.CMYK(8, 55, 100, 25+dark), render.CMYK(5, 14, 38, 27+dark), render.CMYK(5, 4, 14, 22+dark), render.CMYK(5, 3, 10, 14+dark)
	case faulty:
		return render.CMYK(5, 100, 90, 55), render.CMYK(5, 100, 90, 35), failRed, render.CMYK(0, 70, 55, 0)
	case free:
	}
	return render.CMYK(0, 48, 100, 12), render.CMYK(0, 14, 42, 14), render.CMYK(0, 4, 16, 3), render.CMYK(0, 0, 4, 0)
}

func (l tileLook) drawBody(c *render.Canvas) {
	back, side, rim, top := l.colours()
	const radius, edge = 6 * pt, pt * 8 / 10
	slab := func(depth, inset render.Length, colour render.Colour) {
		c.Fill(render.RoundedRect{Rect: render.Rect{X: depth, Y: depth, W: tileWidth, H: tileHeight}.Inset(inset), Radius: radius - inset}, colour)
	}
	for depth := tileThickness; depth >= 0; depth -= tileThickness / 2 {
		slab(depth, 0, render.CMYK(30, 50, 70, 80))
	}
	slab(tileThickness, edge, back)
	slab(tileThickness/2, edge, side)
	slab(0, edge, rim)
	slab(-pt/4, 5*pt/2, top)
}
