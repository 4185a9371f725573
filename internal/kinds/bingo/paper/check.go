package paper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/storage/orders"
)

// CheckSheets compares the PDF of a file, counted from 1, with its cards. It
// returns how many sheets it read. An error names the first wrong one.
func (o *Order) CheckSheets(ctx context.Context, file int, pdf []byte, source Source, coverage orders.Coverage) (sheets int, err error) {
	c := fileChecker{Order: o, file: file, dealt: o.deal(file), source: source, sides: 1}
	if o.Back != nil {
		c.sides = 2
	}
	if c.words, err = o.vocabulary(); err != nil {
		return 0, err
	}
	c.sheet = sheet{order: o, words: c.words, templates: map[*pdfread.Form]*template{}}
	if c.doc, err = pdfread.Open(pdf); err != nil {
		return 0, err
	}
	want := len(c.dealt)
	if got := c.doc.Pages(); got != want*c.sides {
		fault := fmt.Errorf("it has %s and should have %d", phrase.Counted(got, "page"), want*c.sides)
		if err := c.checkSheets(ctx, 1, want); err != nil {
			return 0, fmt.Errorf("%w: %w", fault, err)
		}
		return 0, fault
	}
	if coverage == orders.AllPages {
		if err := c.checkSheets(ctx, 1, want); err != nil {
			return 0, err
		}
		return want, c.doc.CheckRest()
	}
	sample := slices.Compact([]int{1, (want + 1) / 2, want})
	for _, sheet := range sample {
		if err := c.checkSheets(ctx, sheet, sheet); err != nil {
			return 0, err
		}
	}
	return len(sample), nil
}

// A fileChecker checks the pages of one PDF.
type fileChecker struct {
	*Order
	words  *vocabulary
	file   int
	doc    *pdfread.Document
	dealt  [][]leaf
	source Source
	// sides is the number of pages to a sheet.
	sides int

	// These are reused from page to page.
	page  pdfread.Page
	sheet sheet
	// outlines has the pieces of the last front that was read.
	outlines []outline
	card     Card
	scratch  []byte
}

// checkSheets takes sheets by their place in the file, from 1.
func (c *fileChecker) checkSheets(ctx context.Context, first, last int) error {
	for sheet := first; sheet <= last; sheet++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		number := c.sheetsIn(c.file).before + sheet
		for side, check := range []func(int) error{c.checkFront, c.checkBack}[:c.sides] {
			page := (sheet-1)*c.sides + side + 1
			err := c.readPage(page)
			if err == nil {
				err = cmp.Or(check(sheet), c.checkSheetNumber(number))
			}
			if err != nil {
				return fmt.Errorf("sheet %d (page %d): %w", number, page, err)
			}
		}
	}
	return nil
}

func (c *fileChecker) readPage(page int) error {
	if err := c.doc.ReadPage(page, &c.page); err != nil {
		return err
	}
	if trim := c.page.TrimBox; !near(trim.Width(), c.Sheet.X) || !near(trim.Height(), c.Sheet.Y) || !c.page.MediaBox.Contains(trim) {
		return errors.New("it is not the size of the order's paper")
	}
	return c.sheet.read(&c.page)
}

func (c *fileChecker) checkSheetNumber(number int) error {
	if c.scratch = c.scratch[:0]; c.Numbered {
		c.scratch = c.appendAsCard(append(append(c.scratch, c.words.sheet...), ' '), number)
	}
	return compare("the sheet's number", c.sheet.number, c.scratch)
}

func (c *fileChecker) checkFront(sheet int) error {
	dealt := c.dealt[sheet-1]
	if len(c.sheet.pieces) != len(dealt) {
		return fmt.Errorf("it has %s and should have %d", phrase.Counted(len(c.sheet.pieces), "piece"), len(dealt))
	}
	c.outlines = c.outlines[:0]
	for place := range dealt {
		c.outlines = append(c.outlines, c.outlineOf(&c.sheet.pieces[place]))
	}
	if err := c.checkFronts(&c.sheet, c.outlines, dealt[0].game); err != nil {
		return err
	}
	for place, l := range dealt {
		if err := c.checkPiece(&c.sheet.pieces[place], l, c.storedAt(sheet, place)); err != nil {
			return err
		}
	}
	return nil
}

