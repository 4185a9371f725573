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
	// Duplicates counts the series, or for other games the cards, that were dropped to make it so.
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
		text, font := firstFont(text, regular(), r.Font)
		for _, wrapped := range font.Wrap(text, bodySize, room.W-labelWidth) {
			c.Text(leftMiddle(cutTop(room, lineHeight)).Add(labelWidth, 0), wrapped, render.Style{Font: font, Size: bodySize, Middle: true})
		}
	}
	factIfAny := func(label, text string) {
		if text != "" {
			fact(label, text)
		}
	}
	space := func() { cutTop(room, 3*mm/2) }

	fact(w.order, joined(r.Order, r.Title))
	fact(w.date, r.Date.UTC().Format(time.DateOnly))
	factIfAny(w.set, r.Set)
	factIfAny(w.maker, r.Maker)
	fact(w.rules, d.rules())
	factIfAny(w.cut, d.cut())
	factIfAny(w.origin, d.origin())
	space()
	whole := r.Whole()
	if r.makesBooks() {
		fact(w.books, d.books())
	}
	fact(d.piecesName(), d.pieceCount())
	fact(w.cards, w.count(r.cardsOf(whole).Len()))
	fact(w.serials, d.serials.formatRange(whole.Serials))
	fact(w.sheets, w.count(whole.Sheets.Len()))
	space()
	condition, standard := string(r.Condition), ""
	if d.artwork.breaksPDFX() {
		condition, standard = "", fmt.Sprintf(w.notPDFX, r.Condition)
	}
	if size := d.imposition.layout.size; r.imposed() {
		fact(w.paper, joined(d.perSheet(), condition))
		fact(w.cutSize, fmt.Sprintf("%v × %v", size.Width, size.Height))
	} else {
		fact(w.paper, joined(r.Paper.String(), condition))
	}
	factIfAny(w.standard, standard)
	fact(w.finishing, d.finishing())
	factIfAny(w.perforations, d.perforations())
	space()
	fact(w.colours, "")
	d.drawColours(c, room, labelWidth)
	space()
	fact(w.uniqueness, d.uniquenessStatement())
}

// drawColours lists each game's ink and sheets, in two columns.
func (d *packingDrawer) drawColours(c *render.Canvas, room *render.Rect, indent render.Length) {
	const size = 8 * pt
	rows := ceilDiv(d.run.Games(), 2)
	area := cutTop(room, render.Length(rows)*lineHeight)
	cutLeft(&area, indent)
	for game, colour := range d.run.Colours {
		at := render.Point{X: area.X + render.Length(game/rows)*area.W/2, Y: area.Y + render.Length(game%rows)*lineHeight + lineHeight/2}
		c.Fill(render.Rect{X: at.X, Y: at.Y - 7*mm/4, W: 5 * mm, H: 7 * mm / 2}, colour.ink)
		text := strings.TrimSpace(colour.name(d.run.Language) + " " + colour.ink.String())
		if d.run.makesBooks() {
			text = fmt.Sprintf("%d. %s%s", game+1, text, d.sheetsPerGame())
		}
		style := render.Style{Size: size, Middle: true}
		if room, width := area.W/2-8*mm, regular().Width(text, size); width > room && !d.isFirstLook() {
			style.Size = size * room / width
		}
		c.Text(at.Add(7*mm, 0), text, style)
	}
}

// underline draws a line along the bottom of r.
func underline(c *render.Canvas, r render.Rect, pen render.Pen) {
	c.Line(render.Point{X: r.X, Y: r.Bottom()}, render.Point{X: r.Right(), Y: r.Bottom()}, pen)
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
			fmt.Sprintf("%d – %d", file.Sheets.First, file.Sheets.Last), d.cards.formatRange(d.run.printedCards(d.run.cardsOf(file))),
		})
	}
	return next
}
