package book

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A pageDrawer draws one book.
type pageDrawer struct {
	*bookPlan
	doc    *render.Document
	labels map[letterStyle]*letterLabels
}

type documentMaker func(render.Setup) (*render.Document, error)

func newPageDrawer(newDocument documentMaker, design Design, chapters []Chapter) (*pageDrawer, error) {
	plan, err := planBook(design, chapters)
	if err != nil {
		return nil, err
	}
	doc, err := newDocument(plan.Setup)
	return &pageDrawer{plan, doc, map[letterStyle]*letterLabels{}}, err
}

// planBook is paginate for puzzles that have been made.
func planBook(design Design, chapters []Chapter) (*bookPlan, error) {
	contents := make([][]Contents, len(chapters))
	for i := range chapters {
		var err error
		if contents[i], err = chapters[i].contents(); err != nil {
			return nil, fmt.Errorf("chapter %d: %w", i+1, err)
		}
	}
	plan, err := paginate(design, contents)
	if err != nil {
		return nil, err
	}
	entries := plan.entries
	for _, chapter := range chapters {
		for _, puzzle := range chapter.Puzzles {
			entries[0].Puzzle, entries[0].directions, entries = puzzle, chapter.Directions, entries[1:]
		}
	}
	return plan, nil
}

func (p *pageDrawer) addBlankPagesTo(page int) {
	for range page - p.doc.Pages() {
		p.doc.Page(func(*render.Canvas) {})
	}
}

// addPage adds a numbered page, and has draw fill its body.
func (p *pageDrawer) addPage(draw func(c *render.Canvas, body render.Rect)) {
	page := p.doc.Pages() + 1
	p.doc.Page(func(c *render.Canvas) {
		draw(c, p.body(page))
		at, align := p.foot(page, isRightHand(page))
		c.Text(at, strconv.Itoa(page), render.Style{Font: p.bold, Size: p.small, Align: align, Middle: true})
	})
}

// addPuzzlePage is addPage, but for a worksheet, which has no number.
func (p *pageDrawer) addPuzzlePage(draw func(c *render.Canvas, body render.Rect)) {
	if p.Worksheet {
		p.doc.Page(func(c *render.Canvas) { draw(c, p.body(1)) })
	} else {
		p.addPage(draw)
	}
}

func (p *pageDrawer) addPuzzle(e *entry) {
	l := e.layout
	p.addBlankPagesTo(e.page - 1)
	p.addPuzzlePage(func(c *render.Canvas, body render.Rect) {
		p.drawTop(c, body, e)
		// Spare height goes mostly to the foot, where it is least noticed.
		padding := min(max(0, l.spare(p.style))/4, p.margin/2)
		top := render.Point{X: body.Centre().X, Y: body.Y + p.topHeight(l.title) + padding/2}
		grid := l.gridBoxAt(top, l.square, l.letter)
		p.drawGrid(c, grid, e, nil)
		top.Y = grid.frame.Bottom() + padding
		if len(l.listPages) == 0 {
			top.Y += p.listGap()
		}
		p.drawList(c, top, grid.frame.W-l.square, l.list)
		p.drawMessage(c, top.Add(0, l.list.height()), l.message)
		p.drawFoot(c, e)
	})
	for _, list := range l.listPages {
		p.addPuzzlePage(func(c *render.Canvas, body render.Rect) {
			p.drawHead(c, body, e)
			p.drawList(c, render.Point{X: body.Centre().X, Y: body.Y + p.headHeight(l.title)}, body.W, list)
		})
	}
}

// drawTop draws what stands above a grid.
func (p *pageDrawer) drawTop(c *render.Canvas, body render.Rect, e *entry) {
	if !p.Worksheet {
		p.drawHead(c, body, e)
		return
	}
	y, middle := body.Y+p.prose*3/2, body.X+body.W*3/5
	for _, field := range []struct {
		label    string
		from, to render.Length
	}{{p.name, body.X, middle - p.prose}, {p.date, middle, body.Right()}} {
		c.Text(render.Point{X: field.from, Y: y}, field.label, render.Style{Font: p.plain, Size: p.prose})
		start := min(field.from+p.plain.Width(field.label, p.prose)+p.prose/2, field.to)
		c.Line(render.Point{X: start, Y: y + pt}, render.Point{X: field.to, Y: y + pt}, p.pen(0))
	}
	body.Y += p.nameHeight()
	p.drawHead(c, body, e)
	p.drawParagraph(c, render.Point{X: body.X, Y: body.Y + p.headHeight(e.layout.title) - p.prose/3}, p.instruction, render.Left, render.Black)
}

