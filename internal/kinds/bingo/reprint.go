package bingo

import (
	"context"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A Selection says what to print again, by one of two lists such as "7,120-140".
type Selection struct {
	// Sheets count through the whole order.
	Sheets string
	// Serials are those printed on series or books.
	Serials string
}

// A Reprint is sheets of a stored order, exactly as they were.
type Reprint struct {
	// Sheets has the number of each sheet, which is two pages if it has a back.
	Sheets []int
	PDF    []byte
}

// PrintAgain prints sheets of an order from its stored cards.
func PrintAgain(ctx context.Context, order *orders.Order, selection Selection) (Reprint, error) {
	o, err := openLive(order)
	if err != nil {
		return Reprint{}, err
	}
	if o.DataOnly {
		return Reprint{}, problem.BadInput(problem.Errorf("order %s was placed with {data-only}, and has no sheets; %w", o.order.Name, CureForNoPaper(order)))
	}
	chosen, err := selection.sheets(&o.run)
	if err != nil {
		return Reprint{}, problem.BadInput(err)
	}
	pdf, err := printSheets(ctx, o, chosen)
	return Reprint{chosen, pdf}, err
}

// sheets returns the sheets that were asked for, in order and each once.
func (s Selection) sheets(run *sheets.Run) ([]int, error) {
	whole, most := run.Whole(), max(min(batchLimit.Max, maxCardsPerPDF/run.CardsPerPiece())/run.SeriesPerSheet, run.File(1).Sheets.Len())
	option, list, within := problem.Option("sheets"), s.Sheets, whole.Sheets
	sheetsOf := func(sheet int) sheets.Range { return sheets.Range{First: sheet, Last: sheet} }
	switch {
	case (s.Sheets == "") == (s.Serials == ""):
		return nil, problem.Errorf("say what to print again with either {sheets} or {serials}, such as {sheets} 120-140")
	case s.Serials != "":
		option, list, within, sheetsOf = "serials", s.Serials, whole.Serials, run.SheetsOf
	}
	ranges, err := parseRangesWithin(option, list, within)
	if err != nil {
		return nil, err
	}
	chosen := map[int]bool{}
	for _, r := range ranges {
		for number := r.First; number <= r.Last; number++ {
			for sheet := range sheetsOf(number).All() {
				chosen[sheet] = true
			}
			if len(chosen) > most {
				return nil, problem.Invalid(option, "one reprint holds up to %d sheets of this order; ask for them in parts", most)
			}
		}
	}
	return slices.Sorted(maps.Keys(chosen)), nil
}

// printSheets reads each batch once, since the sheets are in order.
func printSheets(ctx context.Context, o *storedOrder, chosen []int) ([]byte, error) {
	inputs, err := o.files.ReadInputs(ctx)
	if err != nil {
		return nil, err
	}
	design, err := pictureHeaders.read(inputs)
	if err != nil {
		return nil, err
	}
	printer, err := o.newPrinter(design)
	if err != nil {
		return nil, err
	}
	reader := cardReader{order: o}
	return printer.PrintFaces(ctx, slices.Values(chosen), func(number int) (bingo.Face, error) {
		card, err := reader.read(ctx, number)
		return card.Face, err
	})
}