// storedAt returns the index of a piece's first card among those that are stored. A
// proof is numbered as the real sheets will be, and stores only the cards that it shows.
func (c *fileChecker) storedAt(sheet, place int) (index int) {
	if !c.Proof {
		return c.dealt[sheet-1][place].cards.before
	}
	for _, l := range append(slices.Concat(c.dealt[:sheet-1]...), c.dealt[sheet-1][:place]...) {
		index += l.cards.count
	}
	return index
}

// checkBack wants artwork behind each piece of the front, and nothing else.
func (c *fileChecker) checkBack(int) error {
	if len(c.sheet.pieces) > 0 || len(c.sheet.grounds) > 0 {
		return errors.New("it should be a back, and has more than artwork")
	}
	for i, front := range c.outlines {
		c.outlines[i] = c.turnedOver(front, c.page.TrimBox)
	}
	_, err := checkArtwork(c.sheet.artwork, c.outlines, c.Back)
	return err
}

// checkPiece compares a piece with the stored cards from a given index on.
func (c *fileChecker) checkPiece(p *piece, l leaf, stored int) error {
	if len(p.cards) != l.cards.count {
		return fmt.Errorf("a piece has %s and should have %d", phrase.Counted(len(p.cards), "card"), l.cards.count)
	}
	if err := p.checkText(c.Order, c.words, l.game); err != nil {
		return err
	}
	var buffer [20]byte
	serial := c.appendSerial(buffer[:0], l.sold)
	if p.serial != "" || l.game == cover || c.hasHeading() {
		if err := compare("the serial", p.serial, serial); err != nil {
			return err
		}
	}
	before := c.cardsIn(c.soldIn(c.file)).before + l.cards.before
	for i := range p.cards {
		c.source(stored+i, &c.card)
		c.scratch = c.appendCard(c.scratch[:0], before+i+1)
		if err := c.checkCard(&p.printed[i], &p.cards[i], serial, c.scratch); err != nil {
			return fmt.Errorf("card %d: %w", c.FirstCard+before+i, err)
		}
	}
	return nil
}

// checkCard compares a printed card with c.card.
func (c *fileChecker) checkCard(printed *printedCard, frame *cardTemplate, serial, number []byte) error {
	var centre []byte
	if c.Game.hasFreeCentre() {
		centre = number
	}
	return cmp.Or(
		compare("the serial", printed.caption[serialValue], serial),
		compare("the number", printed.caption[cardValue], number),
		compare("the number in the centre", printed.centre, centre),
		c.checkSquares(printed, &c.card),
		compare("the code", printed.caption[codeValue], c.card.Code),
		c.checkBarcode(printed.bars, frame, number, c.card.Code),
	)
}

func (c *fileChecker) checkSquares(printed *printedCard, card *Card) error {
	name := func(i int) string { return fmt.Sprintf("row %d, column %d", i/c.Game.Columns+1, i%c.Game.Columns+1) }
	digits := func(n uint8) string { return strings.TrimPrefix(strconv.Itoa(int(n)), "0") }
	shadesBlanks := !c.Bold && !c.Game.hasFreeCentre()
	for i, n := range card.Squares {
		switch {
		case printed.numbers[i] != n:
			return mismatch(name(i), digits(printed.numbers[i]), digits(n))
		case printed.shaded[i] != (n == 0 && shadesBlanks):
			return fmt.Errorf("%s is wrongly shaded", name(i))
		}
	}
	return nil
}

func (c *fileChecker) checkBarcode(bars []pdfread.Rect, frame *cardTemplate, number, code []byte) error {
	if !c.Barcode {
		if len(bars) > 0 {
			return errors.New("it has bars, and the order has no barcodes")
		}
		return nil
	}
	var room pdfread.Rect
	if len(bars) > 0 {
		room = frame.blankAround(bars[0])
	}
	var scannedBuffer, wantBuffer [32]byte
	scanned, err := scanCode128(scannedBuffer[:0], bars, room)
	if err != nil {
		return fmt.Errorf("the barcode would not scan: %w", err)
	}
	return compare("the barcode", string(scanned), append(append(append(wantBuffer[:0], number...), '-'), code...))
}

func compare(what, printed string, want []byte) error {
	if printed == string(want) {
		return nil
	}
	return mismatch(what, printed, want)
}
