package wordsearch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// Limits of an order.
const (
	maxLists   = 1000
	maxPuzzles = 10_000_000
	maxInBook  = 10_000
	// maxDrawnFrom is the most words in a list that puzzles draw theirs from.
	maxDrawnFrom = 10_000

	// maxText is the most bytes in a word as typed, a clue or a title.
	maxText = 400
	// These bound what one process holds of a batch and of a book.
	maxBatchWeight = 30_000_000
	maxBookWeight  = 8_000_000
	// An order's SVG files may take maxSVGBytes. Each has fonts of about svgFontBytes.
	maxSVGBytes, svgFontBytes = 200 << 20, 30_000
)

// parameters is what order.json holds of an order.
type parameters struct {
	// Count is the number of puzzles for each list.
	Count      int                    `json:"count"`
	Batch      int                    `json:"batch"`
	Language   wordsearch.Language    `json:"language"`
	Directions []wordsearch.Direction `json:"directions"`
	Lists      []listParameters       `json:"lists"`
	// Book is nil for an order of data only.
	Book *bookParameters `json:"book,omitempty"`
	// OwnScript is set where [needsOwnScript] holds for a list, and wherever one of the
	// following is.
	OwnScript      bool `json:"own_script,omitzero" engine:"2"`
	Even           bool `json:"even,omitzero" engine:"2"`
	WordsPerPuzzle int  `json:"words_per_puzzle,omitzero" engine:"2"`
	// Shape is the name of a built-in one, or [ownShape].
	Shape string `json:"shape,omitzero" engine:"2"`
}

type listParameters struct {
	Title string `json:"title"`
	wordsearch.Size
	Words int `json:"words"`
	// Clues is the number of words that have one.
	Clues int `json:"clues,omitzero" engine:"2"`
	// Message is as its user typed it.
	Message string `json:"message,omitzero" engine:"2"`
}

func (p parameters) puzzles() int { return p.Count * len(p.Lists) }

// wordsEach returns how many words each puzzle of a list has.
func (p parameters) wordsEach(l listParameters) int {
	return min(l.Words, cmp.Or(p.WordsPerPuzzle, l.Words))
}

// draws reports whether a list's puzzles have only some of its words.
func (p parameters) draws(l listParameters) bool { return p.wordsEach(l) < l.Words }

// weight grows with the memory that one puzzle takes, as JSON or as pages.
func (p parameters) weight(l listParameters) int {
	return l.Columns*l.Rows + 25*(p.wordsEach(l)+min(l.Clues, p.wordsEach(l)))
}

// svgBytes is about the size of one puzzle's two files.
func (p parameters) svgBytes(l listParameters) int { return 2 * (svgFontBytes + 40*p.weight(l)) }

type bookParameters struct {
	Title          string           `json:"title,omitempty"`
	Paper          render.Paper     `json:"paper"`
	Gutter         render.Length    `json:"gutter"`
	AnswersPerPage int              `json:"answers_per_page"`
	LargePrint     bool             `json:"large_print,omitempty"`
	Bleed          render.Length    `json:"bleed,omitempty"`
	CropMarks      bool             `json:"crop_marks,omitempty"`
	Condition      render.Condition `json:"output_condition"`

	Steady    bool           `json:"steady,omitzero" engine:"2"`
	Worksheet bool           `json:"worksheet,omitzero" engine:"2"`
	Lowercase bool           `json:"lowercase,omitzero" engine:"2"`
	Clues     bool           `json:"clues,omitzero" engine:"2"`
	SVG       bool           `json:"svg,omitzero" engine:"2"`
	KDP       *kdpParameters `json:"kdp,omitzero" engine:"2"`
}

type kdpParameters struct {
	Author string `json:"author,omitzero" engine:"2"`
	Cream  bool   `json:"cream,omitzero" engine:"2"`
	Colour string `json:"colour" engine:"2"`
}

func readParameters(order jobs.Order) (parameters, error) {
	p, err := jobs.Parameters[parameters](order)
	if err != nil {
		return p, err
	}
	if err := p.checkCounts(len(p.Lists)); err != nil {
		return p, err
	}
	if !slices.Contains(wordsearch.Languages(), p.Language) || len(p.Directions) == 0 {
		return p, errors.New("the order lacks its directions, or a language that has rules")
	}
	return p, cmp.Or(p.checkLook(), p.checkWeights())
}

// checkCounts needs no sizes, so it can refuse an order before they are tried.
func (p parameters) checkCounts(lists int) error {
	if err := batchLimit.Check(p.Batch); err != nil {
		return err
	}
	if err := drawLimit.Check(cmp.Or(p.WordsPerPuzzle, 1)); err != nil {
		return err
	}
	switch {
	case lists < 1 || lists > maxLists:
		return problem.About("list", problem.Errorf("the order has %d lists; give 1 to %d", lists, maxLists))
	case p.Count < 1 || p.Count > maxPuzzles/lists:
		return problem.Invalid("count", "%d is out of range; use 1 to %d", p.Count, maxPuzzles/lists)
	case p.Book != nil && p.Count*lists > maxInBook:
		return bookTooLong(maxInBook / lists)
	case lists*((p.Count+p.Batch-1)/p.Batch) > jobs.MaxBatches:
		return problem.Invalid("batch", "%d makes more than %d batches; use a larger one", p.Batch, jobs.MaxBatches)
	case p.Book != nil:
		return answersLimit.Check(p.Book.AnswersPerPage)
	}
	return nil
}

func (p parameters) checkWeights() error {
	total, svgBytes := 0, 0
	for _, list := range p.Lists {
		if min(list.Columns, list.Rows, list.Words) < 1 || max(list.Columns, list.Rows) > wordsearch.MaxSide || list.Words > p.mostWords() ||
			list.Clues < 0 || list.Clues > list.Words || max(len(list.Title), len(list.Message)) > maxText {
			return fmt.Errorf("the size, word count or title of the list %.40q is out of range", list.Title)
		}
		if most := maxBatchWeight / p.weight(list); p.Batch > most {
			return problem.Invalid("batch", "%d puzzles of this size are too many for one file; use %d or fewer", p.Batch, most)
		}
		total, svgBytes = total+p.weight(list), svgBytes+p.svgBytes(list)
	}
	if p.Book != nil && p.Count > maxBookWeight/total {
		return bookTooLong(maxBookWeight / total)
	}
	if p.Book != nil && p.Book.SVG && p.Count > maxSVGBytes/svgBytes {
		return problem.Invalid("svg", "one order holds the files of at most %d puzzles for each of these lists; order fewer", maxSVGBytes/svgBytes)
	}
	return nil
}

// mostWords is the limit of one list.
func (p parameters) mostWords() int {
	if p.WordsPerPuzzle > 0 {
		return maxDrawnFrom
	}
	return wordsearch.MaxWords
}

func bookTooLong(most int) error {
	return problem.Invalid("count", "one book holds at most %d puzzles for each of these lists; order fewer, or add {data-only}", most)
}

// A share is the part of one list's puzzles that a batch holds.
type share struct {
	// list and offset count from 0. The offset is within the list's puzzles.
	list, offset, count int
}

// shares returns the share of each batch. A batch never mixes lists, so any of
// its candidates can stand in for a duplicate.
func (p parameters) shares() []share {
	var shares []share
	for list := range p.Lists {
		for i, count := range jobs.Split(p.Count, p.Batch) {
			shares = append(shares, share{list, i * p.Batch, count})
		}
	}
	return shares
}
