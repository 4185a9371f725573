package wordsearch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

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
	batches []share
	design  book.Design
	// fontBytes is the size of the file that the design's font keeps.
	fontBytes int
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
	if p.Book == nil {
		return p, nil
	}
	font, err := parseFont(inputs[fontInput])
	if err != nil {
		return nil, err
	}
	p.design, p.fontBytes = params.design(font, order.Date), len(inputs[fontInput])
	for i, list := range p.Lists {
		if _, err := measure(p.design, list.Title, p.specs[i]); err != nil {
			return nil, fmt.Errorf("the list %q: %w", list.Title, err)
		}
	}
	return p, nil
}

// measure returns the pages that each puzzle of a spec takes.
func measure(design book.Design, title string, spec wordsearch.Spec) (int, error) {
	return design.Measure(book.Contents{Title: title, Words: spec.Words, Size: spec.Size, Letters: spec.Letters()})
}

func (p *plan) Shape() jobs.Shape {
	shape := jobs.Shape{Unit: phrase.Noun(p.Count*len(p.Lists), "puzzle"), DataExtension: dataExtension, Uniqueness: "grids"}
	for _, batch := range p.batches {
		shape.Sizes = append(shape.Sizes, batch.count)
	}
	if p.Book != nil {
		shape.FinishNeedsItems, shape.FinalFiles = true, finalFiles
	}
	return shape
}

func (p *plan) shareOf(batch int) (share, error) {
	if batch < 1 || batch > len(p.batches) {
		return share{}, jobs.Final(fmt.Errorf("the order has no batch %d", batch))
	}
	return p.batches[batch-1], nil
}

func (p *plan) generatorOf(batch int) (share, *wordsearch.Generator, error) {
	share, err := p.shareOf(batch)
	if err != nil {
		return share, nil, err
	}
	generator, err := wordsearch.New(p.specs[share.list])
	if err != nil {
		return share, nil, jobs.Final(err)
	}
	return share, generator, nil
}

// Make gives each puzzle a stream of its own, so that neither --batch nor a
// larger --count changes it.
func (p *plan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	share, generator, err := p.generatorOf(place.Batch)
	if err != nil {
		return nil, err
	}
	if place.TopUp > 0 {
		share.count = p.Batch
	}
	items := make([]jobs.Item, share.count)
	for i := range items {
		puzzle, err := p.generate(ctx, generator, share.list, share.offset+i, place.TopUp)
		if err != nil {
			return nil, err
		}
		items[i] = encodeItem(puzzle)
	}
	return items, nil
}

// generate makes the puzzle at an index of a list.
func (p *plan) generate(ctx context.Context, generator *wordsearch.Generator, list, index, topUp int) (wordsearch.Puzzle, error) {
	puzzle, err := generator.Generate(ctx, p.seed.Rand(string(kindName), list, index, topUp))
	if misfit, ok := errors.AsType[*wordsearch.FitError](err); ok {
		err = jobs.Final(fmt.Errorf("the list %q: %w; %w", p.Lists[list].Title, err, cureFor(misfit)))
	}
	return puzzle, err
}

func (p *plan) Check(place jobs.Place, candidates []jobs.Item) ([][]jobs.Key, error) {
	share, generator, err := p.generatorOf(place.Batch)
	if err != nil {
		return nil, err
	}
	keys := make([][]jobs.Key, len(candidates))
	for i, item := range candidates {
		puzzle, err := decodeItem(item, p.specs[share.list].Words)
		if err == nil {
			err = generator.Check(puzzle)
		}
		if err != nil {
			return nil, fmt.Errorf("candidate %d: %w", i+1, err)
		}
		keys[i] = []jobs.Key{keyOf(puzzle)}
	}
	return keys, nil
}

// A record is a line of a batch's file.
type record struct {
	Number int    `json:"puzzle"`
	Title  string `json:"title"`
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
		if err := encoder.Encode(record{batch.First + i, p.Lists[list].Title, puzzle}); err != nil {
			return nil, err
		}
	}
	return file.Bytes(), nil
}

func (p *plan) puzzlesOf(batch jobs.Batch) (list int, puzzles []wordsearch.Puzzle, err error) {
	share, err := p.shareOf(batch.Index)
	if err != nil {
		return 0, nil, err
	}
	puzzles = make([]wordsearch.Puzzle, len(batch.Items))
	for i, item := range batch.Items {
		if puzzles[i], err = decodeItem(item, p.specs[share.list].Words); err != nil {
			return 0, nil, jobs.Final(fmt.Errorf("puzzle %d: %w", batch.First+i, err))
		}
	}
	return share.list, puzzles, nil
}

func (p *plan) Render(context.Context, jobs.Batch) ([]byte, error) {
	return nil, jobs.Final(errors.New("word searches are printed as one book, not by the batch"))
}

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	if p.Book == nil {
		return jobs.Outcome{Summary: p.summary()}, nil
	}
	chapters := p.emptyChapters()
	for _, batch := range batches {
		list, puzzles, err := p.puzzlesOf(batch)
		if err != nil {
			return jobs.Outcome{}, err
		}
		chapters[list].Puzzles = append(chapters[list].Puzzles, puzzles...)
	}
	pdf, err := book.Render(ctx, p.design, chapters)
	if err != nil {
		if ctx.Err() == nil {
			err = jobs.Final(err)
		}
		return jobs.Outcome{}, err
	}
	files := textFiles(chapters)
	files[bookFile] = pdf
	return jobs.Outcome{Files: files, Summary: p.summary()}, nil
}

func (p *plan) emptyChapters() []book.Chapter {
	chapters := make([]book.Chapter, len(p.Lists))
	for i, list := range p.Lists {
		chapters[i] = book.Chapter{Title: list.Title, Directions: p.Directions}
	}
	return chapters
}

// summary lets the user see that each list was read as they meant it.
func (p *plan) summary() string {
	const shown = 12
	var lines []string
	for _, list := range p.Lists[:min(shown, len(p.Lists))] {
		words := phrase.Counted(list.Words, "word")
		if list.Clues > 0 {
			words += " with " + phrase.Counted(list.Clues, "clue")
		}
		lines = append(lines, fmt.Sprintf("%s: %s of %s, %d × %d.", list.Title, phrase.Counted(p.Count, "puzzle"), words, list.Columns, list.Rows))
	}
	if more := len(p.Lists) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("And %s more; see %s.", phrase.Counted(more, "list"), jobs.OrderFile))
	}
	if p.Book != nil {
		lines = append(lines, fmt.Sprintf("The book, with its answers, is %s.", bookFile))
	}
	return strings.Join(lines, "\n")
}
