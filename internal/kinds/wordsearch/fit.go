package wordsearch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

// A fitter tries each list in the grid and on the page before anything is
// enqueued, while errors can still name the user's files.
type fitter struct {
	// parameters gains the size of each list.
	*parameters
	// common has no words, and no size unless the user gave one, or drew it.
	common wordsearch.Spec
	// design is zero if there is no book.
	design   book.Design
	warnings *problem.Warnings
}

func (o *Options) fitter(p *parameters, reader wordlist.Reader) (fitter, error) {
	blocked, err := readBlocklists(reader, o.Blocklist)
	if err != nil {
		return fitter{}, problem.In("blocklist", err)
	}
	drawing, err := o.readShape(reader.Files, reader.Warnings)
	if err != nil {
		return fitter{}, err
	}
	f := fitter{parameters: p, common: p.commonSpec(blocked, drawing), warnings: reader.Warnings}
	if o.Size != "" {
		f.common.Size, err = wordsearch.ParseSize(o.Size)
	} else if drawing != nil && max(len(drawing), len(drawing[0])) <= wordsearch.MaxSide {
		f.common.Size = wordsearch.Size{Columns: len(drawing[0]), Rows: len(drawing)}
	}
	return f, problem.In("size", err)
}

func (f fitter) fitAll(ctx context.Context, lists []list) error {
	specs := make([]wordsearch.Spec, len(lists))
	for i, l := range lists {
		specs[i] = withWords(f.common, l.words)
		specs[i].Message, _, _ = spellMessage(f.Language, f.Lists[i].Message) // It has passed.
		var err error
		if specs[i].Size, err = f.fit(ctx, l, f.Lists[i], specs[i]); err != nil {
			return problem.About("list", l.explain(err, specs[i]))
		}
		f.Lists[i].Size = specs[i].Size
	}
	if f.Book == nil || !f.Book.Steady || len(lists) == 1 {
		return nil
	}
	// The seed is not known yet, but one puzzle of each list shows which is most crowded.
	trial := plan{parameters: *f.parameters, specs: specs, streams: f.streams(specs), design: f.design}
	trial.design.Paperback = nil
	extent, err := trial.extent(1)
	if err != nil {
		return err
	}
	least, usual := slices.Min(extent.Letters), slices.Sorted(slices.Values(extent.Letters))[len(lists)/2]
	if l := lists[slices.Index(extent.Letters, least)]; 3*least < 2*usual {
		f.warnings.Add("", string(l.place), "the list %q needs letters of %d pt, so all puzzles have them, where most could have %d pt; shorten it, or set {words-per-puzzle}",
			l.title, int(least/render.Pt), int(usual/render.Pt))
	}
	return nil
}

func (f fitter) fit(ctx context.Context, l list, described listParameters, spec wordsearch.Spec) (_ wordsearch.Size, err error) {
	each := f.wordsEach(described)
	if spec.Size, err = fitGrid(ctx, spec, each); err != nil || f.Book == nil {
		return spec.Size, err
	}
	const manyWords = 100
	if each > manyWords && f.WordsPerPuzzle == 0 && f.common.Size == (wordsearch.Size{}) {
		f.warnings.Add("", string(l.place), "the list %q puts all its %d words in each puzzle; to draw fewer from it, set {words-per-puzzle}", l.title, each)
	}
	pages, err := f.measure(f.design, described, spec)
	if crowded, ok := errors.AsType[*book.SizeError](err); ok && f.common.Size == (wordsearch.Size{}) {
		if size, fits := trimToPage(ctx, spec, each, crowded.Most); fits {
			spec.Size = size
			pages, err = f.measure(f.design, described, spec)
		}
	}
	if pages > 1 {
		f.warnings.Add("", string(l.place), "the list %q does not fit under its grid, so it follows each puzzle on %s of its own; larger paper or fewer words would keep them together",
			l.title, phrase.Counted(pages-1, "page"))
	}
	if tallest := 1400 * render.Millimetre; f.Book.SVG && render.Length(pages)*f.Book.Paper.Height > tallest {
		return spec.Size, problem.Errorf("the list is too long for {svg}, whose drawings are at most %v high; shorten it", tallest)
	}
	return spec.Size, err
}

