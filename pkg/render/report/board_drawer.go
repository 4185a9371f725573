package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

// maxTilesDrawn keeps a report of very large boards to the size of any other.
const maxTilesDrawn = 150 * MaxListed

// A boardDrawer draws failed and outlying boards, whole and layer by layer.
type boardDrawer struct {
	tileSet *tileSet
	// forms stores each tile shape once, since a report may draw a million tiles.
	forms map[tileShape]render.Form
	// The counts so far, which MaxListed and maxTilesDrawn limit.
	boards, tiles int
}

// A tileShape is the outline of a tile, at a size and filled with a colour.
type tileShape struct {
	half   render.Length
	colour render.Colour
}

// reserve counts a board against the limits, and reports whether it may be drawn.
func (d *boardDrawer) reserve(level Level) bool {
	d.boards++
	d.tiles += level.tiles()
	return d.boards <= MaxListed && d.tiles <= maxTilesDrawn
}

// flatColours are those of a tile in a layer by itself, by its state.
var flatColours = [...]struct{ face, ink render.Colour }{
	blocked: {render.Black.Tint(16), render.Black.Tint(80)},
	free:    {render.White, render.Black},
	faulty:  {failRed, render.White},
}

// drawLayer shows symbols as the numbers by which a reason names them.
func (d *boardDrawer) drawLayer(c *render.Canvas, l layer, corner render.Point, half render.Length) {
	for i := range l.tiles {
		c.Place(l.tileCorner(i, l.extent, corner, half), d.form(tileShape{half, flatColours[l.states[i]].face}))
	}
	for i, tile := range l.tiles {
		text := strconv.Itoa(int(tile.Symbol))
		style := aligned(bold(half*23/10/render.Length(max(len(text), 2)), flatColours[l.states[i]].ink), render.Centre)
		if style.Middle = true; style.Size >= pt {
			c.Text(l.tileCorner(i, l.extent, corner, half).Add(extent{columns: 1, rows: 1}.size(half)), text, style)
		}
	}
}

func (d *boardDrawer) form(shape tileShape) render.Form {
	form, known := d.forms[shape]
	if !known {
		form = d.tileSet.document.Shapes(func(c *render.Canvas) {
			width, height := extent{columns: 2, rows: 2}.size(shape.half)
			outline := render.RoundedRect{Rect: render.Rect{W: width, H: height}, Radius: shape.half / 5}
			c.Fill(outline, shape.colour)
			c.Stroke(outline, render.Pen{Width: shape.half / 16, Colour: darkGrey})
		})
		d.forms[shape] = form
	}
	return form
}

func (d *boardDrawer) addBoards(pages *pageFlow, g game, title string, levels []Level) {
	if len(levels) == 0 {
		return
	}
	pages.addHeading(title, "Each board as the player sees it, then layer by layer from the bottom. "+
		"Numbers are symbols, with a key if the pack names them. Free tiles are white and blocked ones grey. "+
		"Where tiles overlap or a symbol is left over, those tiles are red and the rest grey.")
	for ; len(levels) > 0 && d.reserve(levels[0]); levels = levels[1:] {
		level := levels[0].loaded()
		pages.add(d.withSymbolKey(d.boardBlock(g, level), level)...)
	}
	pages.addOmittedNote(len(levels), "levels.csv")
}

func (d *boardDrawer) boardBlock(g game, level Level) block {
	const captionHeight = 11 * mm
	finding, colour := string(level.Verdict), failRed
	reason := level.Reason
	if !hasFailed(level) {
		colour = outlierAmber
		finding, reason = describeOutlier(g, level)
	}
	lines := wrap(reason, bodyStyle, textWidth)
	lines = lines[:min(len(lines), 3)]
	top := captionHeight + lineHeight*render.Length(len(lines)-1) + 4*mm

	return block{height: top + drawingHeight(level.Board) + 4*mm, draw: func(c *render.Canvas, box render.Rect) {
		drawRule(c, box.X, box.Right(), box.Y+mm, hairline)
		drawText(c, box.X, box.Y+13*mm/2, 72*mm, fmt.Sprintf("Level %d: %s", level.Number, finding), bold(10*pt, colour))
		drawText(c, box.Right(), box.Y+13*mm/2, box.W-74*mm, levelSummary(level), aligned(noteStyle, render.Right))
		for i, line := range lines {
			drawText(c, box.X, box.Y+captionHeight+lineHeight*render.Length(i), box.W, line, bodyStyle)
		}
		d.drawBoard(c, render.Rect{X: box.X, Y: box.Y + top, W: box.W, H: drawingHeight(level.Board)}, level.Level)
	}}
}

