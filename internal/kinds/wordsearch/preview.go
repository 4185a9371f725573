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
		puzzle, err := p.makerOf(list).generate(ctx, 0, 0)
		if err != nil {
			return nil, err
		}
		p.show(puzzle)
		chapters[list].Puzzles = slices.Repeat([]wordsearch.Puzzle{puzzle}, p.Count)
	}
	return book.OpeningSVG(p.design, chapters)
}
