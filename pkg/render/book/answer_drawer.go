package book

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

func (p *pageDrawer) addAllAnswers(ctx context.Context) error {
	for _, page := range p.answerPages {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.addPage(func(c *render.Canvas, body render.Rect) { p.drawAnswers(c, body, page) })
	}
	return nil
}

func (p *pageDrawer) drawAnswers(c *render.Canvas, body render.Rect, page answerPage) {
	if page.isHeaded {
		title := heading{[]string{p.answers}, p.title.most * 3 / 4}
		p.drawLines(c, render.Point{X: body.Centre().X, Y: body.Y + title.leading()/2}, title, render.Centre, render.Black)
	} else {
		number := p.doc.Pages() + 1
		at, align := p.foot(number, !isRightHand(number))
		c.Text(at, p.answers, render.Style{Font: p.text, Size: p.small, Align: align, Middle: true})
	}
	width, height := p.answerRoom(page.arrangement, page.isHeaded)
	squares, spare := make([]render.Length, len(page.entries)), height
	for i, e := range page.entries {
		_, room := p.gridRoom(e.layout, page.arrangement, page.isHeaded)
		squares[i] = min(e.layout.squareIn(width, room), e.layout.square)
		spare = min(spare, room-framedLength(e.layout.size.Rows, squares[i]))
	}
	for i, e := range page.entries {
		across, down := render.Length(i%page.across), render.Length(i/page.across)
		top := render.Point{
			X: body.X + across*(width+p.answerGap()) + width/2,
			Y: body.Y + p.answersHeadHeight(page.isHeaded) + down*(height+p.captionHeight()+p.answerGap()),
		}
		letter := p.answerLetter(e.layout, squares[i])
		if p.Steady {
			top.Y, letter = top.Y+spare/2, min(letter, e.layout.letter)
		}
		grid := e.layout.gridBoxAt(top.Add(0, p.captionHeight()), squares[i], letter)

		// The number identifies the puzzle, so a long title may be cut short.
		caption := fmt.Sprintf("%d. %s", e.number, e.layout.Title)
		c.Text(top.Add(0, p.captionMiddle()), p.bold.Truncate(caption, p.small, width),
			render.Style{Font: p.bold, Size: p.small, Align: render.Centre, Middle: true})
		p.drawAnswerGrid(c, grid, e)
		notes := p.notesOf(e.layout, page.arrangement)
		p.drawList(c, render.Point{X: top.X, Y: grid.frame.Bottom() + notes.size/3}, width, notes)
	}
}

// captionMiddle keeps a caption at the top of a steady page inside the margin.
func (s style) captionMiddle() render.Length {
	if s.Steady {
		return s.captionHeight() * 2 / 5
	}
	return s.captionHeight() / 3
}

// drawAnswerGrid shades every answer before it outlines any, so that crossing rings
// stay whole.
func (p *pageDrawer) drawAnswerGrid(c *render.Canvas, box gridBox, e *entry) {
	pen := p.pen(max(box.square/36, 2*pt/5))
	var isFiller []bool
	if p.Steady {
		pen, isFiller = render.Pen{Width: min(pen.Width, 3*pt/2), Colour: render.Black.Tint(ringTint)}, fillerOf(e)
	}
	// Darker shades lie on top, so that no diagonal is broken by a straight word.
	answers := slices.Clone(e.Words)
	slices.SortStableFunc(answers, func(a, b wordsearch.Answer) int { return p.shadeTint(a.Direction) - p.shadeTint(b.Direction) })
	for _, answer := range answers {
		c.Fill(box.ring(answer), render.Black.Tint(p.shadeTint(answer.Direction)))
	}
	for _, answer := range answers {
		c.Stroke(box.ring(answer), pen)
	}
	p.drawGrid(c, box, e, isFiller)
}

// Percentages of black in the answers of a steady book.
const ringTint, fillerTint = 60, 55

// shadeTint differs for the two diagonals in a steady book, so that the eye can follow
// each through a crossing.
func (s *style) shadeTint(direction wordsearch.Direction) int {
	switch {
	case !s.Steady:
		return 14
	case direction == wordsearch.NorthEast || direction == wordsearch.SouthWest:
		return 22
	case direction == wordsearch.SouthEast || direction == wordsearch.NorthWest:
		return 35
	}
	return 11
}

func (g gridBox) ring(answer wordsearch.Answer) render.Capsule {
	last := lastSquare(answer)
	ring := render.Capsule{From: g.centre(answer.Row, answer.Column), To: g.centre(last.Row, last.Column), Radius: g.square * 41 / 100}
	if last.Row != answer.Row && last.Column != answer.Column {
		ring.Radius = g.square * 35 / 100 // Diagonals lie closer together.
	}
	return ring
}

// fillerOf says of each square, row by row, whether it is in no word and not in the message.
func fillerOf(e *entry) []bool {
	columns := e.layout.size.Columns
	isUsed := make([]bool, columns*len(e.Grid))
	for _, answer := range e.Words {
		for i := range utf8.RuneCountInString(answer.Letters) {
			at := answer.Advance(i)
			isUsed[(at.Row-1)*columns+at.Column-1] = true
		}
	}
	isFiller, square, message := isUsed, 0, e.layout.Message.letters()
	for _, row := range e.Grid {
		for _, letter := range row {
			unused := !isUsed[square] && letter != wordsearch.Outside
			if isFiller[square] = unused && message <= 0; unused {
				message--
			}
			square++
		}
	}
	return isFiller
}
