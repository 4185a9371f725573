package bingo

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A plan carries out one bingo order. Its items are the series of a [game.Game],
// and the seed gives the codes.
type plan struct {
	*spec
	design  *design
	printer *sheets.Printer
	coder   bingo.Coder
	// supplied is the input [cardsInput].
	supplied []byte
}

func (p *plan) Shape() jobs.Shape {
	shape := jobs.Shape{
		Sizes:         jobs.Split(p.cardCount()/p.perSeries(), p.cardsPerBatch()/p.perSeries()),
		Unit:          p.unit(p.cardCount()),
		DataExtension: dataExtension,
		Uniqueness:    p.game.Uniqueness(),
		PrintsBatches: !p.DataOnly,
	}
	if !p.Proof && !p.DataOnly {
		shape.FinalFiles = []string{PackingFile}
	}
	return shape
}

func (p *plan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	if p.Supplied() {
		return p.suppliedItems(place.Batch)
	}
	request := game.Request{
		Seed: p.order.Seed, Purpose: "bingo", Place: place,
		Count: p.seriesIn(place.Batch).Len(), Full: p.cardsPerBatch() / p.perSeries(),
	}
	if p.Proof {
		// A proof must not show live cards, even if the order reuses its seed.
		request.Purpose = "bingo proof"
	}
	count, appendNext, err := p.game.Candidates(request)
	if err != nil {
		return nil, jobs.Final(err)
	}
	size := p.itemSize()
	items, all := make([]jobs.Item, count), make([]byte, count*size)
	for i := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		items[i] = appendNext(all[i*size:][:0:size])
	}
	return items, nil
}

func (p *plan) Check(place jobs.Place, candidates []jobs.Item) ([][]jobs.Key, error) {
	if p.Supplied() {
		if err := p.checkSupplied(place.Batch, candidates); err != nil || p.alreadyHeld() {
			return nil, err
		}
	}
	keys, all := make([][]jobs.Key, len(candidates)), make([]jobs.Key, 0, len(candidates)*p.perSeries())
	series := make([]bingo.Face, p.perSeries())
	for i, item := range candidates {
		err := p.game.Parse(item, series)
		if err == nil {
			err = p.game.Check(series)
		}
		if err != nil {
			return nil, fmt.Errorf("candidate %d: %w", i+1, err)
		}
		start := len(all)
		all = p.game.AppendKeys(all, series)
		keys[i] = all[start:len(all):len(all)]
	}
	return keys, nil
}

// CheckRoom implements [orders.Finite]. Only 30 balls have few enough cards to matter.
func (p *plan) CheckRoom(taken int) error {
	left := p.game.Sets() - uint64(taken)
	if p.alreadyHeld() || uint64(p.cardCount()) <= left {
		return nil
	}
	cure := "use another {registry}"
	if perGame := int(left) / p.Games(); perGame > 0 {
		cure = fmt.Sprintf("order up to {cards} %d, or %s", perGame, cure)
	}
	return problem.Invalid("cards", "%d balls make only %s different cards, and registry %s has %s left; "+cure,
		p.Variant(), phrase.Grouped(int(p.game.Sets())), p.order.Registry, phrase.Grouped(int(left)))
}

// Scarce implements [orders.Finite].
func (p *plan) Scarce() bool { return p.game.Sets() < uint64(cardsLimit.Max) }

func (p *plan) Encode(batch jobs.Batch) ([]byte, error) {
	cards, count := p.newItemReader(batch.Items), len(batch.Items)*p.perSeries()
	header, first := p.csv.header()+"\n", p.firstCardOf(batch)
	file := append(make([]byte, 0, len(header)+count*p.csv.usualRowBytes()), header...)
	for i := range count {
		file = p.csv.appendRow(file, first+i, cards.face(i))
	}
	if cards.err != nil {
		return nil, fmt.Errorf("batch %d: %w", batch.Index, cards.err)
	}
	return file, nil
}

func (p *plan) checkBatchSize(batch jobs.Batch) error {
	want := p.seriesIn(batch.Index)
	if batch.Index < 1 || batch.First != want.First || len(batch.Items) != want.Len() {
		return fmt.Errorf("%d series from number %d are not batch %d of this order", len(batch.Items), batch.First, batch.Index)
	}
	return nil
}
