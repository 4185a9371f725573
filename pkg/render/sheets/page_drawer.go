package sheets

import (
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A pageDrawer draws the sheets of one document. It keeps the forms and labels
// that pages share, so that a page itself holds little more than its numbers.
type pageDrawer struct {
	*Printer
	doc      *render.Document
	cutMarks render.Form
	games    []*gameForms // each made when first needed
	balls    [bingo.Balls + 1]*render.Label

	offsets [bingo.CardsPerSeries]render.Point
	centres [bingo.CardsPerSeries][bingo.Rows][bingo.Columns]render.Point

	// These are reused from card to card.
	scratch []byte
	bars    []render.Rect
}

// gameForms holds the forms that are in one game's colour.
type gameForms struct {
	artwork render.Form
	blanks  [1 << bingo.Columns]render.Form // by rowPattern, each made when first needed
}

func newPageDrawer(printer *Printer, doc *render.Document) *pageDrawer {
	p := &pageDrawer{Printer: printer, doc: doc, games: make([]*gameForms, printer.run.Games())}
	layout := &p.imposition.layout
	if p.run.imposed() {
		p.cutMarks = doc.Shapes(p.imposition.drawCutMarks)
	}
	for ball := 1; ball <= bingo.Balls; ball++ {
		p.balls[ball] = doc.Label(strconv.Itoa(ball), render.Style{Font: bold(), Size: layout.numberSize, Align: render.Centre, Middle: true})
	}
	for card := range p.centres {
		p.offsets[card] = layout.cardOffset(card)
		for row := range bingo.Rows {
			for column := range bingo.Columns {
				p.centres[card][row][column] = layout.square(row, column).Centre().Add(p.offsets[card].X, p.offsets[card].Y)
			}
		}
	}
	return p
}

// drawSheet fills a sheet's places with the series of the given numbers.
func (p *pageDrawer) drawSheet(c *render.Canvas, sheet int, numbers []int, source func(card int) (bingo.Face, error)) (err error) {
	for place, number := range numbers {
		var series [bingo.CardsPerSeries]bingo.Face
		for i := range series {
			if series[i], err = source(p.run.cardsOn(number).First + i); err != nil {
				return err
			}
		}
		if !p.run.imposed() {
			return p.drawSeries(c, number, &series)
		}
		if c.Within(p.imposition.transform(place), func() { err = p.drawSeries(c, number, &series) }); err != nil {
			return err
		}
	}
	c.Place(render.Point{}, p.cutMarks)
	// The number tells a press operator which sheet to ask for again.
	at := render.Point{X: p.imposition.first.X + 3*mm, Y: p.imposition.bottom() + cutMarkGap + cutMarkLength/2}
	c.Text(at, p.words.sheet+" "+p.cards.format(sheet), render.Style{Size: 7 * pt, Middle: true})
	return nil
}

func (p *pageDrawer) drawSeries(c *render.Canvas, number int, series *[bingo.CardsPerSeries]bingo.Face) error {
	serial, game := p.run.SerialOf(number)
	p.drawBackground(c, game-1, series)

	p.scratch = p.serials.append(p.scratch[:0], serial)
	p.text.headSerial.drawValue(c, render.Point{}, p.scratch)
	for card, offset := range p.offsets {
		p.scratch = p.serials.append(p.scratch[:0], serial)
		p.text.serial.drawValue(c, offset, p.scratch)
		p.scratch = p.cards.append(p.scratch[:0], p.run.printedCards(p.run.cardsOn(number)).First+card)
		p.text.card.drawValue(c, offset, p.scratch)
		p.text.code.drawValue(c, offset, series[card].Code[:])
	}
	for card := range series {
		for row := range bingo.Rows {
			for column, ball := range series[card].Squares[row*bingo.Columns:][:bingo.Columns] {
				if ball > bingo.Balls {
					return fmt.Errorf("series %d has the number %d", number, ball)
				}
				if ball != bingo.Blank {
					c.Show(p.centres[card][row][column], p.balls[ball])
				}
			}
		}
	}
	if p.run.Barcode {
		return p.drawBarcodes(c, number, series)
	}
	return nil
}

func (p *pageDrawer) drawBackground(c *render.Canvas, game int, cards *[bingo.CardsPerSeries]bingo.Face) {
	if p.games[game] == nil {
		p.games[game] = &gameForms{artwork: p.doc.Form(func(c *render.Canvas) { p.drawArtwork(c, game) })}
	}
	g, first := p.games[game], p.centres[0][0][0]
	for card := range cards {
		for row := range bingo.Rows {
			pattern := patternOf(cards[card].Squares[row*bingo.Columns:][:bingo.Columns])
			if g.blanks[pattern] == (render.Form{}) {
				g.blanks[pattern] = p.doc.Shapes(func(c *render.Canvas) { p.imposition.layout.drawBlanks(c, pattern, p.run.Colours[game]) })
			}
			c.Place(p.centres[card][row][0].Add(-first.X, -first.Y), g.blanks[pattern])
		}
	}
	c.Place(render.Point{}, g.artwork)
}

func (p *pageDrawer) drawBarcodes(c *render.Canvas, number int, series *[bingo.CardsPerSeries]bingo.Face) (err error) {
	p.bars = p.bars[:0]
	for card, offset := range p.offsets {
		p.scratch = appendBarcodeText(p.scratch[:0], p.cards, p.run.printedCards(p.run.cardsOn(number)).First+card, series[card].Code)
		if p.bars, err = p.text.barcode.appendBars(p.bars, offset, string(p.scratch)); err != nil {
			return err
		}
	}
	c.FillRects(render.Black, p.bars...)
	return nil
}

// drawArtwork draws all that the series of one game have in common.
func (p *pageDrawer) drawArtwork(c *render.Canvas, game int) {
	layout := &p.imposition.layout
	if p.logo != nil {
		c.Logo(p.text.logo, p.logo)
	}
	for _, l := range p.text.perSeries[game] {
		l.draw(c)
	}
	layout.drawCutGuides(c)
	for card := range bingo.CardsPerSeries {
		c.Within(render.Transform{Origin: layout.cardOffset(card)}, func() {
			layout.drawFrame(c, p.run.Colours[game])
			for _, l := range p.text.perCard[game] {
				l.draw(c)
			}
			if p.run.Proof {
				layout.drawWatermark(c, [...]string{p.words.proof, p.words.notForPlay}[card%2])
			}
		})
	}
}

// A rowPattern has a bit for each blank square of a row, from the left.
type rowPattern uint16

func patternOf(row []bingo.Ball) (pattern rowPattern) {
	for column, ball := range row {
		// A blank is 0, so only a blank sets the top bit when 1 is subtracted. This
		// avoids a branch that would be mispredicted half of the time.
		pattern |= (rowPattern(ball) - 1) >> 15 << column
	}
	return pattern
}
