package sheets

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A pageDrawer draws the sheets of one document. It keeps the forms and labels
// that pages share, so that a page itself holds little more than its numbers.
type pageDrawer struct {
	*Printer
	doc *render.Document
	// A form is made when it is first needed, and is the zero value until then.
	cutMarks, perforationMarks, plate render.Form
	templates                         map[templateKey]render.Form
	blanks                            [][1 << bingo.Columns]render.Form // by game and a row's pattern
	balls                             []*render.Label

	// offsets has each card's position, and centres those of its squares, row by row.
	offsets []render.Point
	centres [][]render.Point

	// These are reused from piece to piece.
	pieces   []int
	faces    []bingo.Face
	patterns []pattern // of the faces
	scratch  []byte
	bars     []render.Rect
}

// A templateKey tells apart the forms that hold all but a piece's numbers. Only a
// run's last piece may have fewer cards.
type templateKey struct{ game, cards int }

func newPageDrawer(printer *Printer, doc *render.Document) *pageDrawer {
	r, layout := &printer.run, &printer.imposition.layout
	p := &pageDrawer{
		Printer: printer, doc: doc, templates: map[templateKey]render.Form{},
		blanks: make([][1 << bingo.Columns]render.Form, r.Games()), balls: make([]*render.Label, r.Variant()+1),
	}
	p.cutMarks = marksForm(doc, p.imposition.cutMarks(p.marks), cutPen)
	p.perforationMarks = marksForm(doc, p.imposition.perforationMarks(p.marks), perforationPen)
	style := render.Style{Font: p.text.card.style.Font, Size: layout.numberSize, Align: render.Centre, Middle: true}
	for ball := 1; ball < len(p.balls); ball++ {
		p.balls[ball] = doc.Label(strconv.Itoa(ball), style)
	}
	for card := range r.CardsPerPiece() {
		offset, centres := layout.cardOffset(card), make([]render.Point, layout.rows*layout.columns)
		for i := range centres {
			centres[i] = layout.square(i/layout.columns, i%layout.columns).Centre().Add(offset.X, offset.Y)
		}
		p.offsets, p.centres = append(p.offsets, offset), append(p.centres, centres)
	}
	return p
}

// addSheet adds a sheet's front and, if the design has one, its back.
func (p *pageDrawer) addSheet(sheet int, source func(card int) (bingo.Face, error)) (err error) {
	p.pieces = p.run.appendPiecesOn(p.pieces[:0], sheet)
	p.doc.Page(func(c *render.Canvas) {
		if p.run.isCover(sheet) {
			p.drawCovers(c)
		} else {
			err = p.drawFronts(c, source)
		}
		p.drawMargin(c, sheet, p.run.isCover(sheet))
	})
	if p.run.HasBack && err == nil {
		p.doc.Page(func(c *render.Canvas) {
			for place := range p.pieces {
				p.drawArtwork(c, p.imposition.front(&p.run.Design, place).behind(&p.run.Design), p.artwork.back)
			}
			p.drawMargin(c, sheet, true)
		})
	}
	return err
}

// drawMargin draws the cut marks, which are alike on both sides of a sheet.
func (p *pageDrawer) drawMargin(c *render.Canvas, sheet int, onlyArtwork bool) {
	if p.cutMarks != (render.Form{}) && (!onlyArtwork || !p.marks.inward) {
		c.Place(render.Point{}, p.cutMarks)
	}
	if p.perforationMarks != (render.Form{}) && !onlyArtwork {
		c.Place(render.Point{}, p.perforationMarks)
	}
	if p.marks.numbered {
		// The number tells a press operator which sheet to ask for again.
		all := p.imposition.bounds()
		at := render.Point{X: all.X + 3*mm, Y: all.Bottom() + p.marks.cuts.from + cutMarkLength/2}
		c.Text(at, p.words.sheet+" "+p.cards.format(sheet), render.Style{Size: 7 * pt, Middle: true})
	}
}

// within calls draw with the coordinates of the piece at a position.
func (p *pageDrawer) within(c *render.Canvas, at position, draw func()) {
	if p.run.imposed() || at.degrees != 0 {
		c.Within(at.transform(), draw)
	} else {
		draw()
	}
}

func (p *pageDrawer) drawArtwork(c *render.Canvas, at position, artwork render.FittedArtwork) {
	p.within(c, at, func() { c.Artwork(render.Point{}, at.clip(), artwork) })
}

func (p *pageDrawer) drawCovers(c *render.Canvas) {
	if p.plate == (render.Form{}) {
		p.plate = p.doc.Form(p.text.cover.drawPlate)
	}
	for place, piece := range p.pieces {
		at := p.imposition.front(&p.run.Design, place)
		p.drawArtwork(c, at, p.artwork.cover)
		p.within(c, at, func() {
			serial, _ := p.run.SerialOf(piece)
			c.Place(render.Point{}, p.plate)
			p.text.cover.serial.drawValue(c, render.Point{}, p.serials.append(nil, serial))
		})
	}
}

