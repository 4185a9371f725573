package book

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/render"
)

// An arrangement is how many answers lie across and down a page.
type arrangement struct{ across, down int }

func (a arrangement) count() int { return a.across * a.down }

// arrangements runs from the most answers to the fewest.
var arrangements = []arrangement{{2, 3}, {3, 2}, {2, 2}, {1, 2}, {2, 1}, {1, 1}}

type answerPage struct {
	arrangement
	entries []*entry
	// isHeaded is true of the first page of a steady book, and of all pages of another.
	isHeaded bool
}

// arrangeAnswers puts on each page as many of the next answers as stay legible.
func arrangeAnswers(s style, entries []*entry) []answerPage {
	var pages []answerPage
	for len(entries) > 0 {
		page := answerPage{isHeaded: len(pages) == 0 || !s.Steady}
		for _, a := range arrangements {
			least := s.moreAnswers
			if s.AnswersPerPage > 0 && a.count() > s.AnswersPerPage {
				continue
			}
			if a.count() == 2 {
				least = s.twoAnswers
			}
			if page.arrangement, page.entries = a, entries[:min(len(entries), a.count())]; s.smallestLetter(page) >= least {
				break
			}
		}
		if s.Steady {
			page = s.enlarged(page)
		}
		pages, entries = append(pages, page), entries[len(page.entries):]
	}
	return pages
}

// enlarged returns the page in the arrangement that gives its answers the largest letters.
func (s style) enlarged(page answerPage) answerPage {
	for _, a := range slices.Backward(arrangements) {
		if other := (answerPage{a, page.entries, page.isHeaded}); a.count() >= len(page.entries) && s.smallestLetter(other) > s.smallestLetter(page) {
			page = other
		}
	}
	return page
}

func (s style) smallestLetter(page answerPage) render.Length {
	smallest := render.Length(1 << 40)
	for i, e := range page.entries {
		if i == 0 || e.layout != page.entries[i-1].layout {
			smallest = min(smallest, s.answerLetter(e.layout, e.layout.squareIn(s.gridRoom(e.layout, page.arrangement, page.isHeaded))))
		}
	}
	return smallest
}

// answerLetter returns the size of an answer's letters. They are closer in a steady book,
// so that more answers share a page in type that can be read.
func (s style) answerLetter(l *puzzleLayout, square render.Length) render.Length {
	const closestPercent = 72
	if s.Steady {
		return square * max(l.letterPercent, min(closestPercent, l.widestPercent)) / 100
	}
	return square * l.letterPercent / 100
}

func (s style) answerGap() render.Length { return s.margin / 3 }

func (s style) answersHeadHeight(isHeaded bool) render.Length {
	if isHeaded {
		return s.title.most * 3 / 2
	}
	return 0
}

func (s style) captionHeight() render.Length { return s.small * 3 / 2 }

// answerRoom returns the space for one answer, without its caption.
func (s style) answerRoom(a arrangement, isHeaded bool) (width, height render.Length) {
	across, down := render.Length(a.across), render.Length(a.down)
	width = (s.width - (across-1)*s.answerGap()) / across
	height = (s.height-s.answersHeadHeight(isHeaded)-(down-1)*s.answerGap())/down - s.captionHeight()
	return width, height
}

// gridRoom is answerRoom without the notes.
func (s style) gridRoom(l *puzzleLayout, a arrangement, isHeaded bool) (width, height render.Length) {
	width, height = s.answerRoom(a, isHeaded)
	return width, height - s.notesHeight(s.notesOf(l, a))
}

func (s style) notesHeight(notes listBlock) render.Length { return notes.height() + notes.size/3 }

// notesOf sets what stands under an answer: the word for each clue, and the message.
func (s style) notesOf(l *puzzleLayout, a arrangement) (notes listBlock) {
	if !s.Clues && l.Message.Text == "" {
		return notes
	}
	size := s.twoAnswers
	if a.count() == 1 {
		size = s.prose
	}
	notes = listBlock{font: s.plain, size: size, leading: size * 5 / 4}
	width, _ := s.answerRoom(a, false)
	if s.Clues {
		var words []string
		for i, word := range l.Words {
			words = append(words, s.plain.Wrap(fmt.Sprintf("%d. %s", i+1, word.Text), size, width)...)
		}
		notes.fillRows(words, width)
	}
	for _, line := range s.plain.Wrap(l.Message.Text, size, width) {
		notes.rows = append(notes.rows, []string{line})
	}
	return notes
}
