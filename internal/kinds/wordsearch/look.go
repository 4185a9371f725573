package wordsearch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

// coverColours are dark enough for white text.
var coverColours = map[string]render.Colour{
	"navy": render.CMYK(100, 75, 10, 35), "teal": render.CMYK(95, 25, 45, 20), "green": render.CMYK(85, 25, 90, 25),
	"red": render.CMYK(10, 100, 85, 15), "plum": render.CMYK(60, 95, 15, 20), "charcoal": render.CMYK(40, 30, 25, 85),
}

// checkLook refuses parameters that no draft gives.
func (p parameters) checkLook() error {
	b := p.Book
	switch {
	case b == nil:
		return nil
	case !b.Steady && p.needsSteadyLook():
		return errors.New("the order needs the steady look, and lacks it")
	case b.KDP != nil && (coverColours[b.KDP.Colour] == render.Colour{} || len(b.KDP.Author) > maxText):
		return errors.New("the order's cover has no known colour, or too long an author")
	case b.Clues && slices.ContainsFunc(p.Lists, func(l listParameters) bool { return l.Clues < l.Words }):
		return errors.New("the order prints clues, and a word has none")
	}
	return nil
}

func (p parameters) needsSteadyLook() bool {
	b := p.Book
	return b.Worksheet || b.Lowercase || b.Clues || b.SVG || b.KDP != nil || p.Shape != "" || p.WordsPerPuzzle > 0 ||
		slices.ContainsFunc(p.Lists, func(l listParameters) bool { return l.Message != "" })
}

func (p parameters) design(font *render.Font, date time.Time) book.Design {
	b, title := p.Book, p.Book.Title
	if title == "" && len(p.Lists) == 1 {
		title = p.Lists[0].Title
	}
	design := book.Design{
		Setup: render.Setup{
			Title: cmp.Or(title, usualTitle), Date: date, Paper: b.Paper, Bleed: b.Bleed, CropMarks: b.CropMarks, Condition: b.Condition,
		},
		TitlePage: p.titlePage(), Language: p.Language, Font: font, LargePrint: b.LargePrint, Gutter: b.Gutter,
		AnswersPerPage: b.AnswersPerPage, Steady: b.Steady, Clues: b.Clues, Worksheet: b.Worksheet,
	}
	if b.KDP != nil {
		design.Paperback = &book.Paperback{Author: b.KDP.Author, Cream: b.KDP.Cream, Colour: coverColours[b.KDP.Colour]}
	}
	return design
}

const usualTitle = "Word searches"

func (p parameters) titlePage() string {
	if p.Book.Worksheet {
		return ""
	}
	return p.Book.Title
}

// heading returns what stands over a list's puzzles. On worksheets that is the order's title.
func (p parameters) heading(l listParameters) string {
	switch {
	case !p.Book.Worksheet || p.Book.Title == "":
		return l.Title
	case len(p.Lists) == 1:
		return p.Book.Title
	}
	return p.Book.Title + ": " + l.Title
}

// contents returns what a book needs to know of a list, with all the words of its spec.
func (p parameters) contents(l listParameters, spec wordsearch.Spec) book.Contents {
	_, message, _ := spellMessage(p.Language, l.Message) // The spec has it.
	contents := book.Contents{Title: p.heading(l), Size: spec.Size, Letters: p.shownLetters(spec.Letters()), Message: message}
	return p.contentsWith(contents, spec.Words)
}

func (p parameters) contentsWith(contents book.Contents, words []wordsearch.Word) book.Contents {
	if contents.Words = words; p.Book.Lowercase {
		contents.Words = make([]wordsearch.Word, len(words))
		for i, word := range words {
			contents.Words[i] = p.shownWord(word)
		}
	}
	return contents
}

// measure returns the most pages that a puzzle of a list takes. It tries every word, as
// many at a time as a puzzle has.
func (p parameters) measure(design book.Design, l listParameters, spec wordsearch.Spec) (most int, _ error) {
	contents := p.contents(l, spec)
	if err := p.checkLowercase(spec); err != nil {
		return 0, err
	}
	for words := range slices.Chunk(contents.Words, p.wordsEach(l)) {
		contents.Words = words
		pages, err := design.Measure(contents)
		if err != nil {
			return 0, err
		}
		most = max(most, pages)
	}
	return most, nil
}

// emptyChapters returns the book's, without their puzzles.
func (p *plan) emptyChapters() []book.Chapter {
	chapters := make([]book.Chapter, len(p.Lists))
	for i, list := range p.Lists {
		contents := p.contents(list, p.specs[i])
		if chapters[i] = (book.Chapter{Title: contents.Title, Directions: p.Directions, Message: contents.Message}); p.Book.Steady {
			chapters[i].Letters = contents.Letters
		}
	}
	return chapters
}

func inList(l listParameters, err error) error { return fmt.Errorf("the list %q: %w", l.Title, err) }
