package wordsearch

import (
	"context"
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render/book"
)

// Preview implements [kinds.Previewer]. The first puzzle of each list stands for all of
// them, which is enough to number the pages.
func (p *plan) Preview(ctx context.Context) ([][]byte, error) {
	if p.Book == nil {
		return nil, nil
	}
	chapters := p.emptyChapters()
	for list := range chapters {
		generator, err := wordsearch.New(p.specs[list])
		if err != nil {
			return nil, err
		}
		puzzle, err := p.generate(ctx, generator, list, 0, 0)
		if err != nil {
			return nil, err
		}
		chapters[list].Puzzles = slices.Repeat([]wordsearch.Puzzle{puzzle}, p.Count)
	}
	return book.OpeningSVG(p.design, chapters)
}
