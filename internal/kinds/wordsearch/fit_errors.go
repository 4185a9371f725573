package wordsearch

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

// explain adds the place and the cure to an error about the list.
func (l list) explain(err error, spec wordsearch.Spec) error {
	if misfit, ok := errors.AsType[*wordsearch.FitError](err); ok {
		return l.places[misfit.LeftOut[0].Letters].Errorf("%w", withCure(misfit, spec))
	}
	if fault, ok := errors.AsType[*book.WordError](err); ok {
		place := l.placeOf(fault.Word)
		switch {
		case fault.TooWide:
			return place.Errorf("%w; or use larger {paper}", err)
		case errors.Is(err, render.ErrScript):
			return place.Errorf("%w", err)
		}
		return place.Errorf("%w; for letters that a font lacks, name another with {font}; {data-only} needs none", err)
	}
	if crowded, ok := errors.AsType[*book.SizeError](err); ok {
		longest := slices.MaxFunc(spec.Words, func(a, b wordsearch.Word) int { return length(a) - length(b) })
		if length(longest) > max(crowded.Most.Columns, crowded.Most.Rows) {
			return l.placeOf(longest).Errorf("%w; %q has %d letters, so shorten it, or use larger {paper}", err, longest.Text, length(longest))
		}
		return l.place.Errorf("%w; use larger {paper}, a smaller {size} or fewer words", err)
	}
	return l.place.Errorf("%w", err)
}

// placeOf also finds a word that has been put in small letters.
func (l list) placeOf(word wordsearch.Word) wordlist.Place {
	return cmp.Or(l.places[word.Letters], l.places[strings.ToUpper(word.Letters)], l.place)
}

func withCure(misfit *wordsearch.FitError, spec wordsearch.Spec) error {
	var cause error = misfit
	switch {
	case misfit.TooLong && spec.Shape != nil:
		cause = problem.Errorf("%w; no line of the shape is that long", misfit)
	case !misfit.TooLong && spec.Message != "":
		cause = problem.Errorf("%w, beside the %d letters of the message", misfit, utf8.RuneCountInString(spec.Message))
	}
	watched := slices.Concat(spec.Blocked, spec.Language.Offensive())
	for _, word := range spec.Words {
		watched = append(watched, word.Letters)
	}
	switch spelled := slices.IndexFunc(watched, func(letters string) bool { return spells(spec.Message, letters) }); {
	case misfit.Enough != (wordsearch.Size{}):
		return problem.Errorf("%w; use {size} %v or more", cause, misfit.Enough)
	case spelled >= 0:
		return problem.Errorf("the {message} spells %s, forwards or backwards, and the words of the list cannot break that up; reword it", watched[spelled])
	case spec.Shape != nil || spec.Message != "":
		return problem.Errorf("%w; no grid takes the whole list, so split it, or change the {shape} or the {message}", cause)
	}
	return problem.Errorf("%w; no grid takes the whole list, so split it, allow more {directions} or shorten the {blocklist}", cause)
}
