package sheets

import (
	"context"
	"fmt"
	"iter"
	"slices"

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
	text           seriesText
}

// NewPrinter lays out a run, and refuses whatever would not print properly,
// with a [*SettingError] where one setting is to blame.
func NewPrinter(run Run) (*Printer, error) {
	if err := run.validate(); err != nil {
		return nil, err
	}
	if run.Variant() != bingo.Balls90 || run.CardsPerPiece() != bingo.CardsPerSeries {
		return nil, settingErrorf("on", "only series of 90 balls can be printed")
	}
	run.Colours = slices.Clone(run.Colours)
	whole := run.Whole()
	p := &Printer{
		run: run, words: translations[run.Language], logo: run.Logo,
		serials: numberFormatUpTo(whole.Serials.Last), cards: numberFormatUpTo(run.printedCards(run.CardsOf(whole)).Last),
	}
	if p.logo != nil && run.blackOnly() && !run.LogoInColour {
		p.logo = p.logo.BlackOnly()
	}
	err := p.setup().Validate()
	if err == nil {
		p.imposition, err = impose(&run.Design)
	}
	if err == nil {
		p.text, err = fitSeriesText(p)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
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
// A sheet looks the same whichever others are printed with it.
func (p *Printer) PrintFaces(ctx context.Context, sheets iter.Seq[int], source func(card int) (bingo.Face, error)) ([]byte, error) {
	doc, err := render.NewDocument(p.setup())
	if err != nil {
		return nil, err
	}
	drawer, last := newPageDrawer(p, doc), p.run.Whole().Sheets.Last
	var numbers []int
	for sheet := range sheets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if sheet < 1 || sheet > last {
			return nil, fmt.Errorf("there is no sheet %d; the run has sheets 1 to %d", sheet, last)
		}
		numbers = p.run.appendSeriesOn(numbers[:0], sheet)
		doc.Page(func(c *render.Canvas) { err = drawer.drawSheet(c, sheet, numbers, source) })
		if err != nil {
			return nil, err
		}
	}
	return doc.Finish()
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
