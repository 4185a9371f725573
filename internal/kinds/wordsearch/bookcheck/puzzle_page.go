package bookcheck

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// checkPuzzle reads a puzzle's page, which it returns, and those that its list takes after it.
func (c *checker) checkPuzzle(ctx context.Context, number int, puzzle Puzzle) (page int, _ error) {
	if err := c.nextPage(ctx); err != nil {
		return 0, err
	}
	// A bound book skips a right-hand page so that a list can face its grid.
	skipped := c.Title != "" && c.pageNumber%2 == 1 && c.marks.checkEmpty() == nil
	if skipped {
		if err := c.nextPage(ctx); err != nil {
			return 0, err
		}
	}
	listed, err := c.checkGridPage(number, puzzle)
	switch page = c.pageNumber; {
	case err != nil:
		return 0, err
	case listed > 0 && listed < len(puzzle.Words):
		return 0, fmt.Errorf("the list lacks %q", puzzle.Words[listed].Text)
	case listed > 0 && (skipped || c.Title != "" && page == 2):
		return 0, errors.New("the page before it should be blank only if its list faces it")
	case listed == 0 && c.Title != "" && page%2 == 1:
		return 0, errors.New("its list is neither under it nor facing it")
	}
	for err == nil && listed < len(puzzle.Words) {
		if err = c.nextPage(ctx); err == nil {
			listed, err = c.checkListPage(number, puzzle, listed)
		}
	}
	return page, err
}

// checkGridPage returns how many words are listed under the grid.
func (c *checker) checkGridPage(number int, puzzle Puzzle) (listed int, err error) {
	if err := c.takePuzzlePageNumber(); err != nil {
		return 0, err
	}
	if c.Worksheet {
		for range 2 {
			if label, line := c.marks.takeTexts(), c.marks.takeShapesUpTo(1); len(label) == 0 || len(line) == 0 || !isThinLine(line[0]) {
				return 0, errors.New("it lacks the lines for a name and a date")
			}
		}
	}
	badge, instruction, err := c.takeHead(number, puzzle.Title)
	if err != nil {
		return 0, err
	}
	if (len(instruction) > 0) != c.Worksheet {
		return 0, fmt.Errorf("its title is followed by %.80q, and an instruction belongs on worksheets alone", joinTexts(instruction, " "))
	}
	if err := checkAllLegible(instruction); err != nil {
		return 0, err
	}
	var hint *pdfread.Text
	if last := len(c.marks.texts) - 1; !c.Worksheet && last >= 0 {
		hint, c.marks.texts = &c.marks.texts[last], c.marks.texts[:last]
	}
	if listed, err = c.checkGridAndList(badge, puzzle); err != nil {
		return 0, err
	}
	if !c.Worksheet {
		if err := c.noteReference(number, hint); err != nil {
			return 0, err
		}
	}
	if err := c.checkArrows(c.marks.takeShapes()); err != nil {
		return 0, err
	}
	return listed, c.marks.checkEmpty()
}

// takePuzzlePageNumber allows for worksheets, which have none.
func (c *checker) takePuzzlePageNumber() error {
	if c.Worksheet {
		return c.marks.checkOnPaper()
	}
	return c.marks.takePageNumber(c.pageNumber)
}

// checkGridAndList reads them, and the blanks of a message. It returns how many words are listed.
func (c *checker) checkGridAndList(badge pdfread.Rect, puzzle Puzzle) (listed int, err error) {
	grid := framedGrid{rows: puzzle.Grid, frame: c.marks.takeShapes()}
	if len(grid.frame) == 0 || len(grid.frame) > 1 && !grid.isShaped() || grid.bounds().Max.Y > badge.Min.Y {
		return 0, errors.New("it should have a grid under its title, and no other drawing")
	}
	_, list, err := grid.check(c.marks.takeTexts())
	if err != nil {
		return 0, err
	}
	if listed, err = c.checkList(list, grid.bounds().Min.Y, puzzle.Words, 0); err != nil || puzzle.Message == "" {
		return listed, err
	}
	blanks, label := c.marks.takeShapes(), c.marks.takeTexts()
	isNoBlank := func(s pdfread.Shape) bool {
		return !isThinLine(s) || s.Bounds.Height() > 0 || s.Bounds.Max.Y > grid.bounds().Min.Y
	}
	if len(blanks) != puzzle.MessageLetters || slices.ContainsFunc(blanks, isNoBlank) {
		return 0, fmt.Errorf("it should have %d blanks for the message", puzzle.MessageLetters)
	}
	return listed, errors.Join(checkAllLegible(label), checkMentions(label, "the line about the message", fmt.Sprintf("(%d)", len(blanks))))
}

