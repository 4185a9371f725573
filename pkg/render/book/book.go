// Package book prints word searches as a PDF/X book: a puzzle to a page, with
// its title and list, and the answers ringed at the back.
//
// Everything is in black ink. Odd pages are right-hand ones, and margins mirror
// about the spine. Nothing is ever clipped: type shrinks within limits, a list
// that still does not fit moves to the following pages, and [Design.Measure]
// refuses the rest before any puzzle is made.
package book

import (
	"context"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A Design is what holds for a whole book.
type Design struct {
	Setup render.Setup
	// TitlePage, unless empty, is the text of a first page. The book is then
	// set for binding: its pages are even in number, and a list that is not under
	// its grid faces it.
	TitlePage string
	// Language chooses the word that heads the answers. It defaults to English.
	Language wordsearch.Language
	// Font defaults to Liberation Sans, with its bold for headings, which take
	// the characters that it lacks from DejaVu Sans.
	Font *render.Font
	// LargePrint sets everything in 16 points or more, except the letters of
	// answers that share a page.
	LargePrint bool
	// AnswersPerPage is the most answers on a page. There are fewer where the
	// letters would be too small. It defaults to 6, and more has no effect.
	AnswersPerPage int
	// Gutter widens the margin at the spine.
	Gutter render.Length
}

// A Chapter is the puzzles of one list. They must agree in size and words.
type Chapter struct {
	Title string
	// Directions, if any, are shown as arrows at the foot of each puzzle.
	Directions []wordsearch.Direction
	Puzzles    []wordsearch.Puzzle
}

// Render returns the book. Puzzles are numbered from 1 through all chapters.
func Render(ctx context.Context, design Design, chapters []Chapter) ([]byte, error) {
	doc, err := draw(ctx, render.NewDocument, design, chapters)
	if err != nil {
		return nil, err
	}
	return doc.Finish()
}

// OpeningSVG returns the title page, if there is one, and the pages of the first
// puzzle, as SVG. They look as those of [Render] do.
func OpeningSVG(design Design, chapters []Chapter) (pages [][]byte, _ error) {
	p, entries, _, err := begin(render.NewSVGDocument, design, chapters)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	front := p.doc.Pages()
	p.addAtItsPage(entries[0])
	for page := 1; page <= p.doc.Pages(); page++ {
		if page > front && page < entries[0].page {
			continue // It is blank.
		}
		svg, err := p.doc.SVG(page)
		if err != nil {
			return nil, err
		}
		pages = append(pages, svg)
	}
	return pages, nil
}

// begin numbers the book's pages, and draws those before the puzzles.
func begin(newDocument func(render.Setup) (*render.Document, error), design Design, chapters []Chapter) (*pageDrawer, []*entry, []answerPage, error) {
	style, err := newStyle(design)
	if err != nil {
		return nil, nil, nil, err
	}
	entries, answerPages, err := paginate(style, chapters)
	if err != nil {
		return nil, nil, nil, err
	}
	doc, err := newDocument(design.Setup)
	if err != nil {
		return nil, nil, nil, err
	}
	p := &pageDrawer{style, doc, map[letterStyle]*render.Label{}}
	if p.TitlePage != "" {
		doc.Page(p.drawTitlePage)
	}
	return p, entries, answerPages, nil
}

func (p *pageDrawer) addAtItsPage(e *entry) {
	for range e.page - 1 - p.doc.Pages() {
		p.doc.Page(drawBlankPage)
	}
	p.addPuzzle(e)
}

// draw puts the whole book in a new document, of PDF or of SVG.
func draw(ctx context.Context, newDocument func(render.Setup) (*render.Document, error), design Design, chapters []Chapter) (*render.Document, error) {
	p, entries, answerPages, err := begin(newDocument, design, chapters)
	if err != nil {
		return nil, err
	}
	doc := p.doc
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.addAtItsPage(e)
	}
	for _, page := range answerPages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.addAnswers(page)
	}
	if p.TitlePage != "" && doc.Pages()%2 == 1 {
		doc.Page(drawBlankPage)
	}
	return doc, nil
}

func drawBlankPage(*render.Canvas) {}

// Measure returns the number of pages that each puzzle takes, which is 1 unless
// the list must follow on pages of its own. If there is no error, [Render] can
// print any puzzles with these contents. The error is a [*WordError] if one word
// is at fault, and a [*SizeError] if the grid is.
func (d Design) Measure(contents Contents) (pages int, err error) {
	style, err := newStyle(d)
	if err != nil {
		return 0, err
	}
	layout, err := newPuzzleLayout(style, contents)
	if err != nil {
		return 0, err
	}
	return layout.pages(), nil
}

// Validate returns an error if no book can be printed in this design.
func (d Design) Validate() error {
	_, err := newStyle(d)
	return err
}
