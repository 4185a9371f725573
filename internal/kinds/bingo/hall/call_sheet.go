package hall

import (
	"context"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// callSheetColumns has the balls in a row of the board, and the calls in a row of
// the record. Each divides the number of balls.
var callSheetColumns = map[bingo.Variant]struct{ board, calls int }{
	bingo.Balls90: {10, 15},
	bingo.Balls75: {15, 15},
	bingo.Balls80: {10, 16},
	bingo.Balls30: {10, 10},
}

// callSheets returns a page for each game.
func (o *Order) callSheets(context.Context) ([]byte, error) {
	w, serials := o.words(), o.Whole().Serials
	doc, err := o.newDocument(w.callSheet)
	if err != nil {
		return nil, err
	}
	detail := w.cards + " " + paddedRange(o.Numbers, o.Numbers)
	if !o.DataOnly {
		detail = joined(w.serials+" "+paddedRange(serials, serials), detail)
	}
	for game := 1; game <= o.Games(); game++ {
		doc.Page(func(c *render.Canvas) {
			o.drawFrame(c, frame{name: w.callSheet, head: o.gameName(game), detail: detail, advice: w.howToCall})
			sheet := callSheet{c, w, o.Variant(), o.body()}
			if o.Games() == 1 {
				sheet.drawBlanks(w.date, w.caller, w.game)
			} else {
				sheet.drawBlanks(w.date, w.caller)
			}
			sheet.drawBlanks(w.soldFrom, w.soldTo)
			sheet.drawTables()
		})
	}
	return doc.Finish()
}

// A callSheet draws its parts from the top down.
type callSheet struct {
	*render.Canvas
	words   *translation
	variant bingo.Variant
	// room is what is still blank.
	room render.Rect
}

const (
	headingHeight = 9 * mm
	winnerHeight  = 8 * mm
	leastWinners  = 4
)

func (s *callSheet) drawTables() {
	balls, columns := int(s.variant), callSheetColumns[s.variant]
	boardRows, callRows := balls/columns.board, balls/columns.calls
	rowHeight := min(18*mm, (s.room.H-3*headingHeight-(leastWinners+1)*winnerHeight)/render.Length(boardRows+callRows))

	s.drawHeading(s.words.board)
	s.drawBoard(grid{s.take(render.Length(boardRows) * rowHeight), columns.board, boardRows})
	s.drawHeading(s.words.callOrder)
	s.drawCalls(grid{s.take(render.Length(callRows) * rowHeight), columns.calls, callRows})
	s.drawHeading(s.words.winners)
	s.drawWinners()
}

func (s *callSheet) take(height render.Length) render.Rect {
	taken := render.Rect{X: s.room.X, Y: s.room.Y, W: s.room.W, H: height}
	s.room.Y, s.room.H = taken.Bottom(), s.room.H-height
	return taken
}

// drawBlanks draws a row of labels, each with a line to write on.
func (s *callSheet) drawBlanks(labels ...string) {
	row, style := grid{s.take(8 * mm), len(labels), 1}, regular(9*pt, render.Left)
	row.W += 4 * mm // The last blank needs no gap after it.
	for i, label := range labels {
		cell := row.cell(i)
		start := render.Point{X: cell.X, Y: cell.Bottom() - 2*mm}
		s.Text(start.Add(0, -mm), label, style)
		s.Line(start.Add(style.Font.Width(label, style.Size)+2*mm, 0), start.Add(cell.W-4*mm, 0), thinRule)
	}
}

func (s *callSheet) drawHeading(text string) {
	r := s.take(headingHeight)
	s.Text(render.Point{X: r.X, Y: r.Bottom() - 3*mm}, text, bold(10*pt, render.Left))
}

func (s *callSheet) drawBoard(board grid) {
	size := min(board.cell(0).H*2/3, board.cell(0).W*13/25)
	if LetterOf(s.variant, 1) != "" {
		width := board.W / render.Length(board.columns+1)
		letters := grid{render.Rect{X: board.X, Y: board.Y, W: width, H: board.H}, 1, board.rows}
		board.X, board.W = board.X+width, board.W-width
		s.Fill(letters.Rect, shade)
		letters.draw(s.Canvas, thinRule, strongRule)
		for row := range board.rows {
			s.Text(letters.cell(row).Centre(), LetterOf(s.variant, row*board.columns+1), bold(size*5/4, render.Centre))
		}
	}
	board.draw(s.Canvas, thinRule, strongRule)
	for i := range int(s.variant) {
		s.Text(board.cell(i).Centre(), strconv.Itoa(i+1), bold(size, render.Centre))
	}
}

func (s *callSheet) drawCalls(calls grid) {
	calls.draw(s.Canvas, thinRule, strongRule)
	for i := range int(s.variant) {
		cell := calls.cell(i)
		s.Text(render.Point{X: cell.X + mm*3/5, Y: cell.Y + mm*3/2}, strconv.Itoa(i+1), regular(6*pt, render.Left))
	}
}

// drawWinners fills the rest of the page with a table to write in.
func (s *callSheet) drawWinners() {
	w := s.words
	titles := []string{w.prize, w.onCall, w.lastBall, w.card, w.code, w.checkedBy}
	table := grid{s.room, len(titles), int(s.room.H / winnerHeight)}
	s.Fill(render.Rect{X: table.X, Y: table.Y, W: table.W, H: table.cell(0).H}, shade)
	table.draw(s.Canvas, thinRule, strongRule)
	for i, title := range titles {
		s.Text(table.cell(i).Centre(), title, bold(9*pt, render.Centre))
	}
}
