package book

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

type letterStyle struct {
	size   render.Length
	colour render.Colour
}

// letterLabels keeps the letters of one style. A map alone would take a fifth of the
// time of a book.
type letterLabels struct {
	letterStyle
	ascii  [utf8.RuneSelf]*render.Label
	others map[rune]*render.Label
}

func (p *pageDrawer) labelsIn(style letterStyle) *letterLabels {
	if p.labels[style] == nil {
		p.labels[style] = &letterLabels{letterStyle: style, others: map[rune]*render.Label{}}
	}
	return p.labels[style]
}

func (p *pageDrawer) label(in *letterLabels, letter rune) *render.Label {
	if letter < utf8.RuneSelf && in.ascii[letter] != nil {
		return in.ascii[letter]
	}
	if in.others[letter] == nil {
		in.others[letter] = p.doc.Label(string(letter), render.Style{Font: p.text, Size: in.size, Colour: in.colour, Align: render.Centre, Middle: true})
	}
	if letter < utf8.RuneSelf {
		in.ascii[letter] = in.others[letter]
	}
	return in.others[letter]
}

// drawGrid draws a frame and the letters. isFiller may mark squares, row by row, whose
// letters are to be grey.
func (p *pageDrawer) drawGrid(c *render.Canvas, box gridBox, e *entry, isFiller []bool) {
	p.drawFrame(c, box, e.Grid, p.pen(min(max(box.square/24, pt/2), 3*pt/2)))
	p.drawLetters(c, box, e.Grid, isFiller)
}

func isShaped(grid []string) bool {
	return slices.ContainsFunc(grid, func(row string) bool { return strings.ContainsRune(row, wordsearch.Outside) })
}

func (p *pageDrawer) drawFrame(c *render.Canvas, box gridBox, grid []string, pen render.Pen) {
	if !isShaped(grid) {
		c.Stroke(render.RoundedRect{Rect: box.frame.Inset(pen.Width / 2), Radius: box.square / 3}, pen)
		return
	}
	pen.Round = true
	for _, loop := range outlinesOf(grid) {
		c.Stroke(box.rounded(loop), pen)
	}
}

func (p *pageDrawer) drawLetters(c *render.Canvas, box gridBox, grid []string, isFiller []bool) {
	black, grey := p.labelsIn(letterStyle{box.letter, render.Black}), p.labelsIn(letterStyle{box.letter, render.Black.Tint(fillerTint)})
	square := 0
	for row, letters := range grid {
		column := 0
		for _, letter := range letters {
			labels := black
			if isFiller != nil && isFiller[square] {
				labels = grey
			}
			if square, column = square+1, column+1; letter != wordsearch.Outside {
				c.Show(box.centre(row+1, column).Add(0, -box.lift), p.label(labels, letter))
			}
		}
	}
}
