package wordsearch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

// Limits of an order.
const (
	maxLists   = 1000
	maxPuzzles = 10_000_000
	maxInBook  = 10_000

	// maxText is the most bytes in a word as typed, a clue or a title.
	maxText = 400
	// These bound what one process holds of a batch and of a book.
	maxBatchWeight = 30_000_000
	maxBookWeight  = 8_000_000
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
	// OwnScript is set where [needsOwnScript] holds for a list.
	OwnScript bool `json:"own_script,omitzero" engine:"2"`
}

type listParameters struct {
	Title string `json:"title"`
	wordsearch.Size
	Words int `json:"words"`
	// Clues is the number of words that have one.
	Clues int `json:"clues,omitzero" engine:"2"`
}

// weight grows with the memory that one puzzle takes, as JSON or as pages.
func (l listParameters) weight() int { return l.Columns*l.Rows + 25*(l.Words+l.Clues) }

type bookParameters struct {
	Title          string           `json:"title,omitempty"`
	Paper          render.Paper     `json:"paper"`
	Gutter         render.Length    `json:"gutter"`
	AnswersPerPage int              `json:"answers_per_page"`
	LargePrint     bool             `json:"large_print,omitempty"`
	Bleed          render.Length    `json:"bleed,omitempty"`
	CropMarks      bool             `json:"crop_marks,omitempty"`
	Condition      render.Condition `json:"output_condition"`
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
	return p, p.checkWeights()
}

// checkCounts needs no sizes, so it can refuse an order before they are tried.
func (p parameters) checkCounts(lists int) error {
	if err := batchLimit.Check(p.Batch); err != nil {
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
	total := 0
	for _, list := range p.Lists {
		if min(list.Columns, list.Rows, list.Words) < 1 || max(list.Columns, list.Rows) > wordsearch.MaxSide || list.Words > wordsearch.MaxWords ||
			list.Clues < 0 || list.Clues > list.Words || len(list.Title) > maxText {
			return fmt.Errorf("the size, word count or title of the list %.40q is out of range", list.Title)
		}
		if most := maxBatchWeight / list.weight(); p.Batch > most {
			return problem.Invalid("batch", "%d puzzles of this size are too many for one file; use %d or fewer", p.Batch, most)
		}
		total += list.weight()
	}
	if p.Book != nil && p.Count > maxBookWeight/total {
		return bookTooLong(maxBookWeight / total)
	}
	return nil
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

func (p parameters) design(font *render.Font, date time.Time) book.Design {
	title := p.Book.Title
	if title == "" && len(p.Lists) == 1 {
		title = p.Lists[0].Title
	}
	return book.Design{
		Setup: render.Setup{
			Title: cmp.Or(title, "Word searches"), Date: date,
			Paper: p.Book.Paper, Bleed: p.Book.Bleed, CropMarks: p.Book.CropMarks, Condition: p.Book.Condition,
		},
		TitlePage: p.Book.Title, Language: p.Language, Font: font, LargePrint: p.Book.LargePrint, Gutter: p.Book.Gutter,
		AnswersPerPage: p.Book.AnswersPerPage,
	}
}

// specs returns a valid spec for each list.
func (p parameters) specs(inputs jobs.Inputs) ([]wordsearch.Spec, error) {
	var texts [][]string
	if err := json.Unmarshal(inputs[wordsInput], &texts); err != nil {
		return nil, fmt.Errorf("the order's words: %w", err)
	}
	if len(texts) != len(p.Lists) {
		return nil, fmt.Errorf("the order names %d lists and holds the words of %d", len(p.Lists), len(texts))
	}
	blocked := strings.Fields(string(inputs[blocklistInput]))
	specs := make([]wordsearch.Spec, len(texts))
	for i, list := range p.Lists {
		if len(texts[i]) != list.Words {
			return nil, fmt.Errorf("the list %q should have %d words and has %d", list.Title, list.Words, len(texts[i]))
		}
		specs[i] = wordsearch.Spec{Size: list.Size, Directions: p.Directions, Language: p.Language, Blocked: blocked, OwnScript: p.OwnScript}
		for _, text := range texts[i] {
			word, err := p.word(text)
			if err != nil {
				return nil, fmt.Errorf("the list %q: %w", list.Title, err)
			}
			specs[i].Words = append(specs[i].Words, word)
		}
		if err := specs[i].Validate(); err != nil {
			return nil, fmt.Errorf("the list %q: %w", list.Title, err)
		}
	}
	return specs, p.addClues(specs, inputs[cluesInput])
}
