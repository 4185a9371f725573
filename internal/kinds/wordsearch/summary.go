package wordsearch

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/book"
)

// summary lets the user see that each list was read as they meant it.
func (p *plan) summary(chapters []book.Chapter) string {
	const shown = 12
	var lines []string
	for _, list := range p.Lists[:min(shown, len(p.Lists))] {
		words := phrase.Counted(list.Words, "word")
		if p.draws(list) {
			words = fmt.Sprintf("%d of %s", p.wordsEach(list), words)
		}
		if list.Clues > 0 {
			words += " with " + phrase.Counted(list.Clues, "clue")
		}
		lines = append(lines, fmt.Sprintf("%s: %s of %s, %d × %d.", list.Title, phrase.Counted(p.Count, "puzzle"), words, list.Columns, list.Rows))
	}
	if more := len(p.Lists) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("And %s more; see %s.", phrase.Counted(more, "list"), jobs.OrderFile))
	}
	if exact, all := p.countExactMessages(chapters); all > 0 {
		lines = append(lines, fmt.Sprintf("The message takes all unused letters in %d of %s.", exact, phrase.Counted(all, "puzzle")))
	}
	return strings.Join(append(lines, p.describeFiles()...), "\n")
}

func (p *plan) countExactMessages(chapters []book.Chapter) (exact, all int) {
	for i, chapter := range chapters {
		for j := 0; p.specs[i].Message != "" && j < len(chapter.Puzzles); j++ {
			if all++; utf8.RuneCountInString(chapter.Puzzles[j].Unused()) == utf8.RuneCountInString(p.specs[i].Message) {
				exact++
			}
		}
	}
	return exact, all
}

func (p *plan) describeFiles() (lines []string) {
	switch b := p.Book; {
	case b == nil:
		return nil
	case b.Worksheet:
		lines = append(lines, fmt.Sprintf("The worksheets are %s, and their answers %s.", bookFile, keyFile))
	case b.KDP != nil:
		stock, bleed := "white", "no bleed"
		if b.KDP.Cream {
			stock = "cream"
		}
		if b.Bleed > 0 {
			bleed = "bleed"
		}
		lines = append(lines, fmt.Sprintf("Upload %s and %s to KDP: %d pages of %v, black ink on %s paper, %s.", bookFile, coverFile, p.paperbackPages, b.Paper, stock, bleed))
		if p.Even && len(p.Lists) > 1 {
			lines = append(lines, fmt.Sprintf("To change one list and keep the puzzles of the others, order again with the seed in %s.", jobs.OrderFile))
		}
	default:
		lines = append(lines, fmt.Sprintf("The book, with its answers, is %s.", bookFile))
	}
	if p.Book.SVG {
		lines = append(lines, fmt.Sprintf("Each puzzle and answer is also a drawing, from %s and %s on.", fmt.Sprintf(puzzleDrawing, 1), fmt.Sprintf(answerDrawing, 1)))
	}
	return lines
}
