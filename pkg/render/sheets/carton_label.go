package sheets

import (
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/render"
)

const (
	labelsAcross, labelsDown = 2, 4
	labelsPerPage            = labelsAcross * labelsDown
	// labelTextWidth is the room for a line on A4, which is narrower than Letter.
	labelTextWidth = 85 * mm
)

// drawLabels fills a page with the labels of the files from first on.
func (d *packingDrawer) drawLabels(c *render.Canvas, first int) {
	area := d.paper.Rect().Inset(8 * mm)
	w, h := area.W/labelsAcross, area.H/labelsDown
	for i := range min(labelsPerPage, d.run.Files()-first+1) {
		box := render.Rect{X: area.X + render.Length(i%labelsAcross)*w, Y: area.Y + render.Length(i/labelsAcross)*h, W: w, H: h}
		c.Stroke(render.RoundedRect{Rect: box.Inset(2 * mm), Radius: 2 * mm}, strongRule)
		d.drawLabel(c, box.Inset(6*mm), first+i)
	}
}

func (d *packingDrawer) drawLabel(c *render.Canvas, room render.Rect, number int) {
	w, file := d.words, d.run.File(number)
	write := func(height render.Length, font *render.Font, largest render.Length, text string) {
		text, font = firstFont(text, font, d.run.Font)
		text = font.Truncate(text, smallestText, room.W)
		size, _ := font.Fit(text, room.W, 0, largest) // drawing reports unprintable text
		c.Text(leftMiddle(cutTop(&room, height)), text, render.Style{Font: font, Size: size, Middle: true})
	}
	write(7*mm, bold(), 15*pt, w.carton+" "+fmt.Sprintf(w.nOfM, w.count(number), w.count(d.run.Files())))
	write(6*mm, regular(), 10*pt, joined(d.run.Title, d.run.Order))
	if imprint := d.setAndMaker(); imprint != "" {
		write(4*mm, regular(), 9*pt, imprint)
	}
	underline(c, cutTop(&room, mm), faintRule)
	cutTop(&room, 2*mm)
	write(5*mm, regular(), 8*pt, w.serials)
	write(10*mm, bold(), 26*pt, d.serials.formatRange(file.Serials))
	contents := d.unitName() + ": " + w.count(file.Serials.Len())
	if cut := d.cut(); cut != "" {
		contents = joined(contents, fmt.Sprintf(w.balls, d.run.Variant()), cut)
	}
	write(6*mm, bold(), 11*pt, contents)
	write(5*mm, regular(), 8*pt, joined(w.cards+" "+d.cards.formatRange(d.run.printedCards(d.run.cardsOf(file))), d.FileName(number)))

	swatches := cutBottom(&room, 8*mm)
	width := swatches.W / render.Length(d.run.Games())
	for game, colour := range d.run.Colours {
		swatch := cutLeft(&swatches, width)
		c.Fill(cutTop(&swatch, swatch.H/2), colour.ink)
		name := colour.name(d.run.Language)
		if name == "" || regular().Width(name+" ", 7*pt) > width {
			name = strconv.Itoa(game + 1)
		}
		c.Text(swatch.Centre(), name, render.Style{Size: 7 * pt, Align: render.Centre, Middle: true})
	}
}
