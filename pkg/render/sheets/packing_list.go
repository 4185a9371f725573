package sheets

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// Packing is what a packing list says beyond the [Run].
type Packing struct {
	// FileName returns the name of the file with a given number.
	FileName func(file int) string
	Rules    bingo.Rules
	// UniqueLines says that no line repeats, as well as no card.
	UniqueLines bool
	// Registry names the orders among which that holds. If it is empty, it
	// holds within this order only.
	Registry string
	// Duplicates counts the series that were dropped to make it so.
	Duplicates int
	// ReissueOf names the order whose cards these are, printed again.
	ReissueOf string
	// ImportedFrom names the file of another maker's perm that the cards came from.
	ImportedFrom string
}

// A packingDrawer draws a packing list.
type packingDrawer struct {
	*Printer
	Packing
	paper render.Paper
}

const (
	packingMargin = 15 * mm
	bodySize      = 19 * pt / 2
	lineHeight    = 5 * mm
)

var (
	faintRule  = render.Pen{Width: pt / 4}
	strongRule = render.Pen{Width: pt}
)

func boldStyle(size render.Length, align render.Align) render.Style {
	return render.Style{Font: bold(), Size: size, Align: align, Middle: true}
}

// drawListPage lists files from first on, and returns the first that did not fit.
func (d *packingDrawer) drawListPage(c *render.Canvas, page, first int) (next int) {
	room := d.paper.Rect().Inset(packingMargin)
	foot := cutBottom(&room, lineHeight)
	c.Text(render.Point{X: foot.X, Y: foot.Bottom()}, joined(d.run.Order, fmt.Sprint(d.words.page, " ", page)), render.Style{Size: 7 * pt})
	if page == 1 {
		c.Text(leftMiddle(cutTop(&room, 10*mm)), d.words.packingList, boldStyle(22*pt, render.Left))
		underline(c, cutTop(&room, 2*mm), strongRule)
		cutTop(&room, 3*mm)
		d.drawSummary(c, &room)
		cutTop(&room, 5*mm)
	}
	return d.drawTable(c, &room, first)
}

func (d *packingDrawer) drawSummary(c *render.Canvas, room *render.Rect) {
	const labelWidth = 30 * mm
	w, r := d.words, &d.run
	fact := func(label, text string) {
		c.Text(render.Point{X: room.X, Y: room.Y + lineHeight/2}, label, boldStyle(bodySize, render.Left))
		for _, wrapped := range regular().Wrap(text, bodySize, room.W-labelWidth) {
			c.Text(leftMiddle(cutTop(room, lineHeight)).Add(labelWidth, 0), wrapped, render.Style{Font: regular(), Size: bodySize, Middle: true})
		}
	}
	space := func() { cutTop(room, 3*mm/2) }

	fact(w.order, joined(r.Order, r.Title))
	fact(w.date, r.Date.UTC().Format(time.DateOnly))
	fact(w.rules, map[bingo.Rules]string{bingo.Spanish: w.rulesSpanish, bingo.UK: w.rulesUK}[d.Rules])
	space()
	whole := r.Whole()
	if r.makesBooks() {
		fact(w.books, fmt.Sprintf(w.booksOf, w.count(r.Serials), r.Games()))
	}
	fact(w.manySeries, w.count(whole.Series.Len()))
	fact(w.cards, w.count(r.CardsOf(whole).Len()))
	fact(w.serials, d.serials.formatRange(whole.Serials))
	fact(w.sheets, w.count(whole.Sheets.Len()))
	space()
	if size := d.imposition.layout.size; r.imposed() {
		fact(w.paper, joined(fmt.Sprintf(w.perSheet, r.Paper, r.SeriesPerSheet), string(r.Condition)))
		fact(w.cutSize, fmt.Sprintf("%v × %v", size.Width, size.Height))
	} else {
		fact(w.paper, joined(r.Paper.String(), string(r.Condition)))
	}
	fact(w.finishing, d.finishing())
	space()
	fact(w.colours, "")
	d.drawColours(c, room, labelWidth)
	space()
	fact(w.uniqueness, d.uniquenessStatement())
}

