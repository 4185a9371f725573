package sheets

import (
	"github.com/tirada/tirada/pkg/render"
)

// heads sets B I N G O over the columns.
func (t *textFitter) heads(game int) (letters []textLine) {
	if !t.look.hasHeads() {
		return nil
	}
	for column, letter := range "BINGO" {
		box := t.layout.square(0, column)
		box.Y, box.H = t.layout.heads.Y, t.layout.heads.H
		line := t.fitUpTo("paper", string(letter), box, bold(), min(box.H, t.layout.numberSize*5/4), render.Centre)
		if t.look.isBold() {
			line.style.Colour = t.run.Colours[game].contrast()
		}
		letters = append(letters, line)
	}
	return letters
}

// freeCentre labels the middle square, and leaves room in it for the card's number.
func (t *textFitter) freeCentre() []textLine {
	if !t.run.Variant().HasFreeCentre() {
		return nil
	}
	box := t.layout.square(t.layout.rows/2, t.layout.columns/2)
	box = box.Inset(min(box.W, box.H) / 12)
	number := t.widestNumber(t.cards)
	if t.look.numberFont.Width(number, smallestText) > box.W {
		t.fail(t.tooNarrow())
	}
	cutTop(&box, box.H/12)
	cutBottom(&box, box.H/11)
	above := cutTop(&box, box.H*2/5)
	t.out.centre = t.fitUpTo("paper", number, box, bold(), box.H*4/5, render.Centre)
	return []textLine{t.fitUpTo("paper", t.words.free, above, regular(), above.H*4/5, render.Centre)}
}

func (t *textFitter) tooNarrow() error {
	return settingErrorf("paper", "a card %v wide has no room for its numbers and code; use larger paper or fewer %s", t.layout.card.W, t.run.fewer())
}

// plainBand sets the text under a card, which identifies it once it is cut from
// its piece.
func (t *textFitter) plainBand(game int) []textLine {
	box := t.padded(t.layout.band)
	cutBottom(&box, t.layout.scaled(pt/2)) // the frame is thicker than the rule above
	orderBox, align := box, render.Right
	besideBars := t.run.Barcode && t.look.hasBarsInBand()
	if besideBars {
		box.W, align = t.out.barcode.quietFrom-box.X, render.Left
		box = box.Inset(t.layout.scaled(mm / 2))
		orderBox = cutBottom(&box, box.H/2)
	}
	notes := joined(t.gameName(game), t.run.Price)
	if !besideBars {
		orderBox.W -= min(t.widthOf(notes+"  ", bold(), smallestText), box.W/2)
	}
	name := t.run.Order
	if t.run.Proof {
		// A proof's name is longer than its order's, and nobody needs it whole.
		_, font := firstFont(name+"...", t.run.Font, regular())
		name = font.Truncate(name, smallestText, orderBox.W-pt)
	}
	order := t.fit("order", name, orderBox, regular(), 6*pt, render.Left)
	if !besideBars {
		cutLeft(&box, order.width()+bold().Width("  ", smallestText))
	}
	// The header has the title whole, so a card repeats it only if there is room.
	if longer := joined(t.run.Title, notes); t.widthOf(longer, bold(), max(smallestText, t.layout.scaled(6*pt))) <= box.W {
		notes = longer
	}
	return []textLine{order, t.fit("price", notes, box, bold(), 13*pt/2, align)}
}

// smallestInBand is the least size of a title in a solid border, where small
// letters fill in.
const smallestInBand = 6 * pt

// boldBand sets the colour's name, the game, the title and the price in the border.
func (t *textFitter) boldBand(game int) []textLine {
	box := t.padded(t.layout.band)
	left, right := joined(t.colourName(game), t.gameName(game)), joined(t.run.Title, t.run.Price)
	if t.run.Title != "" && t.widthOf(left, bold(), smallestInBand)+t.widthOf(right, bold(), smallestInBand)+2*smallestInBand > box.W {
		if right = t.run.Price; !t.look.header {
			t.fail(settingErrorf("title", "it is too long for a card %v wide; shorten it", t.layout.card.W))
		}
	}
	lines := t.fitEnds([...]string{"paper", t.run.blameInBand(right)}, [...]string{left, right}, box, bold(), t.layout.scaled(9*pt))
	for i := range lines {
		lines[i].style.Colour = t.run.Colours[game].contrast()
	}
	return lines
}

// blameInBand returns the setting to blame if text that ends with the price cannot be printed.
func (d *Design) blameInBand(text string) string {
	if text == d.Price || bold().Check(d.Price) != nil {
		return "price"
	}
	return "title"
}

// imprint sets the set and the maker, and the footer if it is not under the piece.
func (t *textFitter) imprint() []textLine {
	if t.layout.imprint.H == 0 {
		return nil
	}
	footer := t.run.Footer
	if t.look.footer {
		footer = ""
	}
	largest := t.layout.scaled(6 * pt)
	if t.look.isBold() {
		largest = t.layout.imprint.H * 82 / 100
	}
	return t.fitEnds([...]string{t.run.blameInImprint(), "footer"}, [...]string{t.setAndMaker(), footer}, t.padded(t.layout.imprint), regular(), largest)
}

func (d *Design) blameInImprint() string {
	if len(d.Set) > len(d.Maker) || regular().Check(d.Set) != nil {
		return "set"
	}
	return "maker"
}

func (p *Printer) setAndMaker() string {
	if p.run.Set == "" {
		return p.run.Maker
	}
	return joined(p.words.set+" "+p.run.Set, p.run.Maker)
}

func (t *textFitter) widthOf(text string, builtIn *render.Font, size render.Length) render.Length {
	text, font := firstFont(text, t.run.Font, builtIn)
	return font.Width(text, size)
}

func (t *textFitter) padded(strip render.Rect) render.Rect {
	padding := t.layout.scaled(5 * mm / 2)
	if t.look.isBold() {
		padding = t.layout.scaled(3 * mm / 2)
	}
	cutLeft(&strip, padding)
	cutRight(&strip, padding)
	return strip
}
