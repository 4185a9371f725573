package hall

import (
	"context"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// Every page has squares of one size, so that none can be told by touch.
const cutOutColumns, cutOutRows = 6, 8

var cutLine = render.Pen{Width: pt / 2, Dash: 2 * mm, Gap: mm}

// cutOutNumbers returns a square for each ball, for a hall with no blower.
func (o *Order) cutOutNumbers(context.Context) ([]byte, error) {
	w, body := o.words(), o.body()
	doc, err := o.newDocument(w.cutOutNumbers)
	if err != nil {
		return nil, err
	}
	side := min(body.W/cutOutColumns, body.H/cutOutRows)
	pages := split(sheets.Range{First: 1, Last: int(o.Variant())}, cutOutColumns*cutOutRows)
	for page, balls := range pages {
		doc.Page(func(c *render.Canvas) {
			o.drawFrame(c, frame{name: w.cutOutNumbers, advice: w.howToCut, folio: fmt.Sprintf(w.pageOf, page+1, len(pages))})
			rows := (balls.Len() + cutOutColumns - 1) / cutOutColumns
			area := render.Rect{X: body.Centre().X - side*cutOutColumns/2, Y: body.Y, W: side * cutOutColumns, H: side * render.Length(rows)}
			squares := grid{area, cutOutColumns, rows}
			squares.draw(c, cutLine, cutLine)
			for ball := range balls.All() {
				centre := squares.cell(ball - balls.First).Centre()
				c.Text(centre.Add(0, -9*mm), LetterOf(o.Variant(), ball), bold(14*pt, render.Centre))
				c.Text(centre, strconv.Itoa(ball), bold(40*pt, render.Centre))
				// The line tells 6 from 9, and 68 from 89.
				c.Line(centre.Add(-7*mm, 8*mm), centre.Add(7*mm, 8*mm), render.Pen{Width: 2 * pt})
			}
		})
	}
	return doc.Finish()
}