// describeOutlier goes by the first measure on which the level strays.
func describeOutlier(g game, level Level) (finding, reason string) {
	strays, finding := level.strays(), "harder than expected"
	if first := strays[0]; (first.Measure == WinRate) == (first.Value > first.Neighbours) {
		finding = "easier than expected"
	}
	var parts []string
	for _, s := range strays {
		parts = append(parts, fmt.Sprintf("%s: %s, where %s is expected.", g.nameOf(s.Measure), s.Measure.format(s.Value), s.Measure.format(s.Neighbours)))
	}
	return finding, strings.Join(parts, " ")
}

func levelSummary(level Level) string {
	var parts []string
	if level.Skeleton != "" {
		parts = append(parts, render.Regular().Truncate(render.Regular().Printable(level.Skeleton), noteStyle.Size, 30*mm))
	}
	if len(level.Board) > 0 {
		parts = append(parts, countNoun(len(level.Board), "tile"), countNoun(level.Board.Symbols(), "symbol"))
	}
	if isValid(level) {
		parts = append(parts, "win rate "+percent(level.WinRate()), countNoun(int(math.Round(level.effort().Moves)), "move"))
	}
	return strings.Join(parts, " · ")
}

func drawingHeight(board mahjong.Board) render.Length {
	if !drawable(board) {
		return 4 * mm
	}
	rows := render.Length(extentOf(board).rows)
	return min(max(rows*largestHalfTile*tileHeightPercent/100+4*mm, 20*mm), 58*mm)
}

func (d *boardDrawer) drawBoard(c *render.Canvas, box render.Rect, level mahjong.Level) {
	if !drawable(level.Board) {
		drawText(c, box.X, box.Y+2*mm, box.W, "This board cannot be drawn.", noteStyle)
		return
	}
	const viewWidth, gap, labelHeight = 80 * mm, 3 * mm, 3 * mm
	view := render.Rect{X: box.X, Y: box.Y, W: viewWidth, H: box.H}
	c.Fill(render.RoundedRect{Rect: view, Radius: 2 * mm}, felt)
	d.tileSet.drawStack(c, view.Inset(2*mm), stackOf(level), 2*largestHalfTile)

	layers := layersOf(level)
	// Upper layers are small, so each is cut to its own width and all share a scale.
	area := render.Rect{X: box.X + viewWidth + 2*gap, Y: box.Y, W: box.W - viewWidth - 2*gap, H: box.H}
	for half := largestHalfTile * 3 / 4; half >= smallestHalfTile; half -= half / 16 {
		corners, fits := arrangeLayers(area, layers, half, gap, labelHeight)
		if !fits {
			continue
		}
		for i, l := range layers {
			drawText(c, corners[i].X, corners[i].Y-mm, area.W, fmt.Sprintf("z = %d", l.z), axisStyle)
			d.drawLayer(c, l, corners[i], half)
		}
		return
	}
	drawText(c, area.X, area.Y+2*mm, area.W, "The layers are too many or too large to draw apart.", noteStyle)
}

// arrangeLayers lays layers out in rows, and returns the top left corner of each.
func arrangeLayers(area render.Rect, layers []layer, half, gap, labelHeight render.Length) (corners []render.Point, fits bool) {
	const labelWidth = 7 * mm
	x, top, bottom := area.X, area.Y, area.Y
	for _, l := range layers {
		width, height := l.extent.size(half)
		if width = max(width, labelWidth); x+width > area.Right() {
			x, top = area.X, bottom+mm
		}
		corners = append(corners, render.Point{X: x, Y: top + labelHeight})
		if bottom = max(bottom, top+labelHeight+height); bottom > area.Bottom() || width > area.W {
			return nil, false
		}
		x += width + gap
	}
	return corners, true
}
