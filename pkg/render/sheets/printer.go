package sheets

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A Printer prints the sheets of one run. It is safe for concurrent use.
type Printer struct {
	run            Run
	words          *translation
	logo           *render.Logo
	serials, cards numberFormat
	imposition     imposition
	marks          sheetMarks
	text           pieceText
	artwork        fittedArtwork
}

// NewPrinter lays out a run, and refuses whatever would not print properly,
// with a [*SettingError] where one setting is to blame.
func NewPrinter(run Run) (*Printer, error) {
	if err := run.validate(); err != nil {
		return nil, err
	}
	run.Colours = slices.Clone(run.Colours)
	whole := run.Whole()
	p := &Printer{
		run: run, words: translations[run.Language], logo: run.Logo,
		serials: numberFormatUpTo(whole.Serials.Last), cards: numberFormatUpTo(run.printedCards(run.cardsOf(whole)).Last),
	}
	if p.logo != nil && run.blackOnly() && !run.LogoInColour {
		p.logo = p.logo.BlackOnly()
	}
	for _, step := range []func() error{p.setup().Validate, p.checkFont, p.checkCardArea, p.layOut, p.fitArtwork, p.checkPackingText} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// layOut imposes the pieces and fits their text. Bold cards fill their piece and
// carry the title and the footer themselves, unless those are too long for a card.
func (p *Printer) layOut() error {
	r := &p.run
	l := look{Design: &r.Design, numberFont: cmp.Or(r.Font, bold())}
	if r.isBold() && p.logo == nil && p.layOutAs(&l) == nil {
		return nil
	}
	l.header = r.Title != "" || p.logo != nil || !r.isBold() && !r.hasArtwork()
	l.footer = r.Footer != ""
	return p.layOutAs(&l)
}

func (p *Printer) layOutAs(l *look) (err error) {
	if p.imposition, err = impose(l); err != nil {
		return err
	}
	p.marks = planMarks(l.Design, &p.imposition)
	p.text, err = fitPieceText(p, l)
	return err
}

func (p *Printer) checkFont() error {
	if p.run.Font == nil {
		return nil
	}
	if err := p.run.Font.Check(digits + " " + codeLetters); err != nil {
		return settingErrorf("font", "it cannot print a card's numbers and code (%w); use a font with digits and capitals", err)
	}
	return nil
}

// Warnings returns what will print otherwise than its owner may expect, of the
// run's artwork, marks and font. [Printer.LogoWarnings] has the rest.
func (p *Printer) Warnings() []*SettingError {
	warnings := slices.Concat(p.artwork.warnings, p.markWarnings())
	if p.run.Font != nil {
		for _, cause := range p.run.Font.Warnings() {
			warnings = append(warnings, &SettingError{"font", cause})
		}
	}
	for _, text := range p.text.lacking {
		cause := fmt.Errorf("%w, so that line is set in Liberation Sans", p.run.Font.Check(strings.ReplaceAll(text, separator, " ")))
		warnings = append(warnings, &SettingError{"font", cause})
	}
	return warnings
}

// LogoWarnings returns the [render.Logo.Warnings] of the run's logo, in the size
// and inks that it has on these sheets.
func (p *Printer) LogoWarnings() []error {
	if p.logo == nil {
		return nil
	}
	return p.logo.Warnings(p.text.logo, p.run.Condition)
}

func (p *Printer) setup() render.Setup {
	r := &p.run
	return render.Setup{
		Title: joined("Bingo", r.Order, r.Title), Date: r.Date,
		Paper: r.Paper, Bleed: r.Bleed, CropMarks: r.CropMarks, Condition: r.Condition,
	}
}

// A Series is the cards and check codes that fill one place on a sheet.
type Series struct {
	Cards bingo.Series
	Codes [bingo.CardsPerSeries]bingo.Code
}

// A Source returns the series with a given number in the run.
type Source func(number int) (Series, error)

// Print is [Printer.PrintFaces] for whole series of 90 balls.
func (p *Printer) Print(ctx context.Context, sheets iter.Seq[int], source Source) ([]byte, error) {
	if p.run.Variant() != bingo.Balls90 {
		return nil, fmt.Errorf("a game of %d balls has no series to print", p.run.Balls)
	}
	var held int
	var series Series
	return p.PrintFaces(ctx, sheets, func(card int) (_ bingo.Face, err error) {
		number, index := (card-1)/bingo.CardsPerSeries+1, (card-1)%bingo.CardsPerSeries
		if number != held {
			held = number
			series, err = source(number)
		}
		return bingo.Face{Squares: series.Cards[index].Squares(), Code: series.Codes[index]}, err
	})
}

// PrintFaces returns a PDF of the sheets with the given numbers. It asks source for
// each card on them, counted from 1 through the run whatever [Design.FirstCard] is.
// A sheet looks the same whichever others are printed with it. The file is
// PDF/X-1a, unless [Printer.Warnings] says that its artwork breaks that standard.
func (p *Printer) PrintFaces(ctx context.Context, sheets iter.Seq[int], source func(card int) (bingo.Face, error)) ([]byte, error) {
	doc, err := p.draw(ctx, render.NewDocument, sheets, source)
	if err != nil {
		return nil, err
	}
	return doc.Finish()
}

// OpeningSVG returns the run's pages as SVG, up to the first sheet with cards and its
// back. They look as those of [Printer.PrintFaces] do.
func (p *Printer) OpeningSVG(ctx context.Context, source func(card int) (bingo.Face, error)) ([][]byte, error) {
	doc, err := p.draw(ctx, render.NewSVGDocument, Range{First: 1, Last: 1 + p.run.covers()}.All(), source)
	if err != nil {
		return nil, err
	}
	pages := make([][]byte, doc.Pages())
	for i := range pages {
		if pages[i], err = doc.SVG(i + 1); err != nil {
			return nil, err
		}
	}
	return pages, nil
}

func (p *Printer) draw(ctx context.Context, newDocument func(render.Setup) (*render.Document, error), sheets iter.Seq[int], source func(card int) (bingo.Face, error)) (*render.Document, error) {
	doc, err := newDocument(p.setup())
	if err != nil {
		return nil, err
	}
	drawer, last := newPageDrawer(p, doc), p.run.Whole().Sheets.Last
	for sheet := range sheets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if sheet < 1 || sheet > last {
			return nil, fmt.Errorf("there is no sheet %d; the run has sheets 1 to %d", sheet, last)
		}
		if err := drawer.addSheet(sheet, source); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

// PackingList returns a PDF/X-1a file that says which file holds which serials,
// followed by a carton label for each file. It is on A4, or on Letter for a run
// whose paper is measured in inches.
func (p *Printer) PackingList(ctx context.Context, packing Packing) ([]byte, error) {
	d := packingDrawer{p, packing, render.A4}
	if eighth := render.Inch / 8; p.run.Paper.Width%eighth == 0 && p.run.Paper.Height%eighth == 0 {
		d.paper = render.Letter
	}
	doc, err := render.NewDocument(render.Setup{
		Title: joined(p.words.packingList, p.run.Order), Date: p.run.Date, Paper: d.paper, Condition: p.run.Condition,
	})
	if err != nil {
		return nil, err
	}
	for next := 1; next <= p.run.Files() && ctx.Err() == nil; {
		page := doc.Pages() + 1
		doc.Page(func(c *render.Canvas) { next = d.drawListPage(c, page, next) })
	}
	for next := 1; next <= p.run.Files() && ctx.Err() == nil; next += labelsPerPage {
		doc.Page(func(c *render.Canvas) { d.drawLabels(c, next) })
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return doc.Finish()
}