// fitGrid is [wordsearch.Fit] for puzzles that each have some number of a spec's words.
// A size that it chooses suits a usual draw, and holds the hardest ones too.
func fitGrid(ctx context.Context, spec wordsearch.Spec, each int) (_ wordsearch.Size, err error) {
	if each == len(spec.Words) {
		return wordsearch.Fit(ctx, spec)
	}
	words := slices.SortedStableFunc(slices.Values(spec.Words), func(a, b wordsearch.Word) int { return cmp.Compare(length(b), length(a)) })
	mayGrow, hardest := spec.Size == wordsearch.Size{}, [][]wordsearch.Word{words[:each]}
	if mayGrow {
		if spec.Size, err = usualSize(ctx, spec, words, each); err != nil {
			return spec.Size, err
		}
	}
	if spec.Message != "" {
		// Words that the message spells must be broken up by others, which short ones do worst.
		var spelled, others []wordsearch.Word
		for _, word := range slices.Backward(words) {
			if spells(spec.Message, word.Letters) {
				spelled = append(spelled, word)
			} else {
				others = append(others, word)
			}
		}
		hardest = append(hardest, slices.Concat(spelled, others)[:each])
	}
	for _, draw := range hardest {
		_, err := wordsearch.Fit(ctx, withWords(spec, draw))
		if misfit, ok := errors.AsType[*wordsearch.FitError](err); ok && mayGrow && misfit.Enough != (wordsearch.Size{}) {
			spec.Size = misfit.Enough
		} else if err != nil {
			return spec.Size, err
		}
	}
	return spec.Size, nil
}

// usualSize takes words from the longest to the shortest. It adds room for the message,
// since a grid that one draw fills exactly would be too tight for another.
func usualSize(ctx context.Context, spec wordsearch.Spec, words []wordsearch.Word, each int) (wordsearch.Size, error) {
	usual := spec
	usual.Words, usual.Message = nil, ""
	for i := range each {
		usual.Words = append(usual.Words, words[i*len(words)/each])
	}
	size, err := wordsearch.Fit(ctx, usual)
	for added := 0; err == nil && added < utf8.RuneCountInString(spec.Message) && max(size.Columns, size.Rows) < wordsearch.MaxSide; {
		added, size = added+size.Columns+size.Rows+1, wordsearch.Size{Columns: size.Columns + 1, Rows: size.Rows + 1}
	}
	return size, err
}

func length(word wordsearch.Word) int { return utf8.RuneCountInString(word.Letters) }

// spells reports whether a message has some letters in it, either way round.
func spells(message, letters string) bool {
	backwards := []rune(letters)
	slices.Reverse(backwards)
	return strings.Contains(message, letters) || strings.Contains(message, string(backwards))
}

// trimToPage trims a chosen size to the most that the page holds, if the words
// still fit in that.
func trimToPage(ctx context.Context, spec wordsearch.Spec, each int, most wordsearch.Size) (wordsearch.Size, bool) {
	if min(most.Columns, most.Rows) < 1 {
		return wordsearch.Size{}, false
	}
	chosen := spec.Size
	spec.Size = wordsearch.Size{Columns: min(most.Columns, chosen.Columns), Rows: min(most.Rows, chosen.Rows)}
	if spec.Shape != nil { // It keeps its proportions, and would leave rows or columns empty.
		spec.Size = wordsearch.Size{
			Columns: min(spec.Size.Columns, (spec.Size.Rows*chosen.Columns+chosen.Rows-1)/chosen.Rows),
			Rows:    min(spec.Size.Rows, (spec.Size.Columns*chosen.Rows+chosen.Columns-1)/chosen.Columns),
		}
	}
	size, err := fitGrid(ctx, spec, each)
	return size, err == nil
}
