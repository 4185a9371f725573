package book

import (
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A pageDrawer draws one book.
type pageDrawer struct {
	style
	doc    *render.Document
	labels map[letterStyle]*render.Label
}

type letterStyle struct {
	letter rune
	size   render.Length
}

func (p *pageDrawer) drawTitlePage(c *render.Canvas) {
	body := p.body(1)
	at := render.Point{X: body.Centre().X, Y: body.Y + max(body.H*2/5, p.titlePage.height()/2+p.titlePage.size/2)}
	p.drawLines(c, at, p.titlePage, render.Centre)
	for _, side := range []render.Length{-1, 1} {
		y := side * (p.titlePage.height() + p.titlePage.size) / 2
		c.Line(at.Add(-body.W/6, y), at.Add(body.W/6, y), render.Pen{Width: 3 * pt / 2})
	}
}

func (p *pageDrawer) addPuzzle(e *entry) {
	l := e.layout
	head := p.headHeight(l.title)
	p.addPage(func(c *render.Canvas, body render.Rect) {
		p.drawHead(c, body, e)
		// Spare height goes mostly to the foot, where it is least noticed.
		spare := max(0, body.H-head-framedLength(l.size.Rows, l.square)-p.listGap()-l.list.height())
		padding := min(spare/4, p.margin/2)
		grid := l.gridBoxAt(render.Point{X: body.Centre().X, Y: body.Y + head + padding/2}, l.square)
		p.drawGrid(c, grid, e)
		p.drawList(c, render.Point{X: body.Centre().X, Y: grid.frame.Bottom() + p.listGap() + padding}, grid.frame.W-l.square, l.list)
		p.drawHints(c, e)
	})
	for _, list := range l.listPages {
		p.addPage(func(c *render.Canvas, body render.Rect) {
			p.drawHead(c, body, e)
			p.drawList(c, render.Point{X: body.Centre().X, Y: body.Y + head}, body.W, list)
		})
	}
}

func (p *pageDrawer) addAnswers(page answerPage) {
	width, height := p.answerRoom(page.arrangement)
	p.addPage(func(c *render.Canvas, body render.Rect) {
		title := heading{[]string{p.answers}, p.title.most * 3 / 4}
		p.drawLines(c, render.Point{X: body.Centre().X, Y: body.Y + title.leading()/2}, title, render.Centre)
		for i, e := range page.entries {
			across, down := render.Length(i%page.across), render.Length(i/page.across)
			top := render.Point{
				X: body.X + across*(width+p.answerGap()) + width/2,
				Y: body.Y + p.answersHeadHeight() + down*(height+p.captionHeight()+p.answerGap()),
			}
			square := min(e.layout.squareIn(width, height), e.layout.square)
			grid := e.layout.gridBoxAt(top.Add(0, p.captionHeight()), square)

			// The number identifies the puzzle, so a long title may be cut short.
			caption := fmt.Sprintf("%d. %s", e.number, e.chapter.Title)
			c.Text(top.Add(0, p.captionHeight()/3), p.bold.Truncate(caption, p.small, width),
				render.Style{Font: p.bold, Size: p.small, Align: render.Centre, Middle: true})
			drawRings(c, grid, e.Words)
			p.drawGrid(c, grid, e)
		}
	})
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

// drawHead draws a puzzle's number, white on black, and its title.
func (p *pageDrawer) drawHead(c *render.Canvas, body render.Rect, e *entry) {
	title, number := e.layout.title, strconv.Itoa(e.number)
	middle := body.Y + max(title.height(), p.badgeHeight())/2
	badge := render.Rect{X: body.X, Y: middle - p.badgeHeight()/2, W: p.badgeWidth(number), H: p.badgeHeight()}
	c.Fill(render.RoundedRect{Rect: badge, Radius: badge.H / 2}, render.Black)
	c.Text(badge.Centre(), number, render.Style{Font: p.bold, Size: p.badgeFontSize(), Colour: render.White, Align: render.Centre, Middle: true})
	p.drawLines(c, render.Point{X: badge.Right() + p.small, Y: middle}, title, render.Left)
}

// drawLines centres a heading's lines on the height of a point.
func (p *pageDrawer) drawLines(c *render.Canvas, at render.Point, h heading, align render.Align) {
	at.Y -= (h.height() - h.leading()) / 2
	for _, line := range h.lines {
		c.Text(at, line, render.Style{Font: p.bold, Size: h.size, Align: align, Middle: true})
		at.Y += h.leading()
	}
}

func (p *pageDrawer) drawGrid(c *render.Canvas, box gridBox, e *entry) {
	pen := render.Pen{Width: min(max(box.square/24, pt/2), 3*pt/2)}
	c.Stroke(render.RoundedRect{Rect: box.frame.Inset(pen.Width / 2), Radius: box.square / 3}, pen)
	size := box.square * e.layout.letterPercent / 100
	for row, letters := range e.Grid {
		for column, letter := range []rune(letters) {
			key := letterStyle{letter, size}
			label, known := p.labels[key]
			if !known {
				label = p.doc.Label(string(letter), render.Style{Font: p.text, Size: size, Align: render.Centre, Middle: true})
				p.labels[key] = label
			}
			c.Show(box.centre(row+1, column+1), label)
		}
	}
}

// drawList centres a list under a point, and spreads it towards a width.
func (p *pageDrawer) drawList(c *render.Canvas, top render.Point, width render.Length, list listBlock) {
	gap := list.leastGap()
	if gaps := render.Length(len(list.columns) - 1); gaps > 0 {
		gap = min(max(gap, (width-list.width(0))/gaps), 6*list.size)
	}
	x := top.X - list.width(gap)/2
	for _, column := range list.columns {
		for i, word := range column.words {
			at := render.Point{X: x, Y: top.Y + render.Length(i)*list.leading + list.leading/2}
			c.Text(at, word.Text, render.Style{Font: p.text, Size: list.size, Middle: true})
		}
		x += column.width + gap
	}
}

// drawRings shades every answer before it outlines any, so that crossing rings
// stay whole.
func drawRings(c *render.Canvas, box gridBox, answers []wordsearch.Answer) {
	rings := make([]render.Capsule, len(answers))
	for i, answer := range answers {
		last := lastSquare(answer)
		rings[i] = render.Capsule{From: box.centre(answer.Row, answer.Column), To: box.centre(last.Row, last.Column), Radius: box.square * 41 / 100}
		if last.Row != answer.Row && last.Column != answer.Column {
			rings[i].Radius = box.square * 35 / 100 // Diagonals lie closer together.
		}
		c.Fill(rings[i], render.Black.Tint(14))
	}
	for _, ring := range rings {
		c.Stroke(ring, render.Pen{Width: max(box.square/36, 2*pt/5)})
	}
}

// leastArrowPitch is the room that the foot must have for each arrow.
const leastArrowPitch = 7 * pt

// drawHints prints the answer's page and the directions of the words in the foot,
// on the side of the spine.
func (p *pageDrawer) drawHints(c *render.Canvas, e *entry) {
	hint := p.answers + " " + strconv.Itoa(e.answerPage)
	at, align := p.foot(e.page, !isRightHand(e.page))
	c.Text(at, hint, render.Style{Font: p.text, Size: p.small, Align: align, Middle: true})

	from := p.text.Width(hint, p.small) + p.small
	to := p.width - p.bold.Width(strconv.Itoa(e.page), p.small) - p.small
	pitch := min(p.small*5/4, (to-from)/8)
	row := render.Length(len(e.chapter.Directions)) * pitch
	offset := max(from, (p.width-row)/2)
	if align == render.Right {
		offset = -offset - row
	}
	for i, direction := range e.chapter.Directions {
		drawArrow(c, at.Add(offset+render.Length(i)*pitch+pitch/2, 0), pitch/3, direction)
	}
}

// drawArrow draws lines, since a user's font may have no arrows.
func drawArrow(c *render.Canvas, centre render.Point, half render.Length, direction wordsearch.Direction) {
	pen := render.Pen{Width: half / 5, Round: true}
	c.Within(render.Transform{Origin: centre, Degrees: 90 - 45*int(direction)}, func() {
		c.Line(render.Point{X: -half}, render.Point{X: half}, pen)
		c.Stroke(render.Polyline{{X: half / 3, Y: -half * 3 / 5}, {X: half}, {X: half / 3, Y: half * 3 / 5}}, pen)
	})
}
