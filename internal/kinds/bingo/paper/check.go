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

// CheckSheets compares the PDF of a file, counted from 1, with its series. It
// returns how many sheets it read. An error names the first wrong one.
func (o *Order) CheckSheets(ctx context.Context, file int, pdf []byte, source Source, coverage orders.Coverage) (sheets int, err error) {
	c := fileChecker{
		Order: o, file: file, dealt: o.deal(file), source: source,
		sheet: sheet{grid: o.Grid, artworks: map[*pdfread.Form]*artwork{}}, cards: make([]Card, o.Grid.Cards),
	}
	if c.words, err = o.vocabulary(); err != nil {
		return 0, err
	}
	if c.doc, err = pdfread.Open(pdf); err != nil {
		return 0, err
	}
	want := len(c.dealt)
	if got := c.doc.Pages(); got != want {
		fault := fmt.Errorf("it has %s and should have %d", phrase.Counted(got, "page"), want)
		if err := c.checkPages(ctx, 1, want); err != nil {
			return 0, fmt.Errorf("%w: %w", fault, err)
		}
		return 0, fault
	}
	if coverage == orders.AllPages {
		if err := c.checkPages(ctx, 1, want); err != nil {
			return 0, err
		}
		return want, c.doc.CheckRest()
	}
	sample := slices.Compact([]int{1, (want + 1) / 2, want})
	for _, page := range sample {
		if err := c.checkPages(ctx, page, page); err != nil {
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
	dealt  [][]int
	source Source

	// These are reused from page to page.
	page    pdfread.Page
	sheet   sheet
	cards   []Card
	scratch []byte
}

func (c *fileChecker) checkPages(ctx context.Context, first, last int) error {
	for page := first; page <= last; page++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		number := c.sheetsIn(c.file).before + page
		if err := c.checkPage(page, number); err != nil {
			return fmt.Errorf("sheet %d (page %d): %w", number, page, err)
		}
	}
	return nil
}

func (c *fileChecker) checkPage(page, sheetNumber int) error {
	if err := c.doc.ReadPage(page, &c.page); err != nil {
		return err
	}
	if trim := c.page.TrimBox; !near(trim.Width(), c.Width) || !near(trim.Height(), c.Height) || !c.page.MediaBox.Contains(trim) {
		return errors.New("it is not the size of the order's paper")
	}
	if err := c.sheet.read(&c.page); err != nil {
		return err
	}
	dealt := c.dealt[page-1]
	if len(c.sheet.pieces) != len(dealt) {
		return fmt.Errorf("it has %d series and should have %d", len(c.sheet.pieces), len(dealt))
	}
	before := c.soldIn(c.file).before * c.Games
	for place, index := range dealt {
		stored := index
		if c.Proof {
			// A proof is numbered as the real sheet will be, and stores only its own series.
			stored = place
		}
		if err := c.source(stored, c.cards); err != nil {
			return err
		}
		if err := c.checkPiece(&c.sheet.pieces[place], before+index); err != nil {
			return err
		}
	}
	if c.scratch = c.scratch[:0]; c.Imposed {
		c.scratch = c.appendCard(append(append(c.scratch, c.words.sheet...), ' '), sheetNumber)
	}
	return compare("the sheet's number", c.sheet.number, c.scratch)
}

// checkPiece compares a piece with c.cards, which are those of the series that
// follows a given number of others.
func (c *fileChecker) checkPiece(p *piece, seriesBefore int) error {
	var buffer [20]byte
	serial := c.appendSerial(buffer[:0], seriesBefore/c.Games+1)
	if err := cmp.Or(p.checkText(c.Order, c.words, seriesBefore%c.Games+1), compare("the serial", p.serial, serial)); err != nil {
		return err
	}
	for i := range c.cards {
		number := seriesBefore*c.Grid.Cards + i + 1
		printed, card := &p.printed[i], &c.cards[i]
		c.scratch = c.appendCard(c.scratch[:0], number)
		err := cmp.Or(
			compare("the serial", printed.caption[serialValue], serial),
			compare("the number", printed.caption[cardValue], c.scratch),
			c.checkSquares(printed, card),
			compare("the code", printed.caption[codeValue], card.Code),
			c.checkBarcode(printed.bars, &p.cards[i], c.scratch, card.Code),
		)
		if err != nil {
			return fmt.Errorf("card %d: %w", number, err)
		}
	}
	return nil
}

func (c *fileChecker) checkSquares(printed *printedCard, card *Card) error {
	name := func(i int) string { return fmt.Sprintf("row %d, column %d", i/c.Grid.Columns+1, i%c.Grid.Columns+1) }
	digits := func(n uint8) string { return strings.TrimPrefix(strconv.Itoa(int(n)), "0") }
	for i, n := range card.Squares {
		switch {
		case printed.numbers[i] != n:
			return mismatch(name(i), digits(printed.numbers[i]), digits(n))
		case printed.shaded[i] != (n == 0):
			return fmt.Errorf("%s is wrongly shaded", name(i))
		}
	}
	return nil
}

func (c *fileChecker) checkBarcode(bars []pdfread.Rect, art *cardArtwork, number, code []byte) error {
	if !c.Barcode {
		if len(bars) > 0 {
			return errors.New("it has bars, and the order has no barcodes")
		}
		return nil
	}
	room := art.frame
	for i := range art.foot {
		room.Min.X = max(room.Min.X, art.foot[i].End().X)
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