// drawColours lists each game's ink and sheets, in two columns.
func (d *packingDrawer) drawColours(c *render.Canvas, room *render.Rect, indent render.Length) {
	const size = 8 * pt
	sheets := d.words.count(d.run.Whole().Sheets.Len() / d.run.Games())
	rows := ceilDiv(d.run.Games(), 2)
	area := cutTop(room, render.Length(rows)*lineHeight)
	cutLeft(&area, indent)
	for game, colour := range d.run.Colours {
		at := render.Point{X: area.X + render.Length(game/rows)*area.W/2, Y: area.Y + render.Length(game%rows)*lineHeight + lineHeight/2}
		c.Fill(render.Rect{X: at.X, Y: at.Y - 7*mm/4, W: 5 * mm, H: 7 * mm / 2}, colour.ink)
		text := strings.TrimSpace(colour.name(d.run.Language) + " " + colour.ink.String())
		if d.run.makesBooks() {
			text = fmt.Sprintf("%d. %s  × %s", game+1, text, sheets)
		}
		c.Text(at.Add(7*mm, 0), text, render.Style{Size: size, Middle: true})
	}
}

func (d *packingDrawer) finishing() string {
	text := d.words.noCutting
	switch {
	case d.run.CutAndStack && d.run.SeriesPerSheet > 1:
		text = d.words.cutAndStack
	case d.run.imposed():
		text = d.words.cutAcross
	}
	if d.run.makesBooks() {
		text += " " + fmt.Sprintf(d.words.collated, d.run.Games())
	}
	return text
}

// uniquenessStatement says which uniqueness was enforced, and among which orders.
func (d *packingDrawer) uniquenessStatement() string {
	unique := d.words.uniqueCards
	if d.UniqueLines {
		unique = d.words.uniqueLines
	}
	scope := fmt.Sprintf(d.words.inOrder, unique)
	if d.Registry != "" {
		scope = fmt.Sprintf(d.words.inRegistry, unique, d.Registry)
	}
	return scope + " " + fmt.Sprintf(d.words.duplicates, d.words.count(d.Duplicates))
}

// underline draws a line along the bottom of r.
func underline(c *render.Canvas, r render.Rect, pen render.Pen) {
	c.Line(render.Point{X: r.X, Y: r.Bottom()}, render.Point{X: r.Right(), Y: r.Bottom()}, pen)
}

// unitName is the plural name of what is sold: books or series.
func (d *packingDrawer) unitName() string {
	if d.run.makesBooks() {
		return d.words.books
	}
	return d.words.manySeries
}

// drawTable lists files from first on, a carton each, and returns the first
// that did not fit.
func (d *packingDrawer) drawTable(c *render.Canvas, room *render.Rect, first int) (next int) {
	const rowHeight, size = 11 * mm / 2, 17 * pt / 2
	// Each column ends at a percentage of the width.
	ends := [...]render.Length{6, 23, 47, 57, 76, 100}
	row := func(font *render.Font, pen render.Pen, cells [len(ends)]string) {
		r := cutTop(room, rowHeight)
		for i, cell := range cells {
			c.Text(leftMiddle(r).Add(r.W*ends[i]/100, 0), cell, render.Style{Font: font, Size: size, Align: render.Right, Middle: true})
		}
		underline(c, r, pen)
	}
	w := d.words
	if room.H >= 2*rowHeight {
		row(bold(), strongRule, [...]string{w.carton, w.file, w.serials, d.unitName(), w.sheets, w.cards})
	}
	for next = first; next <= d.run.Files() && room.H >= rowHeight; next++ {
		file := d.run.File(next)
		row(regular(), faintRule, [...]string{
			strconv.Itoa(next), d.FileName(next), d.serials.formatRange(file.Serials), w.count(file.Serials.Len()),
			fmt.Sprintf("%d – %d", file.Sheets.First, file.Sheets.Last), d.cards.formatRange(d.run.printedCards(d.run.CardsOf(file))),
		})
	}
	return next
}

const (
	labelsAcross, labelsDown = 2, 4
	labelsPerPage            = labelsAcross * labelsDown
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
		text = font.Truncate(text, smallestText, room.W)
		size, _ := font.Fit(text, room.W, 0, largest) // drawing reports unprintable text
		c.Text(leftMiddle(cutTop(&room, height)), text, render.Style{Font: font, Size: size, Middle: true})
	}
	write(7*mm, bold(), 15*pt, w.carton+" "+fmt.Sprintf(w.nOfM, w.count(number), w.count(d.run.Files())))
	write(6*mm, regular(), 10*pt, joined(d.run.Title, d.run.Order))
	underline(c, cutTop(&room, mm), faintRule)
	cutTop(&room, 2*mm)
	write(5*mm, regular(), 8*pt, w.serials)
	write(10*mm, bold(), 26*pt, d.serials.formatRange(file.Serials))
	write(6*mm, bold(), 11*pt, d.unitName()+": "+w.count(file.Serials.Len()))
	write(5*mm, regular(), 8*pt, joined(w.cards+" "+d.cards.formatRange(d.run.printedCards(d.run.CardsOf(file))), d.FileName(number)))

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
