package bookcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// checkAnswers finds the answer of each puzzle that was read, on the page that
// the puzzle names.
func (c *checker) checkAnswers(ctx context.Context) (err error) {
	answered := 0
	for _, r := range c.references {
		if r.puzzle > answered {
			first := answered + 1
			if first < r.puzzle {
				// Puzzles were skipped, so skip their answers too.
				first, c.pageNumber = anyPuzzle, max(c.pageNumber, r.answerPage-1)
			}
			if err := c.nextPage(ctx); err != nil {
				return err
			}
			if first, answered, err = c.checkAnswerPage(first); err != nil {
				return err
			}
			if r.puzzle < first || r.puzzle > answered {
				return fmt.Errorf("it lacks the answer to puzzle %d", r.puzzle)
			}
		}
		if found := c.pageNumber; found != r.answerPage {
			c.pageNumber = r.page
			return fmt.Errorf("puzzle %d: it gives page %d for its answer, which is on page %d", r.puzzle, r.answerPage, found)
		}
	}
	return nil
}

// anyPuzzle lets a page of answers start with whichever its first caption names.
const anyPuzzle = 0

// checkAnswerPage returns the first and the last puzzle that the page answers.
func (c *checker) checkAnswerPage(from int) (first, last int, err error) {
	if err := c.marks.takePageNumber(c.pageNumber); err != nil {
		return 0, 0, err
	}
	texts := c.marks.takeTexts()
	if len(texts) < 2 {
		return 0, 0, errors.New("it is not a page of answers")
	}
	if err := checkText(&texts[0], "its heading", answersHeadings[c.Language]); err != nil {
		return 0, 0, err
	}
	caption := texts[1:]
	if first = from; first == anyPuzzle {
		digits, _, _ := strings.Cut(caption[0].Value, ".")
		first, _ = strconv.Atoi(digits) // what is no number is refused below
	}
	var frames []pdfread.Rect
	for number := first; len(caption) > 0; number++ {
		if number < 1 || number > len(c.puzzles) {
			return 0, 0, fmt.Errorf("it has %.40q, which answers no puzzle", caption[0].Value)
		}
		var frame pdfread.Rect
		if frame, caption, err = c.checkAnswer(number, caption); err != nil {
			return 0, 0, fmt.Errorf("the answer to puzzle %d: %w", number, err)
		}
		if slices.ContainsFunc(frames, frame.Overlaps) {
			return 0, 0, fmt.Errorf("the answer to puzzle %d lies over another", number)
		}
		frames = append(frames, frame)
	}
	return first, first + len(frames) - 1, c.marks.checkEmpty()
}

// checkAnswer reads what follows a caption: a shade for each word, a ring for
// each, the frame and the letters. It returns the next caption, if there is one.
func (c *checker) checkAnswer(number int, caption []pdfread.Text) (_ pdfread.Rect, next []pdfread.Text, err error) {
	puzzle := c.puzzles[number-1]
	if err := checkCaption(caption, number, puzzle.Title); err != nil {
		return pdfread.Rect{}, nil, err
	}
	shapes, words := c.marks.takeShapes(), len(puzzle.Words)
	if len(shapes) != 2*words+1 {
		return pdfread.Rect{}, nil, fmt.Errorf("it should have a frame and %d shaded rings, and no other drawing", words)
	}
	frame := shapes[2*words]
	if above := caption[0].At.Y - frame.Bounds.Max.Y; above < 0 || above > 2*caption[0].Size {
		return pdfread.Rect{}, nil, errors.New("its caption is not over its grid")
	}
	squares, next, err := checkGrid(frame, c.marks.takeTexts(), puzzle.Grid)
	for i := 0; err == nil && i < words; i++ {
		err = squares.checkRing(shapes[i], shapes[words+i], puzzle.Words[i])
	}
	return frame.Bounds, next, err
}

// checkCaption allows the title to be cut short with dots, but not the number.
func checkCaption(parts []pdfread.Text, number int, title string) error {
	printed, want := joinTexts(parts, ""), norm.NFC.String(fmt.Sprintf("%d. %s", number, title))
	start, isCut := strings.CutSuffix(printed, "...")
	if printed != want && (!isCut || !strings.HasPrefix(want, start) || !strings.HasPrefix(start, strconv.Itoa(number))) {
		return fmt.Errorf("its caption is %.80q and should be %q", printed, want)
	}
	for i := range parts {
		if err := checkLegible(&parts[i], pdfread.Black); err != nil {
			return err
		}
	}
	return nil
}
