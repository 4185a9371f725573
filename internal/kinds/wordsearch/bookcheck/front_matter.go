package bookcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

func (c *checker) checkFront(ctx context.Context) error {
	if c.Title == "" {
		return nil
	}
	if err := c.nextPage(ctx); err != nil {
		return err
	}
	if err := checkTitle(c.marks.takeTexts(), c.Title); err != nil {
		return err
	}
	if slices.ContainsFunc(c.marks.takeShapes(), func(rule pdfread.Shape) bool { return !isThinLine(rule) }) {
		return errStrayShape
	}
	if c.Paperback != nil {
		return c.checkPaperbackFront(ctx)
	}
	if err := c.marks.checkEmpty(); err != nil {
		return err
	}
	if err := c.nextPage(ctx); err != nil {
		return err
	}
	// In a steady book, a grid whose list faces it may be on the back of the title page.
	if c.Steady && c.doc.Pages() > 2 && len(c.marks.texts) > 0 {
		c.pageNumber--
		return nil
	}
	return c.marks.checkEmpty()
}

// checkPaperbackFront goes on from the rules of the title page.
func (c *checker) checkPaperbackFront(ctx context.Context) error {
	puzzles := 0
	for _, list := range c.Lists {
		puzzles += len(list)
	}
	if err := c.checkSentences("the title page", strconv.Itoa(puzzles), c.Paperback.Author); err != nil {
		return err
	}
	if err := c.nextPage(ctx); err != nil {
		return err
	}
	if err := c.checkSentences("the copyright page", c.Title, fmt.Sprintf("© %d %s", c.Paperback.Year, c.Paperback.Author)); err != nil {
		return err
	}
	if err := c.nextNumberedPage(ctx); err != nil {
		return err
	}
	if texts := c.marks.takeTexts(); len(texts) < 2 {
		return errors.New("it has no instructions")
	}
	if err := c.checkArrows(c.marks.takeShapes()); err != nil {
		return err
	}
	if err := c.marks.checkEmpty(); err != nil {
		return err
	}
	for len(c.contents) <= len(c.Lists) {
		if err := c.readContentsPage(ctx); err != nil {
			return err
		}
	}
	return nil
}

// checkSentences checks that the rest of a page is text which mentions some things.
func (c *checker) checkSentences(name string, mentions ...string) error {
	texts := c.marks.takeTexts()
	if err := checkAllLegible(texts); err != nil {
		return err
	}
	if err := checkMentions(texts, name, mentions...); err != nil {
		return err
	}
	return c.marks.checkEmpty()
}

// checkMentions ignores spaces, since a line may end anywhere.
func checkMentions(texts []pdfread.Text, name string, mentions ...string) error {
	printed := withoutSpaces(joinTexts(texts, ""))
	for _, mention := range mentions {
		if !strings.Contains(printed, withoutSpaces(mention)) {
			return fmt.Errorf("%s lacks %q", name, mention)
		}
	}
	return nil
}

func (c *checker) nextNumberedPage(ctx context.Context) error {
	if err := c.nextPage(ctx); err != nil {
		return err
	}
	return c.marks.takePageNumber(c.pageNumber)
}

// A contentsLine is on a page, and points to another.
type contentsLine struct {
	title, pointsTo string
	page            int
}

// readContentsPage reads a heading, and then a title, a line and a number for each entry.
func (c *checker) readContentsPage(ctx context.Context) error {
	if err := c.nextNumberedPage(ctx); err != nil {
		return err
	}
	if err := checkAllLegible(c.marks.texts); err != nil {
		return err
	}
	// texts begins with the heading, and later with the number of the line before.
	for texts := c.marks.takeTexts(); len(texts) > 0; {
		title, leaders := joinTexts(texts[1:], ""), c.marks.takeShapes()
		if len(leaders) == 0 && len(texts) == 1 && len(c.contents) > 0 {
			return nil
		}
		if texts = c.marks.takeTexts(); len(leaders) != 1 || leaders[0].Paint != pdfread.Stroke || leaders[0].LineWidth > widestLine || len(texts) == 0 {
			break
		}
		c.contents = append(c.contents, contentsLine{title, texts[0].Value, c.pageNumber})
	}
	return errors.New("it is not a page of contents")
}

// checkContents compares the contents with where the lists and the answers were found.
func (c *checker) checkContents(context.Context) error {
	for i, line := range c.contents {
		title, page := answersHeadings[c.Language], c.references[0].answerPage
		if i < len(c.Lists) {
			title, page = c.Lists[i][0].Title, c.openings[i]
		}
		if i > len(c.Lists) || !isCutFrom(line.title, title) || line.pointsTo != strconv.Itoa(page) {
			c.pageNumber = line.page
			return fmt.Errorf("the contents give page %.20s for %.80q, and should give page %d for %q", line.pointsTo, line.title, page, title)
		}
	}
	return nil
}
