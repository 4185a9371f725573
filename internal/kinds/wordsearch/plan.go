package wordsearch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/book"
)

// A plan keeps specs and builds a generator for each job, since a thousand
// generators with a long blocklist would not fit in memory.
type plan struct {
	parameters
	seed    engine.Seed
	specs   []wordsearch.Spec
	streams []stream
	batches []share
	design  book.Design
	// fontBytes is the size of the file that the design's font keeps.
	fontBytes int
	// paperbackPages is 0 for any other book.
	paperbackPages int
}

func newPlan(order jobs.Order, inputs jobs.Inputs) (*plan, error) {
	params, err := readParameters(order)
	if err != nil {
		return nil, err
	}
	p := &plan{parameters: params, seed: order.Seed, batches: params.shares()}
	if p.specs, err = params.specs(inputs); err != nil {
		return nil, err
	}
	if p.streams = params.streams(p.specs); p.Book == nil {
		return p, nil
	}
	font, err := parseFont(inputs[fontInput])
	if err != nil {
		return nil, err
	}
	p.design, p.fontBytes = params.design(font, order.Date), len(inputs[fontInput])
	for i, list := range p.Lists {
		if _, err := p.measure(p.design, list, p.specs[i]); err != nil {
			return nil, inList(list, err)
		}
	}
	if p.Book.KDP != nil {
		extent, err := p.measureBook()
		if err != nil {
			return nil, err
		}
		p.paperbackPages = extent.Pages
	}
	return p, nil
}

func (p *plan) Shape() jobs.Shape {
	shape := jobs.Shape{Unit: phrase.Noun(p.puzzles(), "puzzle"), DataExtension: dataExtension, Uniqueness: "grids"}
	for _, batch := range p.batches {
		shape.Sizes = append(shape.Sizes, batch.count)
	}
	if p.Book != nil {
		shape.FinishNeedsItems, shape.FinalFiles = true, p.finalFiles()
	}
	return shape
}

func (p *plan) shareOf(batch int) (share, error) {
	if batch < 1 || batch > len(p.batches) {
		return share{}, jobs.Final(fmt.Errorf("the order has no batch %d", batch))
	}
	return p.batches[batch-1], nil
}

// A listMaker makes and checks the puzzles of one list, for one job.
type listMaker struct {
	plan *plan
	list int
	*dealer
	// latest is that of the last puzzle.
	latest *wordsearch.Generator
}

func (p *plan) makerOf(list int) *listMaker {
	return &listMaker{plan: p, list: list, dealer: p.dealerOf(list)}
}

// generator returns that of the puzzle at an index.
func (m *listMaker) generator(index int) (_ *wordsearch.Generator, err error) {
	if m.latest == nil || !m.dealsAll() {
		if m.latest, err = wordsearch.New(withWords(m.plan.specs[m.list], m.words(index))); err != nil {
			return nil, jobs.Final(err)
		}
	}
	return m.latest, nil
}

// generate gives each puzzle a stream of its own, so that neither the size of a batch nor
// a larger count changes it.
func (m *listMaker) generate(ctx context.Context, index, topUp int) (wordsearch.Puzzle, error) {
	generator, err := m.generator(index)
	if err != nil {
		return wordsearch.Puzzle{}, err
	}
	from := m.plan.streams[m.list]
	puzzle, err := generator.Generate(ctx, m.plan.seed.Rand(from.purpose, from.place, index, topUp))
	if misfit, ok := errors.AsType[*wordsearch.FitError](err); ok {
		err = jobs.Final(inList(m.plan.Lists[m.list], withCure(misfit, m.plan.specs[m.list])))
	}
	return puzzle, err
}

func (m *listMaker) check(index int, item jobs.Item) (wordsearch.Puzzle, error) {
	generator, err := m.generator(index)
	if err != nil {
		return wordsearch.Puzzle{}, err
	}
	puzzle, err := m.decodeItem(item)
	if err != nil {
		return puzzle, err
	}
	return puzzle, generator.Check(puzzle)
}

func (p *plan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	share, err := p.shareOf(place.Batch)
	if err != nil {
		return nil, err
	}
	if place.TopUp > 0 {
		share.count = p.Batch
	}
	maker, items := p.makerOf(share.list), make([]jobs.Item, share.count)
	for i := range items {
		puzzle, err := maker.generate(ctx, share.offset+i, place.TopUp)
		if err != nil {
			return nil, err
		}
		items[i] = maker.encodeItem(share.offset+i, puzzle)
	}
	return items, nil
}

func (p *plan) Check(place jobs.Place, candidates []jobs.Item) ([][]jobs.Key, error) {
	share, err := p.shareOf(place.Batch)
	if err != nil {
		return nil, err
	}
	maker, keys := p.makerOf(share.list), make([][]jobs.Key, len(candidates))
	for i, item := range candidates {
		puzzle, err := maker.check(share.offset+i, item)
		if err != nil {
			return nil, fmt.Errorf("candidate %d: %w", i+1, err)
		}
		keys[i] = []jobs.Key{keyOf(puzzle)}
	}
	return keys, nil
}

// A record is a line of a batch's file.
type record struct {
	Number  int    `json:"puzzle"`
	Title   string `json:"title"`
	Message string `json:"message,omitempty"`
	wordsearch.Puzzle
}

func (p *plan) Encode(batch jobs.Batch) ([]byte, error) {
	list, puzzles, err := p.puzzlesOf(batch)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	for i, puzzle := range puzzles {
		if err := encoder.Encode(record{batch.First + i, p.Lists[list].Title, p.Lists[list].Message, puzzle}); err != nil {
			return nil, err
		}
		if i == 0 {
			growForMore(&file, len(puzzles))
		}
	}
	return file.Bytes(), nil
}

func (p *plan) puzzlesOf(batch jobs.Batch) (list int, puzzles []wordsearch.Puzzle, err error) {
	share, err := p.shareOf(batch.Index)
	if err != nil {
		return 0, nil, err
	}
	dealer, puzzles := p.dealerOf(share.list), make([]wordsearch.Puzzle, len(batch.Items))
	for i, item := range batch.Items {
		if puzzles[i], err = dealer.decodeItem(item); err != nil {
			return 0, nil, jobs.Final(fmt.Errorf("puzzle %d: %w", batch.First+i, err))
		}
	}
	return share.list, puzzles, nil
}

func (p *plan) Render(context.Context, jobs.Batch) ([]byte, error) {
	return nil, jobs.Final(errors.New("word searches are printed as one book, not by the batch"))
}