// drawHead draws a puzzle's number, white on black, and its title.
func (p *pageDrawer) drawHead(c *render.Canvas, body render.Rect, e *entry) {
	title, number := e.layout.title, strconv.Itoa(e.number)
	middle := body.Y + max(title.height(), p.badgeHeight())/2
	badge := render.Rect{X: body.X, Y: middle - p.badgeHeight()/2, W: p.badgeWidth(number), H: p.badgeHeight()}
	c.Fill(render.RoundedRect{Rect: badge, Radius: badge.H / 2}, render.Black)
	c.Text(badge.Centre(), number, render.Style{Font: p.bold, Size: p.badgeFontSize(), Colour: render.White, Align: render.Centre, Middle: true})
	p.drawLines(c, render.Point{X: badge.Right() + p.small, Y: middle}, title, render.Left, render.Black)
}

// drawLines centres a heading's lines on the height of a point.
func (s *style) drawLines(c *render.Canvas, at render.Point, h heading, align render.Align, colour render.Colour) {
	at.Y -= (h.height() - h.leading()) / 2
	for _, line := range h.lines {
		c.Text(at, line, render.Style{Font: s.bold, Size: h.size, Colour: colour, Align: align, Middle: true})
		at.Y += h.leading()
	}
}

// drawParagraph draws from a top edge, and returns the bottom one.
func (s *style) drawParagraph(c *render.Canvas, top render.Point, text paragraph, align render.Align, colour render.Colour) render.Length {
	for _, line := range text.lines {
		c.Text(top.Add(0, text.leading()/2), line, render.Style{Font: s.plain, Size: text.size, Colour: colour, Align: align, Middle: true})
		top.Y += text.leading()
	}
	return top.Y
}

// leastArrowPitch is the room that the foot must have for each arrow.
const leastArrowPitch = 7 * pt

// drawFoot prints the answer's page, on the side of the spine, and the directions of
// the words.
func (p *pageDrawer) drawFoot(c *render.Canvas, e *entry) {
	at, align := p.foot(e.page, !isRightHand(e.page))
	if p.Worksheet {
		p.drawArrows(c, render.Point{X: p.body(1).Centre().X, Y: at.Y - p.small/3}, min(2*p.prose, p.width/8), e.directions)
		return
	}
	hint := p.hint(e.answerPage)
	c.Text(at, hint, render.Style{Font: p.text, Size: p.small, Align: align, Middle: true})

	from := p.text.Width(hint, p.small) + p.small
	to := p.width - p.bold.Width(strconv.Itoa(e.page), p.small) - p.small
	pitch := min(p.small*5/4, (to-from)/8)
	row := render.Length(len(e.directions)) * pitch
	offset := max(from, (p.width-row)/2)
	if align == render.Right {
		offset = -offset - row
	}
	p.drawArrows(c, at.Add(offset+row/2, 0), pitch, e.directions)
}

// hint says where an answer is: in words, if the foot has room and the font the letters.
func (p *pageDrawer) hint(page int) string {
	longest := strings.Replace(p.answerOn, "%d", strconv.Itoa(p.pages), 1) + strconv.Itoa(p.pages)
	if p.Steady && p.text.Check(longest) == nil && p.text.Width(longest, p.small)+3*p.small+8*leastArrowPitch <= p.width {
		return fmt.Sprintf(p.answerOn, page)
	}
	return p.answers + " " + strconv.Itoa(page)
}

// drawArrows draws lines, since a user's font may have no arrows.
func (p *pageDrawer) drawArrows(c *render.Canvas, middle render.Point, pitch render.Length, directions []wordsearch.Direction) {
	half := pitch / 3
	pen := p.pen(min(half/5, 3*pt/2))
	pen.Round = true
	left := middle.X - render.Length(len(directions))*pitch/2
	for i, direction := range directions {
		centre := render.Point{X: left + render.Length(i)*pitch + pitch/2, Y: middle.Y}
		c.Within(render.Transform{Origin: centre, Degrees: 90 - 45*int(direction)}, func() {
			c.Line(render.Point{X: -half}, render.Point{X: half}, pen)
			c.Stroke(render.Polyline{{X: half / 3, Y: -half * 3 / 5}, {X: half}, {X: half / 3, Y: half * 3 / 5}}, pen)
		})
	}
}
