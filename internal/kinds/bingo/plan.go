package bingo

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A plan carries out one bingo order.
//
// Its items are series of 90 bytes: the numbers, card by card and row by row
// from the left. A number implies its column, and the seed gives the codes.
type plan struct {
	*spec
	printer *sheets.Printer
	coder   bingo.Coder
}

func (p *plan) Shape() jobs.Shape {
	shape := jobs.Shape{
		Sizes:         jobs.Split(p.count(), p.batchSize()),
		Unit:          "series",
		DataExtension: dataExtension,
		Uniqueness:    string(p.Unique),
		PrintsBatches: true,
	}
	if !p.Proof {
		shape.FinalFiles = []string{PackingFile}
	}
	return shape
}

// leastTopUp keeps a small batch in a crowded registry from looking hopeless.
// Few candidates have 18 fresh lines, so those orders ask for more at a time.
var leastTopUp = map[Uniqueness]int{uniqueCards: 1000, uniqueLines: 5000}

func (p *plan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	count := p.seriesIn(place.Batch).Len()
	if place.TopUp > 0 {
		count = max(p.batchSize(), leastTopUp[p.Unique])
	}
	purpose := "bingo"
	if p.Proof {
		// A proof must not show live cards, even if the order reuses its seed.
		purpose = "bingo proof"
	}
	fisher, err := bingo.NewFisher(p.Options, p.order.Seed.Rand(purpose, place.Batch, place.TopUp))
	if err != nil {
		return nil, jobs.Final(err)
	}
	items, all := make([]jobs.Item, count), make([]byte, count*bingo.Balls)
	for i := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		series := fisher.Next()
		items[i] = series.Append(all[i*bingo.Balls:][:0:bingo.Balls])
	}
	return items, nil
}

func (p *plan) Check(_ jobs.Place, candidates []jobs.Item) ([][]jobs.Key, error) {
	perSeries := bingo.CardsPerSeries
	if p.Unique == uniqueLines {
		perSeries += bingo.CardsPerSeries * bingo.Rows
	}
	keys, all := make([][]jobs.Key, len(candidates)), make([]jobs.Key, 0, len(candidates)*perSeries)
	for i, item := range candidates {
		series, err := bingo.ParseSeries(item)
		if err == nil {
			err = check.Series(&series, p.Rules)
		}
		if err != nil {
			return nil, fmt.Errorf("candidate %d: %w", i+1, err)
		}
		for card := range series {
			all = append(all, jobs.Key(series[card].Key()))
			for row := 0; p.Unique == uniqueLines && row < bingo.Rows; row++ {
				all = append(all, jobs.Key(series[card].LineKey(row)))
			}
		}
		keys[i] = all[i*perSeries:][:perSeries:perSeries]
	}
	return keys, nil
}

func (p *plan) Encode(batch jobs.Batch) ([]byte, error) {
	file := append(make([]byte, 0, len(csvHeader)+len(batch.Items)*bingo.CardsPerSeries*maxRowBytes), csvHeader+"\n"...)
	for i, item := range batch.Items {
		series, err := p.decode(item)
		if err != nil {
			return nil, fmt.Errorf("series %d: %w", batch.First+i, err)
		}
		file = appendRows(file, batch.First+i, &series)
	}
	return file, nil
}

func (p *plan) decode(item jobs.Item) (series sheets.Series, err error) {
	if series.Cards, err = bingo.ParseSeries(item); err != nil {
		return series, err
	}
	for card := range series.Cards {
		series.Codes[card] = p.coder.Code(&series.Cards[card])
	}
	return series, nil
}

func (p *plan) checkBatchSize(batch jobs.Batch) error {
	want := p.seriesIn(batch.Index)
	if batch.Index < 1 || batch.First != want.First || len(batch.Items) != want.Len() {
		return fmt.Errorf("%d series from number %d are not batch %d of this order", len(batch.Items), batch.First, batch.Index)
	}
	return nil
}

func (p *plan) Render(ctx context.Context, batch jobs.Batch) ([]byte, error) {
	if err := p.checkBatchSize(batch); err != nil {
		return nil, jobs.Final(err)
	}
	if p.Proof {
		// The sheet is numbered as the real first sheet will be.
		place := -1
		return p.printer.Print(ctx, sheets.Range{First: 1, Last: 1}.All(), func(int) (sheets.Series, error) {
			place++
			return p.decode(batch.Items[place])
		})
	}
	return p.printer.Print(ctx, p.run.File(batch.Index).Sheets.All(), func(number int) (sheets.Series, error) {
		return p.decode(batch.Items[number-batch.First])
	})
}

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	if p.Proof {
		return jobs.Outcome{Summary: "This is a proof of the first sheet. Its cards are not for play, and no registry holds them."}, nil
	}
	packing := sheets.Packing{
		FileName:    func(file int) string { return jobs.BatchFile(file, "pdf") },
		Rules:       p.Rules,
		UniqueLines: p.Unique == uniqueLines,
		Registry:    string(p.order.Registry),
		Duplicates:  countDuplicates(batches),
	}
	list, err := p.printer.PackingList(ctx, packing)
	if err != nil {
		return jobs.Outcome{}, err
	}
	return jobs.Outcome{Files: map[string][]byte{PackingFile: list}, Summary: p.summary()}, nil
}

func countDuplicates(batches []jobs.Batch) (count int) {
	for _, batch := range batches {
		count += batch.Duplicates
	}
	return count
}

func (p *plan) summary() string {
	whole, books := p.run.Whole(), ""
	if p.Games() > 1 {
		books = fmt.Sprintf("Books: %s, of %d games each. ", phrase.Grouped(p.Series), p.Games())
	}
	// Serials stay as they are printed, without commas.
	return fmt.Sprintf("%sSerials: %d to %d. Sheets of %v: %s. See %s for what each file holds.",
		books, whole.Serials.First, whole.Serials.Last, p.Paper, phrase.Grouped(whole.Sheets.Len()), PackingFile)
}
