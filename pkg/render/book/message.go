package book

import (
	"fmt"

	"github.com/tirada/tirada/pkg/render"
)

// A messageBlock asks for a message, with a blank for each of its letters.
type messageBlock struct {
	label paragraph
	// rows holds the number of blanks in each word of each row.
	rows [][]int
	// pitch is the room for one blank, and for the space between two words.
	pitch render.Length
}

func (m messageBlock) rowHeight() render.Length { return m.pitch * 5 / 4 }

// height includes the space above it.
func (m messageBlock) height() render.Length {
	return m.label.size/2 + m.label.height() + render.Length(len(m.rows))*m.rowHeight()
}

func (m Message) letters() (letters int) {
	for _, word := range m.Words {
		letters += word
	}
	return letters
}

func newMessageBlock(s style, message Message) (messageBlock, error) {
	if len(message.Words) == 0 {
		return messageBlock{}, nil
	}
	label := fmt.Sprintf("%s (%d)", s.message, message.letters())
	if err := s.plain.Check(label); err != nil {
		return messageBlock{}, fmt.Errorf("the instructions %w; choose a font that has them too", err)
	}
	m := messageBlock{label: s.paragraph(label, s.prose, s.width), pitch: max(s.prose*5/4, 16*pt)}
	perRow, used := int(s.width/m.pitch), 0
	for _, word := range message.Words {
		for word > 0 {
			part := min(word, perRow)
			if len(m.rows) == 0 || used+part > perRow {
				m.rows, used = append(m.rows, nil), 0
			}
			m.rows[len(m.rows)-1] = append(m.rows[len(m.rows)-1], part)
			used, word = used+part+1, word-part
		}
	}
	return m, nil
}

// drawMessage centres a message's label and blanks under a point.
func (p *pageDrawer) drawMessage(c *render.Canvas, top render.Point, m messageBlock) {
	label := top.Add(0, m.label.size/2)
	top.Y = label.Y + m.label.height()
	for _, row := range m.rows {
		top.Y += m.rowHeight()
		x := top.X + m.pitch/2
		for _, word := range row {
			x -= render.Length(word+1) * m.pitch / 2
		}
		for _, word := range row {
			for range word {
				c.Line(render.Point{X: x + m.pitch/8, Y: top.Y - pt}, render.Point{X: x + m.pitch*7/8, Y: top.Y - pt}, p.pen(0))
				x += m.pitch
			}
			x += m.pitch
		}
	}
	p.drawParagraph(c, label, m.label, render.Centre, render.Black)
}
