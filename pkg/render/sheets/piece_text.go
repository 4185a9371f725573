package sheets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
// It draws nothing if the design has no such line.
func (l *textLine) drawValue(c *render.Canvas, offset render.Point, text []byte) {
	if l.text != "" {
		c.Text(l.at.Add(offset.X, offset.Y), string(text), l.style)
	}
}

func (l *textLine) width() render.Length { return l.style.Font.Width(l.text, l.style.Size) }

// A pieceText is all the text around a piece's numbers, fitted once for a whole run.
type pieceText struct {
	// perPiece and perCard are alike on every piece of a game, and indexed by game.
	perPiece, perCard [][]textLine
	// These differ on every card, so each holds the widest value as a placeholder.
	headSerial, serial, card, code, centre textLine

	logo    render.Rect
	barcode barcodeArea
	cover   coverText
	// lacking has the lines that the run's own font cannot print.
	lacking []string
}

// A textFitter fits lines of text into boxes, and keeps the first error.
type textFitter struct {
	*Printer
	look   *look
	layout *pieceLayout
	out    pieceText
	err    error
}

func fitPieceText(p *Printer, l *look) (pieceText, error) {
	t := textFitter{Printer: p, look: l, layout: &p.imposition.layout}
	shared := append(t.freeCentre(), t.caption()...)
	if p.run.Barcode {
		var err error
		t.out.barcode, err = placeBarcode(t.layout.bars, p.cards, l.hasBarsInBand())
		t.fail(err)
	}
	imprint := t.imprint()
	for game := range p.run.Games() {
		t.out.perPiece = append(t.out.perPiece, append(t.header(game), t.footer()))
		band := t.plainBand
		if l.isBold() {
			band = t.boldBand
		}
		t.out.perCard = append(t.out.perCard, slices.Concat(band(game), imprint, t.heads(game), shared))
	}
	if p.run.HasCover {
		t.out.cover = t.cover()
	}
	return t.out, t.err
}

func (t *textFitter) fail(err error) { t.err = cmp.Or(t.err, err) }

// inFont returns text with the run's own font, if there is one and it can print it.
func (t *textFitter) inFont(text string, builtIn *render.Font) (string, *render.Font) {
	printed, font := firstFont(text, t.run.Font, builtIn)
	if t.run.Font != nil && font != t.run.Font && !slices.Contains(t.out.lacking, text) {
		t.out.lacking = append(t.out.lacking, text)
	}
	return printed, font
}

// fit sets text in a box, as large as on A4 if there is room. If it cannot be
// printed, the error names the given setting.
func (t *textFitter) fit(setting, text string, box render.Rect, builtIn *render.Font, onA4 render.Length, align render.Align) textLine {
	return t.fitUpTo(setting, text, box, builtIn, t.layout.scaled(onA4), align)
}

func (t *textFitter) fitUpTo(setting, text string, box render.Rect, builtIn *render.Font, largest render.Length, align render.Align) textLine {
	text, font := t.inFont(text, builtIn)
	size, err := font.Fit(text, box.W, smallestText, max(smallestText, largest))
	if err != nil {
		t.fail(&SettingError{setting, err})
	}
	at := render.Point{X: box.X + box.W*render.Length(align)/2, Y: box.Centre().Y}
	return textLine{text, at, render.Style{Font: font, Size: size, Align: align, Middle: true}}
}

// fitEnds sets two texts of one size at the ends of a box. Each has a setting to blame.
func (t *textFitter) fitEnds(settings, texts [2]string, box render.Rect, builtIn *render.Font, largest render.Length) []textLine {
	const probe = 10 * pt
	var widths [2]render.Length
	for i, text := range texts {
		text, font := t.inFont(text, builtIn)
		widths[i] = font.Width(text, probe)
	}
	total, blamed := max(1, widths[0]+widths[1]), settings[0]
	if widths[0] > 0 && widths[1] > 0 {
		total += 2 * probe
	}
	if widths[1] > widths[0] {
		blamed = settings[1]
	}
	size := min(max(smallestText, largest), probe*box.W/total)
	if size < smallestText {
		t.fail(settingErrorf(blamed, "%.60q is too long for a card %v wide; shorten it, or use larger cards", joined(texts[0], texts[1]), t.layout.card.W))
	}
	return []textLine{
		t.fitUpTo(settings[0], texts[0], box, builtIn, size, render.Left),
		t.fitUpTo(settings[1], texts[1], box, builtIn, size, render.Right),
	}
}

// serialWord is the word for what a serial numbers.
func (p *Printer) serialWord() string {
	switch {
	case p.run.makesBooks():
		return p.words.book
	case p.run.pieceIsSeries():
		return p.words.series
	}
	return p.words.serial
}

func (t *textFitter) gameName(game int) string {
	if !t.run.makesBooks() {
		return ""
	}
	return fmt.Sprintf("%s %d", t.words.game, game+1)
}

func (t *textFitter) colourName(game int) string {
	return strings.ToUpper(t.run.Colours[game].name(t.run.Language))
}

// widestNumber returns a placeholder for the numbers of a format.
func (t *textFitter) widestNumber(format numberFormat) string {
	return widest(t.look.numberFont, digits, int(format))
}

func (t *textFitter) header(game int) []textLine {
	if !t.look.header {
		return nil
	}
	layout, box, out := t.layout, t.layout.header, &t.out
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
	out.headSerial = t.fit("paper", t.widestNumber(t.serials), corner, bold(), 17*pt, render.Right)
	cutRight(&box, max(word.width(), out.headSerial.width())+space)
	lines := []textLine{word}

	notes := t.run.Price
	if t.run.makesBooks() {
		notes = joined(t.gameName(game), t.colourName(game), t.run.Price)
	}
	titleSize := 26 * pt
	if notes != "" {
		titleSize = 19 * pt
		lines = append(lines, t.fit("price", notes, cutBottom(&box, box.H*2/5), bold(), 11*pt, render.Left))
	}
	return append(lines, t.fit("title", cmp.Or(t.run.Title, "BINGO"), box, bold(), titleSize, render.Left))
}

func (t *textFitter) footer() textLine {
	box, text := t.layout.footer, ""
	if cutTop(&box, box.H/3); t.look.footer {
		text = t.run.Footer
	}
	return t.fit("footer", text, box, regular(), 15*pt/2, render.Centre)
}
