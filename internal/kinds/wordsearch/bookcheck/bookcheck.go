// Package bookcheck compares the pages of a word-search book with its puzzles. It
// uses nothing of pkg/render, and knows none of a book's measures: it takes each
// page's marks in the order of painting, and works out from their positions which
// square a letter is in and which squares a ring goes round. Every mark on the
// paper must be accounted for, so nothing can lie over a letter.
package bookcheck

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/storage/orders"
)

// A Book is what a PDF should print.
type Book struct {
	Design
	// Lists holds the puzzles of each list. They are numbered from 1 through all lists.
	Lists [][]Puzzle
}

// A Design is what holds for all files of an order.
type Design struct {
	// Title is that of the title page, if there is one.
	Title    string
	Language string
	// Width and Height are those of the trimmed paper, in points.
	Width, Height float64
	// Directions holds the step from one letter to the next, for each arrow.
	Directions []Square

	Steady, Clues, Worksheet bool
	// Paperback is nil unless the book is for KDP.
	Paperback *Paperback
}

// A Puzzle is a grid, row by row, with "." outside its shape, and its words.
type Puzzle struct {
	Title string
	Grid  []string
	Words []Word
	// Message is what its answer prints, and MessageLetters the number of its blanks.
	Message        string
	MessageLetters int
}

// A Word is an entry of the printed list, and the squares at its ends.
type Word struct {
	Text, Clue  string
	First, Last Square
}

// layer is the order in which a steady book rings words: straight, rising, then falling.
func (w Word) layer() int {
	switch slope := (w.Last.Row - w.First.Row) * (w.Last.Column - w.First.Column); {
	case slope < 0:
		return 1
	case slope > 0:
		return 2
	}
	return 0
}

// A Square is a place in a grid, counted from 1 at the top left.
type Square struct{ Row, Column int }

func (s Square) String() string { return fmt.Sprintf("row %d, column %d", s.Row, s.Column) }

var answersHeadings = map[string]string{
	"de": "Lösungen", "el": "Λύσεις", "en": "Answers", "es": "Soluciones", "fr": "Solutions", "it": "Soluzioni",
	"nl": "Oplossingen", "pl": "Rozwiązania", "pt": "Soluções", "ru": "Ответы", "sv": "Lösningar", "tr": "Çözümler", "uk": "Відповіді",
}

// Check returns the number of pages, or an error that names the first wrong one.
// With [orders.SomePages] it reads the first two puzzles and the last of each
// list, and the pages of their answers.
func Check(ctx context.Context, pdf []byte, book Book, coverage orders.Coverage) (pages int, err error) {
	c := &checker{Book: book, readsAll: coverage == orders.AllPages}
	return c.run(ctx, pdf, c.checkFront, c.checkPuzzles, c.checkAnswers, c.checkContents, c.checkEnd)
}

// CheckKey is [Check] for all the answers to worksheets.
func CheckKey(ctx context.Context, pdf []byte, book Book) (pages int, err error) {
	c := &checker{Book: book, readsAll: true, puzzles: slices.Concat(book.Lists...)}
	return c.run(ctx, pdf, c.checkAllAnswers, c.checkEnd)
}

func (c *checker) run(ctx context.Context, pdf []byte, steps ...func(context.Context) error) (pages int, err error) {
	if c.doc, err = pdfread.Open(pdf); err != nil {
		return 0, err
	}
	if err := c.checkPageCount(c.doc.Pages()); err != nil {
		return 0, err
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return 0, fmt.Errorf("page %d: %w", c.pageNumber, err)
		}
	}
	if c.readsAll {
		err = c.doc.CheckRest()
	}
	return c.doc.Pages(), err
}

// A checker goes through a book from front to back.
type checker struct {
	Book
	doc      *pdfread.Document
	readsAll bool

	// pageNumber is that of the current page, and marks what is unread of it.
	pageNumber int
	page       pdfread.Page
	marks      marks

	// puzzles holds those of all lists so far.
	puzzles []Puzzle
	// references holds, for each puzzle that was read, where it says its answer is.
	references []reference
	// contents holds the lines of a paperback's contents, and openings the page on which
	// each list begins.
	contents []contentsLine
	openings []int
}

type reference struct{ puzzle, page, answerPage int }

// nextPage moves on by one page, and reads it.
func (c *checker) nextPage(ctx context.Context) error {
	c.pageNumber++
	if err := ctx.Err(); err != nil {
		return err
	}
	if c.pageNumber > c.doc.Pages() {
		return fmt.Errorf("it is missing: the book ends at page %d", c.doc.Pages())
	}
	if err := c.doc.ReadPage(c.pageNumber, &c.page); err != nil {
		return err
	}
	if paper := c.page.TrimBox; math.Abs(paper.Width()-c.Width)+math.Abs(paper.Height()-c.Height) > 0.1 {
		return fmt.Errorf("it is %.0f × %.0f points and should be %.0f × %.0f", paper.Width(), paper.Height(), c.Width, c.Height)
	}
	if c.marks = marksOf(&c.page); c.Paperback != nil {
		return c.checkPageForKDP()
	}
	return nil
}

func (c *checker) checkBlankPage(ctx context.Context) error {
	if err := c.nextPage(ctx); err != nil {
		return err
	}
	return c.marks.checkEmpty()
}

func (c *checker) checkPuzzles(ctx context.Context) error {
	for _, list := range c.Lists {
		// The first puzzle of a list may need a blank page that the others do not.
		pagesEach := 0
		for i, puzzle := range list {
			c.puzzles = append(c.puzzles, puzzle)
			if !c.readsAll && i >= 2 && i < len(list)-1 {
				c.pageNumber += pagesEach
				continue
			}
			before := c.pageNumber
			page, err := c.checkPuzzle(ctx, len(c.puzzles), puzzle)
			if err != nil {
				return fmt.Errorf("puzzle %d: %w", len(c.puzzles), err)
			}
			if i == 0 {
				c.openings = append(c.openings, page)
			}
			pagesEach = c.pageNumber - before
		}
	}
	return nil
}

func (c *checker) checkEnd(ctx context.Context) error {
	if c.Title != "" && c.pageNumber%2 == 1 {
		if err := c.checkBlankPage(ctx); err != nil {
			return err
		}
	}
	if c.pageNumber < c.doc.Pages() {
		c.pageNumber++
		return errors.New("the book should have ended before it")
	}
	return nil
}
