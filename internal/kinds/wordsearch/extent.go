package wordsearch

import (
	"errors"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/render/book"
)

// extent measures the book as if each list had some number of puzzles.
func (p *plan) extent(count int) (book.Extent, error) {
	chapters := make([][]book.Contents, len(p.Lists))
	for i, list := range p.Lists {
		contents := p.contents(list, p.specs[i])
		chapters[i] = slices.Repeat([]book.Contents{contents}, count)
		for index, dealer := 0, p.dealerOf(i); p.draws(list) && index < count; index++ {
			chapters[i][index] = p.contentsWith(contents, dealer.words(index))
		}
	}
	return p.design.Extent(chapters)
}

// measureBook is [plan.extent] for the order itself, with a cure for its error.
func (p *plan) measureBook() (book.Extent, error) {
	extent, err := p.extent(p.Count)
	if errors.As(err, new(*book.SizeError)) {
		return extent, problem.Invalid("kdp", "%w; use larger {paper}, a smaller {size} or fewer puzzles", err)
	}
	wrong, isWrong := errors.AsType[*book.PagesError](err)
	if !isWrong {
		return extent, err
	}
	count, step := p.Count+1, 1
	if wrong.Pages > wrong.Most {
		count, step = min(p.Count-1, p.Count*wrong.Most/wrong.Pages+2), -1
	}
	for tries := 0; count > 0 && tries < wrong.Least; count, tries = count+step, tries+1 {
		if _, err := p.extent(count); err != nil {
			continue
		}
		if step > 0 {
			return extent, problem.Invalid("kdp", "%w; use {count} %d or more", wrong, count)
		}
		return extent, problem.Invalid("kdp", "%w; use {count} %d or fewer", wrong, count)
	}
	return extent, problem.Invalid("kdp", "%w; split the lists among several books", wrong)
}
