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

// checkAllAnswers reads pages of answers that no puzzle names.
func (c *checker) checkAllAnswers(ctx context.Context) (err error) {
	for answered := 0; err == nil && answered < len(c.puzzles); {
		if err = c.nextPage(ctx); err == nil {
			_, answered, err = c.checkAnswerPage(answered + 1)
		}
	}
	return err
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

// checkAnswer reads what follows a caption. It returns the next caption, if there is one.
func (c *checker) checkAnswer(number int, caption []pdfread.Text) (frame pdfread.Rect, next []pdfread.Text, err error) {
	puzzle := c.puzzles[number-1]
	printed, want := joinTexts(caption, ""), fmt.Sprintf("%d. %s", number, puzzle.Title)
	if !isCutFrom(printed, want) || !strings.HasPrefix(printed, strconv.Itoa(number)) {
		return frame, nil, fmt.Errorf("its caption is %.80q and should be %q", printed, want)
	}
	if err := checkAllLegible(caption); err != nil {
		return frame, nil, err
	}
	if frame, next, err = c.checkRingedGrid(puzzle); err != nil {
		return frame, nil, err
	}
	// A shape's outline lies closer to its letters than a frame, and its first rows may be empty.
	farthest := 2 * caption[0].Size
	if (framedGrid{rows: puzzle.Grid}).isShaped() {
		farthest += frame.Height() / float64(len(puzzle.Grid)) / 2
	}
	if above := caption[0].At.Y - frame.Max.Y; above < 0 || above > farthest && strings.Trim(puzzle.Grid[0], ".") != "" {
		return frame, nil, errors.New("its caption is not over its grid")
	}
	return frame, next, nil
}

// checkRingedGrid reads a shade for each word, a ring for each, the frame, the letters,
// and the words of the clues and of the message. It returns the texts after those.
func (c *checker) checkRingedGrid(puzzle Puzzle) (frame pdfread.Rect, rest []pdfread.Text, err error) {
	shapes, words := c.marks.takeShapes(), len(puzzle.Words)
	grid := framedGrid{rows: puzzle.Grid, allowsGrey: c.Steady}
	if len(shapes) < 2*words+1 || len(shapes) > 2*words+1 && !grid.isShaped() {
		return frame, nil, fmt.Errorf("it should have a frame and %d shaded rings, and no other drawing", words)
	}
	grid.frame = shapes[2*words:]
	squares, rest, err := grid.check(c.marks.takeTexts())
	ringed := slices.Clone(puzzle.Words)
	if c.Steady {
		slices.SortStableFunc(ringed, func(a, b Word) int { return a.layer() - b.layer() })
	}
	for i := 0; err == nil && i < words; i++ {
		if err = squares.checkRing(shapes[i], shapes[words+i], ringed[i], c.Steady); err == nil && c.Clues {
			rest, err = takePassage(rest, "the word of a clue", fmt.Sprintf("%d. %s", i+1, puzzle.Words[i].Text))
		}
	}
	if err == nil && puzzle.Message != "" {
		rest, err = takePassage(rest, "its message", puzzle.Message)
	}
	return grid.bounds(), rest, err
}