// checkListPage goes on from some number of listed words, and returns the new number.
func (c *checker) checkListPage(number int, puzzle Puzzle, before int) (listed int, err error) {
	if err := c.takePuzzlePageNumber(); err != nil {
		return 0, err
	}
	badge, list, err := c.takeHead(number, puzzle.Title)
	if err != nil {
		return 0, err
	}
	if len(list) == 0 {
		return 0, fmt.Errorf("it should have the list from %q on", puzzle.Words[before].Text)
	}
	if listed, err = c.checkList(list, badge.Min.Y, puzzle.Words, before); err != nil {
		return 0, err
	}
	return listed, c.marks.checkEmpty()
}

// takeHead checks the puzzle's number, which is white on a black badge, and its title.
// It returns the badge and the texts that follow.
func (c *checker) takeHead(number int, title string) (badge pdfread.Rect, rest []pdfread.Text, err error) {
	shapes, texts := c.marks.takeShapes(), c.marks.takeTexts()
	if len(shapes) != 1 || len(texts) == 0 || shapes[0].Paint != pdfread.Fill || shapes[0].Colour != pdfread.Black || !shapes[0].Bounds.Has(texts[0].Centre()) {
		return badge, nil, errors.New("it is not headed by a puzzle's number")
	}
	if texts[0].Value != strconv.Itoa(number) {
		return badge, nil, fmt.Errorf("it is numbered %.20q", texts[0].Value)
	}
	if err := checkLegible(&texts[0], pdfread.Colour{}); err != nil {
		return badge, nil, err
	}
	rest, err = takePassage(texts[1:], "the title", title)
	return shapes[0].Bounds, rest, err
}

// checkList checks that the texts are the next of the words, or their clues, in lines under
// top. It takes and returns the number of words that have been listed.
func (c *checker) checkList(texts []pdfread.Text, top float64, words []Word, listed int) (_ int, err error) {
	for i := range texts {
		text := &texts[i]
		if text.At.Y > top || i > 0 && text.At.Y > texts[i-1].At.Y-text.Size && text.At.X < texts[i-1].End().X-text.Size/10 {
			return 0, fmt.Errorf("%q is out of its place in the list", text.Value)
		}
	}
	for ; err == nil && len(texts) > 0; listed++ {
		switch {
		case listed == len(words):
			err = fmt.Errorf("the list has %.80q after its last word", texts[0].Value)
		case c.Clues:
			word := words[listed]
			down, across := word.Last.Row-word.First.Row, word.Last.Column-word.First.Column
			texts, err = takePassage(texts, "a clue", fmt.Sprintf("%d. %s (%d)", listed+1, word.Clue, max(down, -down, across, -across)+1))
		default:
			texts, err = texts[1:], checkText(&texts[0], "a word of the list", words[listed].Text)
		}
	}
	return listed, err
}

// answerPhrases is what stands before a page's number in a steady book.
var answerPhrases = map[string]string{
	"de": "Lösung auf Seite", "el": "Λύση στη σελίδα", "en": "Answer on page", "es": "Solución en la página", "fr": "Solution page",
	"it": "Soluzione a pagina", "nl": "Oplossing op pagina", "pl": "Rozwiązanie na stronie", "pt": "Solução na página",
	"ru": "Ответ на странице", "sv": "Lösning på sidan", "tr": "Çözüm: sayfa", "uk": "Відповідь на сторінці",
}

func (c *checker) noteReference(number int, hint *pdfread.Text) error {
	want := answersHeadings[c.Language]
	digits, found := strings.CutPrefix(hint.Value, want+" ")
	if c.Steady && !found {
		want = answerPhrases[c.Language]
		digits, found = strings.CutPrefix(hint.Value, want+" ")
	}
	answerPage, err := strconv.Atoi(digits)
	if !found || err != nil {
		return fmt.Errorf("its foot says %.40q and should say %q and a page", hint.Value, want)
	}
	c.references = append(c.references, reference{number, c.pageNumber, answerPage})
	return checkLegible(hint, pdfread.Black)
}

// checkArrows checks a shaft and a head for each direction, all in one small row.
func (c *checker) checkArrows(lines []pdfread.Shape) error {
	const longestShaft = 30
	wrong := errors.New("its arrows are not the directions of the order")
	if len(lines) != 2*len(c.Directions) {
		return wrong
	}
	for i, want := range c.Directions {
		shaft, head := lines[2*i], lines[2*i+1]
		if !isThinLine(shaft) || !isThinLine(head) || len(head.Points) != 3 {
			return wrong
		}
		tip, middle := head.Points[1], shaft.Bounds.Centre()
		length := distance(tip, middle)
		if 2*length > longestShaft || math.Abs(middle.Y-lines[0].Bounds.Centre().Y) > 1 || shaft.Bounds.Max.Y > c.marks.lowest ||
			(Square{int(math.Round((middle.Y - tip.Y) / length)), int(math.Round((tip.X - middle.X) / length))}) != want {
			return wrong
		}
	}
	return nil
}
