package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// A contact sheet has every level, or every second, third and so on: the least
// step that leaves about this many boards and tiles.
const (
	maxThumbnails     = 1500
	maxThumbnailTiles = 300_000
	// maxTilesWithFaces is the largest thumbnail whose faces could be made out.
	maxTilesWithFaces = 400
)

func thumbnailStep(levels []Level) int {
	tiles := 0
	for _, level := range levels {
		tiles += level.tiles()
	}
	return max((len(levels)-1)/maxThumbnails, (tiles-1)/maxThumbnailTiles) + 1
}

// thumbnailGrid gives wide cells to a sweep whose boards are mostly wide.
func thumbnailGrid(levels []Level) (columns int, rowHeight render.Length) {
	wide := 0
	for _, level := range levels {
		if level = level.loaded(); !drawable(level.Board) {
			continue
		}
		if width, height := extentOf(level.Board).size(mm); width > height {
			wide++
		}
	}
	if 2*wide > len(levels) {
		return 4, 37 * mm
	}
	return 5, 43 * mm
}

func addContactSheet(pages *pageFlow, tiles *tileSet, levels []Level) {
	const gap = 3 * mm
	columns, rowHeight := thumbnailGrid(levels)
	pitch := (textWidth + gap) / render.Length(columns)
	step, which := thumbnailStep(levels), "Every level"
	if step > 1 {
		which = fmt.Sprintf("One level in %d", step)
	}
	pages.addHeading("Contact sheet", which+", as the player first sees it, with its win rate. Free tiles are lighter than blocked ones.")
	for start := 0; start < len(levels); start += columns * step {
		pages.add(block{height: rowHeight, draw: func(c *render.Canvas, box render.Rect) {
			cell := render.Rect{X: box.X, Y: box.Y + 2*mm, W: pitch - gap, H: box.H - 2*mm}
			for i := start; i < min(start+columns*step, len(levels)); i += step {
				drawThumbnail(c, cell, tiles, levels[i].loaded())
				cell.X += pitch
			}
		}})
	}
}

func drawThumbnail(c *render.Canvas, cell render.Rect, tiles *tileSet, level Level) {
	const captionHeight, size, numberWidth = 7 * mm, pt * 13 / 2, 14 * mm
	table := render.Rect{X: cell.X, Y: cell.Y, W: cell.W, H: cell.H - captionHeight}
	status, colour := statusOf(level)
	drawText(c, cell.X, table.Bottom()+3*mm, numberWidth, fmt.Sprintf("Level %d", level.Number), bold(size, render.Black))
	drawText(c, cell.Right(), table.Bottom()+3*mm, cell.W-numberWidth, winRateOf(level), render.Style{Size: size, Align: render.Right})
	drawText(c, cell.X, table.Bottom()+6*mm, cell.W, status, render.Style{Size: size, Colour: colour})

	outline := render.RoundedRect{Rect: table, Radius: 3 * mm / 2}
	c.Fill(outline, felt)
	if colour != darkGrey {
		c.Stroke(outline, render.Pen{Width: mm * 8 / 10, Colour: colour})
	}
	if drawable(level.Board) {
		s := stackOf(level.Level)
		for i := range s.tiles {
			s.tiles[i].blank = s.tiles[i].blank || len(s.tiles) > maxTilesWithFaces
		}
		tiles.drawStack(c, table.Inset(3*mm/2), s, 6*mm)
	} else {
		drawNoBoard(c, table.Centre())
	}
	if tag := tagOf(level); tag != "" {
		drawTag(c, render.Point{X: table.X - mm/2, Y: table.Y - mm}, table.W-2*mm, tag)
	}
}

// drawNoBoard draws the outline of a tile, struck through.
func drawNoBoard(c *render.Canvas, at render.Point) {
	pen := render.Pen{Width: pt, Colour: render.White, Round: true}
	c.Stroke(render.RoundedRect{Rect: render.Rect{X: at.X - 3*mm, Y: at.Y - 4*mm, W: 6 * mm, H: 8 * mm}, Radius: mm}, pen)
	c.Line(at.Add(-5*mm, 5*mm), at.Add(5*mm, -5*mm), pen)
}

func drawTag(c *render.Canvas, corner render.Point, widest render.Length, tag string) {
	style := render.Style{Size: 6 * pt}
	label := render.Rect{X: corner.X, Y: corner.Y, W: min(render.Regular().Width(tag, style.Size), widest) + 2*mm, H: 3 * mm}
	c.Fill(render.RoundedRect{Rect: label, Radius: mm}, render.CMYK(0, 10, 75, 0))
	drawText(c, label.X+mm, label.Bottom()-mm*8/10, widest, tag, style)
}

// tagOf returns a level's tag as it prints, or "".
func tagOf(level Level) string { return strings.Trim(render.Regular().Printable(level.Tag), " ") }

func winRateOf(level Level) string {
	var parts []string
	if isValid(level) {
		parts = append(parts, percent(level.WinRate()))
	}
	if isPlanned(level) {
		parts = append(parts, "target "+percent(level.Target))
	}
	return cmp.Or(strings.Join(parts, ", "), "–")
}

// statusOf returns a level's verdict and findings, and the colour of the worst.
func statusOf(level Level) (string, render.Colour) {
	words, colour := []string{string(level.Verdict)}, darkGrey
	if hasFailed(level) {
		colour = failRed
	}
	for _, finding := range []Finding{OffTarget, Outlying, Duplicate} {
		if look := findingLooks[finding]; level.has(finding) {
			if words = append(words, look.word); colour == darkGrey {
				colour = look.colour
			}
		}
	}
	if level.Redealt {
		words = append(words, "redealt")
	}
	return strings.Join(words, ", "), colour
}