func (p *pageDrawer) drawFronts(c *render.Canvas, source func(card int) (bingo.Face, error)) (err error) {
	for place, piece := range p.pieces {
		cards := p.run.cardsOn(piece)
		p.faces, p.patterns = p.faces[:0], p.patterns[:0]
		for card := cards.First; card <= cards.Last; card++ {
			face, err := source(card)
			if err != nil {
				return err
			}
			p.faces = append(p.faces, face)
			p.patterns = append(p.patterns, patternOf(&face.Squares))
		}
		at := p.imposition.front(&p.run.Design, place)
		if p.run.hasArtwork() {
			p.drawArtwork(c, at, p.artwork.front)
		}
		if p.within(c, at, func() { err = p.drawPiece(c, piece, p.run.printedCards(cards).First) }); err != nil {
			return err
		}
	}
	return nil
}

// drawPiece draws p.faces, the first of which has a given printed number.
func (p *pageDrawer) drawPiece(c *render.Canvas, piece, firstCard int) error {
	serial, game := p.run.SerialOf(piece)
	p.drawBackground(c, game-1)

	p.scratch = p.serials.append(p.scratch[:0], serial)
	p.text.headSerial.drawValue(c, render.Point{}, p.scratch)
	serialLabel := p.doc.Label(string(p.scratch), p.text.serial.style)
	for card := range p.faces {
		offset := p.offsets[card]
		c.Show(p.text.serial.at.Add(offset.X, offset.Y), serialLabel)
		p.scratch = p.cards.append(p.scratch[:0], firstCard+card)
		p.text.card.drawValue(c, offset, p.scratch)
		p.text.centre.drawValue(c, offset, p.scratch)
		p.text.code.drawValue(c, offset, p.faces[card].Code[:])
	}
	for card := range p.faces {
		centres := p.centres[card]
		for numbered := ^p.patterns[card] & (1<<len(centres) - 1); numbered != 0; numbered &= numbered - 1 {
			square := bits.TrailingZeros32(uint32(numbered))
			ball := p.faces[card].Squares[square]
			if int(ball) >= len(p.balls) {
				return fmt.Errorf("card %d has the number %d", firstCard+card, ball)
			}
			c.Show(centres[square], p.balls[ball])
		}
	}
	if p.run.Barcode {
		p.drawBarcodes(c, firstCard)
	}
	return nil
}

func (p *pageDrawer) drawBackground(c *render.Canvas, game int) {
	key := templateKey{game, len(p.faces)}
	template, ok := p.templates[key]
	if !ok {
		template = p.doc.Form(func(c *render.Canvas) { p.drawTemplate(c, key) })
		p.templates[key] = template
	}
	// The blanks lie under the lines and the watermark, but over the artwork.
	if p.run.hasArtwork() {
		c.Fill(render.RoundedRect{Rect: render.Rect(p.run.CardArea), Radius: 3 * mm}, render.White)
	}
	if p.run.shadesBlanks() {
		p.drawBlanks(c, game)
	}
	c.Place(render.Point{}, template)
}

func (p *pageDrawer) drawBlanks(c *render.Canvas, game int) {
	forms, first := &p.blanks[game], p.centres[0][0]
	for card := range p.faces {
		for start := 0; start < len(bingo.Squares{}); start += bingo.Columns {
			row := p.patterns[card] >> start % (1 << bingo.Columns)
			if forms[row] == (render.Form{}) {
				forms[row] = p.doc.Shapes(func(c *render.Canvas) { p.imposition.layout.drawBlanks(c, row, p.run.Colours[game]) })
			}
			c.Place(p.centres[card][start].Add(-first.X, -first.Y), forms[row])
		}
	}
}

func (p *pageDrawer) drawBarcodes(c *render.Canvas, firstCard int) {
	p.bars = p.bars[:0]
	for card := range p.faces {
		p.scratch = appendBarcodeText(p.scratch[:0], p.cards, firstCard+card, p.faces[card].Code)
		p.bars = p.text.barcode.appendBars(p.bars, p.offsets[card], p.scratch)
	}
	c.FillRects(render.Black, p.bars...)
}

// drawTemplate draws all that the pieces of one game have in common.
func (p *pageDrawer) drawTemplate(c *render.Canvas, key templateKey) {
	layout := &p.imposition.layout
	if p.logo != nil {
		c.Logo(p.text.logo, p.logo)
	}
	for _, l := range p.text.perPiece[key.game] {
		l.draw(c)
	}
	layout.drawCutGuides(c)
	drawFrame := layout.drawPlainFrame
	if p.run.isBold() {
		drawFrame = layout.drawBoldFrame
	}
	for card := range key.cards {
		c.Within(render.Transform{Origin: layout.cardOffset(card)}, func() {
			drawFrame(c, p.run.Colours[key.game])
			for _, l := range p.text.perCard[key.game] {
				l.draw(c)
			}
			if p.run.Proof {
				layout.drawWatermark(c, [...]string{p.words.proof, p.words.notForPlay}[card%2])
			}
		})
	}
}

// A pattern has a bit for each blank square of a card or a row, in reading order.
// Blanks fall at random, so a branch on each would be mispredicted half of the time.
type pattern uint32

func patternOf(squares *bingo.Squares) (blanks pattern) {
	for _, ball := range squares {
		// A blank is 0, so only a blank sets the top bit when 1 is subtracted.
		blanks = blanks>>1 | (pattern(ball)-1)&(1<<31)
	}
	return blanks >> (32 - len(squares))
}
