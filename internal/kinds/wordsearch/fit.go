package wordsearch

import (
	"context"
	"errors"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

// A fitter tries each list in the grid and on the page before anything is
// enqueued, while errors can still name the user's files.
type fitter struct {
	// spec has no words, and no size unless the user gave one.
	spec wordsearch.Spec
	// design is nil if there is no book.
	design   *book.Design
	warnings *problem.Warnings
}

func (f fitter) fit(ctx context.Context, l list) (wordsearch.Size, error) {
	spec := f.spec
	spec.Words = l.words
	var err error
	if spec.Size, err = wordsearch.Fit(ctx, spec); err != nil {
		return spec.Size, l.explain(err)
	}
	if f.design == nil {
		return spec.Size, nil
	}
	pages, err := measure(*f.design, l.title, spec)
	if crowded, ok := errors.AsType[*book.SizeError](err); ok && f.spec.Size == (wordsearch.Size{}) {
		if size, fits := trimToPage(ctx, spec, crowded.Most); fits {
			spec.Size = size
			pages, err = measure(*f.design, l.title, spec)
		}
	}
	if pages > 1 {
		f.warnings.Add("", string(l.place), "the list %q does not fit under its grid, so it follows each puzzle on %s of its own; larger paper or fewer words would keep them together",
			l.title, phrase.Counted(pages-1, "page"))
	}
	return spec.Size, l.explain(err)
}

// trimToPage trims a chosen size to the most that the page holds, if the words
// still fit in that.
func trimToPage(ctx context.Context, spec wordsearch.Spec, most wordsearch.Size) (wordsearch.Size, bool) {
	if min(most.Columns, most.Rows) < 1 {
		return wordsearch.Size{}, false
	}
	spec.Size = wordsearch.Size{Columns: min(most.Columns, spec.Size.Columns), Rows: min(most.Rows, spec.Size.Rows)}
	size, err := wordsearch.Fit(ctx, spec)
	return size, err == nil
}

// explain adds the place and the cure to an error about the list.
func (l list) explain(err error) error {
	if err == nil {
		return nil
	}
	if misfit, ok := errors.AsType[*wordsearch.FitError](err); ok {
		return l.places[misfit.LeftOut[0].Letters].Errorf("%w; %w", err, cureFor(misfit))
	}
	if fault, ok := errors.AsType[*book.WordError](err); ok {
		place := l.places[fault.Word.Letters]
		switch {
		case fault.TooWide:
			return place.Errorf("%w; or use larger {paper}", err)
		case errors.Is(err, render.ErrScript):
			return place.Errorf("%w", err)
		}
		return place.Errorf("%w; for letters that a font lacks, name another with {font}; {data-only} needs none", err)
	}
	if errors.As(err, new(*book.SizeError)) {
		return l.place.Errorf("%w; use larger {paper}, a smaller {size} or fewer words", err)
	}
	return l.place.Errorf("%w", err)
}

func cureFor(misfit *wordsearch.FitError) error {
	if misfit.Enough == (wordsearch.Size{}) {
		return problem.Errorf("no grid takes the whole list, so split it, allow more {directions} or shorten the {blocklist}")
	}
	return problem.Errorf("use {size} %v or more", misfit.Enough)
}
