package book

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// An entry is a puzzle with its place in the book.
type entry struct {
	wordsearch.Puzzle
	chapter                  *Chapter
	layout                   *puzzleLayout
	number, page, answerPage int
}

// paginate numbers every page before any is drawn, since a puzzle names the page
// of its answer.
func paginate(s style, chapters []Chapter) ([]*entry, []answerPage, error) {
	next := 1
	if s.TitlePage != "" {
		next = 3
	}
	var entries []*entry
	for i := range chapters {
		chapter := &chapters[i]
		contents, err := chapter.contents()
		if err != nil {
			return nil, nil, fmt.Errorf("chapter %d: %w", i+1, err)
		}
		layout, err := newPuzzleLayout(s, contents)
		if err != nil {
			return nil, nil, fmt.Errorf("chapter %d: %w", i+1, err)
		}
		for _, puzzle := range chapter.Puzzles {
			if s.TitlePage != "" && layout.pages() > 1 && isRightHand(next) {
				next++
			}
			entries = append(entries, &entry{Puzzle: puzzle, chapter: chapter, layout: layout, number: len(entries) + 1, page: next})
			next += layout.pages()
		}
	}
	pages := arrangeAnswers(s, entries)
	for i, page := range pages {
		for _, e := range page.entries {
			e.answerPage = next + i
		}
	}
	return entries, pages, nil
}

// An arrangement is how many answers lie across and down a page.
type arrangement struct{ across, down int }

// arrangements runs from the most answers to the fewest.
var arrangements = []arrangement{{2, 3}, {3, 2}, {2, 2}, {1, 2}, {2, 1}, {1, 1}}

type answerPage struct {
	arrangement
	entries []*entry
}

// arrangeAnswers puts on each page as many of the next answers as stay legible.
func arrangeAnswers(s style, entries []*entry) []answerPage {
	var pages []answerPage
	for len(entries) > 0 {
		var page answerPage
		for _, a := range arrangements {
			count, letter := a.across*a.down, s.moreAnswers
			if s.AnswersPerPage > 0 && count > s.AnswersPerPage {
				continue
			}
			if count == 2 {
				letter = s.twoAnswers
			}
			page = answerPage{a, entries[:min(len(entries), count)]}
			width, height := s.answerRoom(a)
			tooSmall := func(e *entry) bool { return e.layout.squareIn(width, height) < e.layout.squareFor(letter) }
			if !slices.ContainsFunc(page.entries, tooSmall) {
				break
			}
		}
		pages, entries = append(pages, page), entries[len(page.entries):]
	}
	return pages
}
