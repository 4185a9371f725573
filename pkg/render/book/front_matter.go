package book

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// pagesBeforeContents are a paperback's title, copyright and instructions.
const pagesBeforeContents = 3

// frontPages counts those before the puzzles, without a blank one.
func (b *bookPlan) frontPages() int {
	switch {
	case b.Paperback != nil:
		return pagesBeforeContents + b.contentsLayout().pages
	case b.isBound():
		return 1
	}
	return 0
}

func (p *pageDrawer) addFrontMatter() {
	if p.isBound() {
		p.doc.Page(p.drawTitlePage)
	}
	if p.Paperback != nil {
		p.doc.Page(p.drawCopyright)
		p.addPage(p.drawInstructions)
		p.addContents()
	}
}

func (s style) fitAuthor() (heading, error) {
	author, err := fitHeading(s, s.Paperback.Author, sizeRange{s.title.least, s.title.most * 4 / 5}, s.width, 2)
	if err != nil {
		return heading{}, fmt.Errorf("the author %w", err)
	}
	return author, nil
}

func (b *bookPlan) subtitle() string { return fmt.Sprintf(b.puzzles, len(b.entries)) }

func (p *pageDrawer) drawTitlePage(c *render.Canvas) {
	body := p.body(1)
	at := render.Point{X: body.Centre().X, Y: body.Y + max(body.H*2/5, p.titlePage.height()/2+p.titlePage.size/2)}
	p.drawLines(c, at, p.titlePage, render.Centre, render.Black)
	toRule := (p.titlePage.height() + p.titlePage.size) / 2
	for _, y := range []render.Length{-toRule, toRule} {
		c.Line(at.Add(-body.W/6, y), at.Add(body.W/6, y), render.Pen{Width: 3 * pt / 2})
	}
	if p.Paperback != nil {
		p.drawParagraph(c, at.Add(0, toRule+p.prose), p.paragraph(p.subtitle(), p.prose*5/4, body.W), render.Centre, render.Black)
		author, _ := p.fitAuthor() // newStyle has tried it.
		p.drawLines(c, render.Point{X: at.X, Y: body.Bottom() - author.height()/2}, author, render.Centre, render.Black)
	}
}

func (p *pageDrawer) drawCopyright(c *render.Canvas) {
	body := p.body(2)
	notice := strings.TrimSpace(fmt.Sprintf("© %d %s", p.Setup.Date.UTC().Year(), p.Paperback.Author))
	text := p.paragraph(p.TitlePage+"\n"+notice+"\n"+p.rights, p.small, body.W)
	p.drawParagraph(c, render.Point{X: body.X, Y: body.Bottom() - text.height()}, text, render.Left, render.Black)
}

// drawFrontHeading returns the top of what follows it.
func (p *pageDrawer) drawFrontHeading(c *render.Canvas, body render.Rect, text string) render.Length {
	size, _ := p.bold.Fit(text, body.W, p.title.least, p.title.most) // The foot of a page is wider.
	p.drawLines(c, render.Point{X: body.X, Y: body.Y + p.title.most*3/4}, heading{[]string{text}, size}, render.Left, render.Black)
	return body.Y + p.frontHeadHeight()
}

func (s style) frontHeadHeight() render.Length { return 2 * s.title.most }

func (p *pageDrawer) drawInstructions(c *render.Canvas, body render.Rect) {
	sentences := []string{p.task() + " " + p.rules}
	if slices.ContainsFunc(p.openers, func(e *entry) bool { return e.layout.Message.Text != "" }) {
		sentences = append(sentences, p.message+".")
	}
	sentences = append(sentences, p.arrows)
	top, pitch := render.Point{X: body.X, Y: p.drawFrontHeading(c, body, p.howTo)}, min(body.W/8, 14*mm)
	// The type is larger than elsewhere, as far as the page allows.
	size := max(p.prose, 14*pt)
	for size > kdpLeastType && top.Y+p.paragraph(strings.Join(sentences, "\n\n"), size, body.W).height()+3*pitch/2 > body.Bottom() {
		size -= pt
	}
	bottom := p.drawParagraph(c, top, p.paragraph(strings.Join(sentences, "\n\n"), size, body.W), render.Left, render.Black)
	p.drawArrows(c, render.Point{X: body.Centre().X, Y: bottom + pitch}, pitch, p.entries[0].directions)
}

// A contentsLayout spreads the chapters, and a last line for the answers, evenly over
// the fewest pages.
type contentsLayout struct {
	pages, columns, rows int
	leading              render.Length
}

func (b *bookPlan) contentsLayout() contentsLayout {
	column := 15 * b.prose
	for _, e := range b.openers {
		column = max(column, b.plain.Width(e.layout.Title, b.prose)+6*b.prose) // The rest is for its page and the gap.
	}
	parts := func(whole, part int) int { return (whole + part - 1) / part }
	l := contentsLayout{leading: b.prose * 3 / 2}
	lines, room := len(b.openers)+1, b.height-b.frontHeadHeight()
	mostRows := int(room / l.leading)
	l.columns = min(parts(lines, mostRows), max(1, int((b.width+b.prose)/column)))
	l.pages = parts(lines, mostRows*l.columns)
	l.rows = parts(lines, l.pages*l.columns)
	l.leading = min(room/render.Length(l.rows), 2*b.prose)
	return l
}

type contentsLine struct {
	title string
	page  int
}

func (p *pageDrawer) addContents() {
	var lines []contentsLine
	for _, e := range p.openers {
		lines = append(lines, contentsLine{e.layout.Title, e.page})
	}
	lines = append(lines, contentsLine{p.answers, p.entries[0].answerPage})
	l, gap := p.contentsLayout(), 2*p.prose
	width := (p.width+gap)/render.Length(l.columns) - gap
	for part := range slices.Chunk(lines, l.rows*l.columns) {
		p.addPage(func(c *render.Canvas, body render.Rect) {
			top := p.drawFrontHeading(c, body, p.contents)
			for i, line := range part {
				left := render.Point{X: body.X + render.Length(i/l.rows)*(width+gap), Y: top + render.Length(i%l.rows)*l.leading + p.prose}
				p.drawContentsLine(c, left, width, line)
			}
		})
	}
}

func (p *pageDrawer) drawContentsLine(c *render.Canvas, left render.Point, width render.Length, line contentsLine) {
	style, page := render.Style{Font: p.plain, Size: p.prose}, strconv.Itoa(line.page)
	room := width - p.plain.Width(page, p.prose) - p.prose/2
	title := p.plain.Truncate(line.title, p.prose, room-p.prose)
	c.Text(left, title, style)
	c.Line(left.Add(p.plain.Width(title, p.prose)+p.prose/2, 0), left.Add(room, 0), render.Pen{Width: kdpLeastLine, Colour: render.Black.Tint(30)})
	style.Align = render.Right
	c.Text(left.Add(width, 0), page, style)
}
