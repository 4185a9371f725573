package sheets

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// smallestText still prints cleanly on uncoated paper.
const smallestText = 9 * pt / 2

// A textLine is text with its place and style.
type textLine struct {
	text  string
	at    render.Point
	style render.Style
}

func (l *textLine) draw(c *render.Canvas) { c.Text(l.at, l.text, l.style) }

// drawValue draws other text in the line's place and style, moved by an offset.
func (l *textLine) drawValue(c *render.Canvas, offset render.Point, text []byte) {
	c.Text(l.at.Add(offset.X, offset.Y), string(text), l.style)
}

func (l *textLine) width() render.Length { return l.style.Font.Width(l.text, l.style.Size) }

// A seriesText is all the text around a series' numbers, fitted once for a whole
// run.
type seriesText struct {
	// perSeries and perCard are alike on every series of a game, and indexed by game.
	perSeries, perCard [][]textLine
	// These differ on every card, so each holds the widest value as a placeholder.
	headSerial, serial, card, code textLine

	logo    render.Rect
	barcode barcodeArea
}

// A textFitter fits lines of text into boxes, and keeps the first error.
type textFitter struct {
	*Printer
	layout *seriesLayout
	err    error
}

func fitSeriesText(p *Printer) (seriesText, error) {
	t := textFitter{Printer: p, layout: &p.imposition.layout}
	var out seriesText
	caption := t.caption(&out)
	for game := range p.run.Games() {
		out.perSeries = append(out.perSeries, t.headerAndFooter(&out, game))
		out.perCard = append(out.perCard, append(t.foot(&out, game), caption...))
	}
	return out, t.err
}

// fit sets text in a box, as large as on A4 if there is room. If it cannot be
// printed, the error names the given setting.
func (t *textFitter) fit(setting, text string, box render.Rect, font *render.Font, onA4 render.Length, align render.Align) textLine {
	size, err := font.Fit(text, box.W, smallestText, max(smallestText, t.layout.scaled(onA4)))
	if err != nil && t.err == nil {
		t.err = &SettingError{setting, err}
	}
	at := render.Point{X: box.X + box.W*render.Length(align)/2, Y: box.Centre().Y}
	return textLine{text, at, render.Style{Font: font, Size: size, Align: align, Middle: true}}
}

func (t *textFitter) serialWord() string {
	if t.run.makesBooks() {
		return t.words.book
	}
	return t.words.series
}

func (t *textFitter) gameName(game int) string {
	if !t.run.makesBooks() {
		return ""
	}
	return fmt.Sprintf("%s %d", t.words.game, game+1)
}

func (t *textFitter) headerAndFooter(out *seriesText, game int) []textLine {
	layout, box := t.layout, t.layout.header
	space := layout.scaled(4 * mm)
	if t.logo != nil {
		out.logo = t.logo.Fit(render.Rect{W: box.W / 4, H: box.H})
		out.logo.X, out.logo.Y = box.X, box.Y+out.logo.Y
		cutLeft(&box, out.logo.W+space)
	}

	corner := box
	corner = cutRight(&corner, box.W*2/5)
	above := cutTop(&corner, box.H*2/5)
	word := t.fit("paper", strings.ToUpper(t.serialWord()), above, regular(), 7*pt, render.Right)
	out.headSerial = t.fit("paper", t.serials.format(0), corner, bold(), 17*pt, render.Right)
	cutRight(&box, max(word.width(), out.headSerial.width())+space)
	lines := []textLine{word}

	notes := t.run.Price
	if t.run.makesBooks() {
		notes = joined(t.gameName(game), strings.ToUpper(t.run.Colours[game].name(t.run.Language)), t.run.Price)
	}
	titleSize := 26 * pt
	if notes != "" {
		titleSize = 19 * pt
		lines = append(lines, t.fit("price", notes, cutBottom(&box, box.H*2/5), bold(), 11*pt, render.Left))
	}
	title := t.fit("title", cmp.Or(t.run.Title, "BINGO"), box, bold(), titleSize, render.Left)
	footer := layout.footer
	cutTop(&footer, footer.H/3)
	return append(lines, title, t.fit("footer", t.run.Footer, footer, regular(), 15*pt/2, render.Centre))
}

// caption spreads three words and their values across the top of a card.
func (t *textFitter) caption(out *seriesText) (words []textLine) {
	box := t.padded(t.layout.caption)
	values := []*textLine{&out.serial, &out.card, &out.code}
	out.serial.text, out.card.text = t.serials.format(0), t.cards.format(0)
	out.code.text = strings.Repeat("W", len(bingo.Code{}))
	for _, word := range []string{t.serialWord(), t.words.card, t.words.code} {
		words = append(words, textLine{text: strings.ToUpper(word) + " "})
	}

	size := t.layout.scaled(10 * pt)
	var spare render.Length
	for ; ; size -= pt / 4 {
		spare = box.W
		for i, value := range values {
			words[i].style = render.Style{Font: regular(), Size: max(size*7/10, smallestText)}
			value.style = render.Style{Font: bold(), Size: size}
			spare -= words[i].width() + value.width()
		}
		if spare >= 2*size {
			break
		}
		if size < smallestText+pt {
			t.err = settingErrorf("paper", "a card %v wide has no room for its numbers and code; use larger paper or fewer series per sheet", t.layout.card.W)
			break
		}
	}
	at := render.Point{X: box.X, Y: box.Centre().Y + bold().CapHeight(size)/2}
	for i, value := range values {
		words[i].at, value.at = at, at.Add(words[i].width(), 0)
		at = value.at.Add(value.width()+spare/2, 0)
	}
	return words
}

// foot sets the text under a card, which identifies it once it is cut from its
// series.
func (t *textFitter) foot(out *seriesText, game int) []textLine {
	box := t.padded(t.layout.foot)
	cutBottom(&box, t.layout.scaled(pt/2)) // the frame is thicker than the rule above
	orderBox, align := box, render.Right
	if t.run.Barcode {
		var err error
		if out.barcode, err = placeBarcode(t.layout.foot, t.cards); err != nil && t.err == nil {
			t.err = err
		}
		box.W, align = out.barcode.quietFrom-box.X, render.Left
		box = box.Inset(t.layout.scaled(mm / 2))
		orderBox = cutBottom(&box, box.H/2)
	}
	notes := joined(t.gameName(game), t.run.Price)
	if !t.run.Barcode {
		orderBox.W -= min(bold().Width(notes+"  ", smallestText), box.W/2)
	}
	name := t.run.Order
	if t.run.Proof {
		// A proof's name is longer than its order's, and nobody needs it whole.
		name = regular().Truncate(name, smallestText, orderBox.W-pt)
	}
	order := t.fit("order", name, orderBox, regular(), 6*pt, render.Left)
	if !t.run.Barcode {
		cutLeft(&box, order.width()+bold().Width("  ", smallestText))
	}
	// The header has the title whole, so a card repeats it only if there is room.
	if longer := joined(t.run.Title, notes); bold().Width(longer, max(smallestText, t.layout.scaled(6*pt))) <= box.W {
		notes = longer
	}
	return []textLine{order, t.fit("price", notes, box, bold(), 13*pt/2, align)}
}

func (t *textFitter) padded(strip render.Rect) render.Rect {
	cutLeft(&strip, t.layout.scaled(5*mm/2))
	cutRight(&strip, t.layout.scaled(5*mm/2))
	return strip
}
