package book

import (
	"errors"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// Cover returns the wrap-around cover of a paperback: back, spine and front on one
// page, with bleed. It leaves white the corner where KDP prints the barcode. The spine
// has the title only if that fits in KDP's smallest type.
func Cover(design Design, chapters []Chapter) ([]byte, error) {
	if design.Paperback == nil {
		return nil, errors.New("only a paperback has a cover")
	}
	plan, err := planBook(design, chapters)
	if err != nil {
		return nil, err
	}
	doc, err := drawCover(render.NewDocument, plan)
	if err != nil {
		return nil, err
	}
	return doc.Finish()
}

// coverAccent is for the subtitle, and highlights for the words that the picture shows.
var (
	coverAccent = render.CMYK(0, 15, 90, 0)
	highlights  = []render.Colour{render.CMYK(0, 10, 80, 0), render.CMYK(40, 0, 10, 0), render.CMYK(0, 40, 20, 0), render.CMYK(35, 0, 65, 0)}
)

func drawCover(newDocument documentMaker, plan *bookPlan) (*render.Document, error) {
	setup, page, spine := plan.Setup, plan.Setup.Paper, plan.Paperback.spine(plan.pages)
	setup.Paper.Width, setup.Bleed, setup.Bound = 2*page.Width+spine, kdpBleed, false
	doc, err := newDocument(setup)
	if err != nil {
		return nil, err
	}
	p := &pageDrawer{plan, doc, map[letterStyle]*letterLabels{}}
	doc.Page(func(c *render.Canvas) {
		c.Fill(setup.Paper.Rect().Inset(-kdpBleed), p.Paperback.Colour)
		p.drawBack(c, page.Rect())
		p.drawSpine(c, render.Rect{X: page.Width, W: spine, H: page.Height})
		p.drawFront(c, render.Rect{X: page.Width + spine, W: page.Width, H: page.Height})
	})
	return doc, nil
}

func (p *pageDrawer) drawFront(c *render.Canvas, face render.Rect) {
	body := face.Inset(p.margin)
	top := render.Point{X: body.Centre().X, Y: body.Y}
	title := p.titlePage
	for size := body.W / 6; size > title.size; size -= pt {
		if larger, err := fitHeading(p.style, p.TitlePage, sizeRange{size - pt, size}, body.W, 3); err == nil && larger.size == size && larger.height() <= body.H*3/10 {
			title = larger
		}
	}
	p.drawLines(c, top.Add(0, title.height()/2), title, render.Centre, render.White)
	top.Y += title.height()

	subtitle := p.subtitle()
	if p.LargePrint {
		subtitle += "\n" + p.large
	}
	size := max(min(body.W, body.H*3/4)/15, p.prose)
	under := heading{p.bold.Wrap(subtitle, size, body.W), size}
	p.drawLines(c, top.Add(0, size/3+under.height()/2), under, render.Centre, coverAccent)
	top.Y += under.height() + size

	author, _ := p.fitAuthor() // newStyle has tried it.
	p.drawLines(c, render.Point{X: top.X, Y: body.Bottom() - author.height()/2}, author, render.Centre, render.White)
	p.drawPicture(c, render.Rect{X: body.X, Y: top.Y, W: body.W, H: body.Bottom() - author.height()*3/2 - top.Y})
}

// drawPicture shows part of the first puzzle on a tilted card, with a few words found.
func (p *pageDrawer) drawPicture(c *render.Canvas, room render.Rect) {
	puzzle := excerpt(p.entries[0].Puzzle)
	l := *p.entries[0].layout
	l.size = wordsearch.Size{Columns: len([]rune(puzzle.Grid[0])), Rows: len(puzzle.Grid)}
	square := l.squareIn(room.W*9/10, room.H*9/10) // The rest is for the tilt.
	box := l.gridBoxAt(render.Point{Y: -framedLength(l.size.Rows, square) / 2}, square, square*l.letterPercent/100)
	if box.letter < kdpLeastType+pt {
		return
	}
	c.Within(render.Transform{Origin: room.Centre(), Degrees: 3}, func() { p.drawCard(c, box, puzzle, 2*pt) })
}

// drawCard draws a grid on white, with its first words highlighted, and a line round a shape.
func (p *pageDrawer) drawCard(c *render.Canvas, box gridBox, puzzle wordsearch.Puzzle, line render.Length) {
	c.Fill(render.RoundedRect{Rect: box.frame, Radius: box.frame.W / 24}, render.White)
	for i, answer := range puzzle.Words[:min(len(puzzle.Words), len(highlights))] {
		c.Fill(box.ring(answer), highlights[i])
	}
	if isShaped(puzzle.Grid) {
		p.drawFrame(c, box, puzzle.Grid, render.Pen{Width: line, Colour: p.Paperback.Colour})
	}
	p.drawLetters(c, box, puzzle.Grid, nil)
}

// excerpt returns the part of a puzzle that holds the most whole words, or all of a shape.
func excerpt(puzzle wordsearch.Puzzle) (best wordsearch.Puzzle) {
	const side = 10
	// A word that runs backwards looks like a mistake at a glance.
	puzzle.Words = slices.DeleteFunc(slices.Clone(puzzle.Words), func(a wordsearch.Answer) bool {
		return a.Direction == wordsearch.North || a.Direction > wordsearch.South
	})
	if isShaped(puzzle.Grid) {
		return puzzle
	}
	whole := wordsearch.Size{Columns: len([]rune(puzzle.Grid[0])), Rows: len(puzzle.Grid)}
	size := wordsearch.Size{Columns: min(side, whole.Columns), Rows: min(side, whole.Rows)}
	for down := 0; down+size.Rows <= whole.Rows; down++ {
		for across := 0; across+size.Columns <= whole.Columns; across++ {
			var part wordsearch.Puzzle
			for _, row := range puzzle.Grid[down:][:size.Rows] {
				part.Grid = append(part.Grid, string([]rune(row)[across:][:size.Columns]))
			}
			for _, answer := range puzzle.Words {
				answer.Row, answer.Column = answer.Row-down, answer.Column-across
				if isSound(wordsearch.Puzzle{Grid: part.Grid, Words: []wordsearch.Answer{answer}}, size) {
					part.Words = append(part.Words, answer)
				}
			}
			if best.Grid == nil || len(part.Words) > len(best.Words) {
				best = part
			}
		}
	}
	return best
}

// drawSpine sets the title to be read from the top down, and the author if there is room.
func (p *pageDrawer) drawSpine(c *render.Canvas, spine render.Rect) {
	// A line's accents and tails take up to 1.3 times its size.
	largest, length := min((spine.W-2*kdpSpineClearance)*10/13, 28*pt), spine.H-2*p.margin
	if p.pages < kdpPagesForSpineText || largest < kdpLeastType {
		return
	}
	title, author := p.TitlePage, p.Paperback.Author
	size, err := p.bold.Fit(title+"      "+author, length, kdpLeastType, largest)
	if err != nil {
		author = ""
		if size, err = p.bold.Fit(title, length, kdpLeastType, largest); err != nil {
			return
		}
	}
	c.Within(render.Transform{Origin: spine.Centre(), Degrees: -90}, func() {
		c.Text(render.Point{X: -length / 2}, title, render.Style{Font: p.bold, Size: size, Colour: render.White, Middle: true})
		c.Text(render.Point{X: length / 2}, author, render.Style{Font: p.bold, Size: size, Colour: coverAccent, Align: render.Right, Middle: true})
	})
}

func (p *pageDrawer) drawBack(c *render.Canvas, face render.Rect) {
	const inch = render.Inch
	barcode := render.Rect{X: face.Right() - inch/4 - 2*inch, Y: face.Bottom() - inch/4 - inch*6/5, W: 2 * inch, H: inch * 6 / 5}
	c.Fill(barcode.Inset(-pt), render.White)

	body := face.Inset(p.margin * 5 / 4)
	body.H = barcode.Y - p.margin/2 - body.Y
	size := max(body.W/26, 11*pt)
	top := render.Point{X: body.Centre().X, Y: body.Y}
	head := heading{p.bold.Wrap(p.subtitle(), size*7/4, body.W), size * 7 / 4}
	p.drawLines(c, top.Add(0, head.height()/2), head, render.Centre, coverAccent)
	top.Y = p.drawParagraph(c, top.Add(0, head.height()+size), p.paragraph(p.task()+" "+p.rules, size, body.W), render.Centre, render.White)

	card := render.Rect{X: body.X, Y: top.Y + size*3/2, W: body.W}
	if card.H = body.Bottom() - card.Y; len(p.openers) > 1 {
		taken := p.drawThemes(c, card, size*9/10) + size*3/2
		card.Y, card.H = card.Y+taken, card.H-taken
	}
	p.drawSample(c, card)
}

// drawSample shows the last puzzle whole, if it can be read in the room.
func (p *pageDrawer) drawSample(c *render.Canvas, room render.Rect) {
	e := p.entries[len(p.entries)-1]
	square := e.layout.squareIn(room.W, room.H)
	if box := e.layout.gridBoxAt(render.Point{X: room.Centre().X, Y: room.Y}, square, square*e.layout.letterPercent/100); box.letter >= kdpLeastType {
		p.drawCard(c, box, wordsearch.Puzzle{Grid: e.Grid}, pt)
	}
}

// drawThemes lists the titles of as many chapters as the room holds, on a card, and
// returns its height.
func (p *pageDrawer) drawThemes(c *render.Canvas, room render.Rect, size render.Length) render.Length {
	inner := room.Inset(size * 3 / 2)
	var titles []string
	bullet := "• "
	if p.plain.Check(bullet) != nil {
		bullet = ""
	}
	for _, e := range p.openers {
		if title := p.plain.Truncate(bullet+strings.TrimSpace(e.layout.Title), size, inner.W); !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	for shown := len(titles); shown > 0; shown-- {
		list := listBlock{font: p.plain, size: size, leading: size * 8 / 5}
		if shown < len(titles) {
			titles[shown] = "..."
		}
		if list.fillRows(titles[:min(shown+1, len(titles))], inner.W); list.height() <= inner.H {
			room.H -= inner.H - list.height()
			c.Fill(render.RoundedRect{Rect: room, Radius: size}, render.White)
			p.drawList(c, render.Point{X: inner.Centre().X, Y: inner.Y}, inner.W, list)
			return room.H
		}
	}
	return 0
}
