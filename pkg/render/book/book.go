// Package book prints word searches as a PDF/X book: a puzzle to a page, with
// its title and list, and the answers ringed at the back. The same pages make
// worksheets, a paperback for Amazon KDP, and drawings for a layout program.
//
// Everything but a cover is in black ink. Odd pages are right-hand ones, and margins
// mirror about the spine. Nothing is ever clipped: type shrinks within limits, a list
// that still does not fit moves to the following pages, and [Design.Measure]
// refuses the rest before any puzzle is made.
package book

import (
	"context"
	"errors"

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
	// Language chooses the words that the book adds, such as the heading of the
	// answers. It defaults to English.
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

	// Steady gives all puzzles one size of letter, list and title, leaves no page
	// blank between them, and spreads the answers over their pages. Without it each
	// chapter has sizes of its own. The fields below, messages and shapes need it.
	Steady bool
	// Clues prints each word's clue in its place.
	Clues bool
	// Worksheet gives each puzzle lines for a name and a date, and an instruction.
	// There is no title page, and the answers are in [Key].
	Worksheet bool
	// Paperback, unless nil, keeps the rules of Amazon KDP. It needs a TitlePage.
	Paperback *Paperback
}

// A Chapter is the puzzles of one list. They must agree in size.
type Chapter struct {
	Title string
	// Directions, if any, are shown as arrows at the foot of each puzzle.
	Directions []wordsearch.Direction
	Puzzles    []wordsearch.Puzzle
	Message    Message
	// Letters may hold every letter that a grid could have had. The book is then
	// exactly as [Design.Extent] has measured it.
	Letters string
}

// A Message is what the unused letters of a puzzle begin with. It may be zero.
type Message struct {
	// Text is printed with the answer.
	Text string
	// Words holds the number of letters in each of its words.
	Words []int
}

// Render returns the book. Puzzles are numbered from 1 through all chapters.
func Render(ctx context.Context, design Design, chapters []Chapter) ([]byte, error) {
	doc, err := draw(ctx, render.NewDocument, design, chapters)
	if err != nil {
		return nil, err
	}
	return doc.Finish()
}

// Key returns the answers to worksheets.
func Key(ctx context.Context, design Design, chapters []Chapter) ([]byte, error) {
	if !design.Worksheet {
		return nil, errors.New("only worksheets have a key")
	}
	p, err := newPageDrawer(render.NewDocument, design, chapters)
	if err != nil {
		return nil, err
	}
	if err := p.addAllAnswers(ctx); err != nil {
		return nil, err
	}
	return p.doc.Finish()
}

// draw puts the whole book in a new document, of PDF or of SVG.
func draw(ctx context.Context, newDocument documentMaker, design Design, chapters []Chapter) (*render.Document, error) {
	p, err := newPageDrawer(newDocument, design, chapters)
	if err != nil {
		return nil, err
	}
	p.addFrontMatter()
	for _, e := range p.entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.addPuzzle(e)
	}
	if !design.Worksheet {
		if err := p.addAllAnswers(ctx); err != nil {
			return nil, err
		}
	}
	p.addBlankPagesTo(p.pages)
	return p.doc, nil
}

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

// An Extent is what is known of a whole book before its puzzles are made.
type Extent struct {
	Pages int
	// Letters holds, for each chapter, the size that its letters would have in a book
	// of its own. A steady book has the least of them.
	Letters []render.Length
}

// Extent is [Design.Measure] for a whole book, given the contents of each puzzle of
// each chapter. If a paperback has too few pages or too many, the error is a
// [*PagesError].
func (d Design) Extent(chapters [][]Contents) (Extent, error) {
	plan, err := paginate(d, chapters)
	if err != nil {
		return Extent{}, err
	}
	return Extent{plan.pages, plan.ownLetters}, nil
}

// Validate returns an error if no book can be printed in this design.
func (d Design) Validate() error {
	_, err := newStyle(d)
	return err
}
