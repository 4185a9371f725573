package book

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// An entry is a puzzle with its place in the book. It lacks the puzzle and its
// directions while the book is only being measured.
type entry struct {
	wordsearch.Puzzle
	directions               []wordsearch.Direction
	layout                   *puzzleLayout
	number, page, answerPage int
}

// A bookPlan numbers every page before any is drawn, since a puzzle names the page
// of its answer.
type bookPlan struct {
	style
	entries []*entry
	// openers holds the first entry of each chapter, and ownLetters the size that
	// its letters would have alone.
	openers     []*entry
	ownLetters  []render.Length
	answerPages []answerPage
	// pages leaves out the key of worksheets.
	pages int
}

func paginate(design Design, chapters [][]Contents) (*bookPlan, error) {
	plan, err := paginateAsDesigned(design, chapters)
	if err != nil || design.Paperback == nil {
		return plan, err
	}
	if err := design.checkPageCount(plan.pages); err != nil {
		return nil, err
	}
	inside := kdpInsideMargin(plan.pages)
	if least := inside + kdpLeeway - plan.margin; design.Gutter < least {
		design.Gutter = least // A narrower page may add pages, and so need more again.
		pages := plan.pages
		if plan, err = paginate(design, chapters); err != nil {
			return nil, fmt.Errorf("KDP needs an inside margin of %gin for %d pages, and then %w", inside.In(render.Inch), pages, err)
		}
	}
	return plan, nil
}

func paginateAsDesigned(design Design, chapters [][]Contents) (*bookPlan, error) {
	s, err := newStyle(design)
	if err != nil {
		return nil, err
	}
	b := &bookPlan{style: s}
	if err := b.layOut(chapters); err != nil {
		return nil, err
	}
	next := b.numberPuzzlePages()
	b.pages, b.answerPages = next-1, arrangeAnswers(s, b.entries)
	if s.Worksheet {
		return b, nil
	}
	for i, page := range b.answerPages {
		for _, e := range page.entries {
			e.answerPage = next + i
		}
	}
	if b.pages += len(b.answerPages); s.isBound() {
		b.pages += b.pages % 2
	}
	return b, nil
}

func (s style) isBound() bool { return s.TitlePage != "" }

func (b *bookPlan) layOut(chapters [][]Contents) error {
	var layouts []*puzzleLayout
	for i, chapter := range chapters {
		if len(chapter) == 0 {
			return fmt.Errorf("chapter %d: there is no puzzle to print", i+1)
		}
		letter := b.letter.most
		for j, contents := range chapter {
			if j == 0 || !slices.Equal(contents.Words, chapter[j-1].Words) {
				layout, err := newPuzzleLayout(b.style, contents)
				if err != nil {
					return fmt.Errorf("chapter %d: %w", i+1, err)
				}
				layouts, letter = append(layouts, layout), min(letter, layout.letter)
			}
			b.entries = append(b.entries, &entry{layout: layouts[len(layouts)-1], number: len(b.entries) + 1})
		}
		b.openers, b.ownLetters = append(b.openers, b.entries[len(b.entries)-len(chapter)]), append(b.ownLetters, letter)
	}
	if b.Steady {
		makeSteady(b.style, layouts)
	}
	return nil
}

// numberPuzzlePages returns the page after the last puzzle.
func (b *bookPlan) numberPuzzlePages() (next int) {
	next = b.frontPages() + 1
	for i, e := range b.entries {
		switch needsLeft := b.isBound() && e.layout.pages() > 1; {
		case i == 0 && next == 2 && (!needsLeft || !b.Steady):
			// The back of a title page stays blank.
			if next++; needsLeft {
				next++
			}
		case needsLeft && isRightHand(next):
			// The list must face its grid. In a steady book the puzzle before it takes the
			// page that would be blank, for its own list.
			if next++; b.Steady && i > 0 && b.entries[i-1].layout.pages() == 1 {
				longer := *b.entries[i-1].layout
				longer.moveListAway(b.style, longer.list.size)
				b.entries[i-1].layout = &longer
			}
		}
		e.page, next = next, next+e.layout.pages()
	}
	return next
}
