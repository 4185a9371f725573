package bookcheck

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// checkPuzzle reads a puzzle's page, and those that its list takes after it.
func (c *checker) checkPuzzle(ctx context.Context, number int, puzzle Puzzle) error {
	if err := c.nextPage(ctx); err != nil {
		return err
	}
	// A bound book skips a right-hand page so that a list can face its grid.
	skipped := c.Title != "" && c.pageNumber%2 == 1 && c.marks.checkEmpty() == nil
	if skipped {
		if err := c.nextPage(ctx); err != nil {
			return err
		}
	}
	listed, err := c.checkGridPage(number, puzzle)
	switch {
	case err != nil:
		return err
	case listed > 0 && listed < len(puzzle.Words):
		return fmt.Errorf("the list lacks %q", puzzle.Words[listed].Text)
	case listed > 0 && skipped:
		return errors.New("the page before it should not be blank")
	}
	for listed < len(puzzle.Words) {
		if err := c.nextPage(ctx); err != nil {
			return err
		}
		more, err := c.checkListPage(number, puzzle.Title, puzzle.Words[listed:])
		if err != nil {
			return err
		}
		listed += more
	}
	return nil
}

// checkGridPage returns how many words are listed under the grid.
func (c *checker) checkGridPage(number int, puzzle Puzzle) (listed int, err error) {
	badge, title, err := c.takeHead(number)
	if err != nil {
		return 0, err
	}
	if err := checkTitle(title, puzzle.Title); err != nil {
		return 0, err
	}
	frames := c.marks.takeShapes()
	if len(frames) != 1 || frames[0].Bounds.Max.Y > badge.Min.Y {
		return 0, errors.New("it should have a grid under its title, and no other drawing")
	}
	_, rest, err := checkGrid(frames[0], c.marks.takeTexts(), puzzle.Grid)
	if err != nil {
		return 0, err
	}
	if len(rest) == 0 {
		return 0, errors.New("it does not say where the answer is")
	}
	words, hint := rest[:len(rest)-1], &rest[len(rest)-1]
	if err := checkList(words, frames[0].Bounds.Min.Y, puzzle.Words); err != nil {
		return 0, err
	}
	if err := c.noteReference(number, hint); err != nil {
		return 0, err
	}
	if err := c.checkArrows(c.marks.takeShapes(), hint); err != nil {
		return 0, err
	}
	return len(words), c.marks.checkEmpty()
}

// checkListPage returns how many of the words it lists.
func (c *checker) checkListPage(number int, title string, words []Word) (listed int, err error) {
	badge, texts, err := c.takeHead(number)
	if err != nil {
		return 0, err
	}
	// No drawing parts the title from the list, which starts where the title is whole.
	parts := 0
	for parts < len(texts) && checkTitle(texts[:parts], title) != nil {
		parts++
	}
	if parts == len(texts) {
		return 0, fmt.Errorf("it should have the title %q and the list from %q on", title, words[0].Text)
	}
	if err := checkList(texts[parts:], badge.Min.Y, words); err != nil {
		return 0, err
	}
	return len(texts) - parts, c.marks.checkEmpty()
}

// takeHead checks the page's number and the puzzle's, which is white on a black
// badge. It returns the badge and the texts that follow it.
func (c *checker) takeHead(number int) (badge pdfread.Rect, texts []pdfread.Text, err error) {
	if err := c.marks.takePageNumber(c.pageNumber); err != nil {
		return badge, nil, err
	}
	shapes := c.marks.takeShapes()
	texts = c.marks.takeTexts()
	if len(shapes) != 1 || len(texts) == 0 || shapes[0].Paint != pdfread.Fill || shapes[0].Colour != pdfread.Black || !shapes[0].Bounds.Has(texts[0].Centre()) {
		return badge, nil, errors.New("it is not headed by a puzzle's number")
	}
	if texts[0].Value != strconv.Itoa(number) {
		return badge, nil, fmt.Errorf("it is numbered %.20q", texts[0].Value)
	}
	return shapes[0].Bounds, texts[1:], checkLegible(&texts[0], pdfread.Colour{})
}

// checkList checks that the texts are the first of the words, in columns under top.
func checkList(texts []pdfread.Text, top float64, words []Word) error {
	for i := range texts {
		text := &texts[i]
		if i == len(words) {
			return fmt.Errorf("the list has %.80q after its last word", text.Value)
		}
		if err := checkText(text, "a word of the list", words[i].Text); err != nil {
			return err
		}
		if text.At.Y > top || i > 0 && text.At.Y > texts[i-1].At.Y-text.Size && text.At.X < texts[i-1].End().X {
			return fmt.Errorf("%q is out of its place in the list", text.Value)
		}
	}
	return nil
}

func (c *checker) noteReference(number int, hint *pdfread.Text) error {
	heading := answersHeadings[c.Language]
	digits, hasHeading := strings.CutPrefix(hint.Value, heading+" ")
	answerPage, err := strconv.Atoi(digits)
	if !hasHeading || err != nil {
		return fmt.Errorf("its foot says %.40q and should say %q and a page", hint.Value, heading)
	}
	c.references = append(c.references, reference{number, c.pageNumber, answerPage})
	return checkLegible(hint, pdfread.Black)
}

// checkArrows checks a shaft and a head for each direction, on the line of the hint.
func (c *checker) checkArrows(lines []pdfread.Shape, hint *pdfread.Text) error {
	wrong := errors.New("its arrows are not the directions of the order")
	if len(lines) != 2*len(c.Directions) {
		return wrong
	}
	for i, want := range c.Directions {
		shaft, head := lines[2*i], lines[2*i+1]
		if !isThinLine(shaft) || !isThinLine(head) || len(head.Points) != 3 || math.Abs(head.Points[1].Y-hint.At.Y) > 2*hint.Size {
			return wrong
		}
		tip, middle := head.Points[1], shaft.Bounds.Centre()
		length := distance(tip, middle)
		if (Square{int(math.Round((middle.Y - tip.Y) / length)), int(math.Round((tip.X - middle.X) / length))}) != want {
			return wrong
		}
	}
	return nil
}
