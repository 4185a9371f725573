// Package wordsearch ties the word-search engine and its book to the pipeline.
//
// Each batch holds puzzles of one list, and the finishing job binds all batches
// into one book.
package wordsearch

import (
	"github.com/tirada/tirada/pkg/jobs"
)

const kindName jobs.KindName = "wordsearch"

const dataExtension = "jsonl"

// The inputs of an order. Words are stored as they were read, so a resumed
// order does not depend on how their files were saved.
const (
	// wordsInput is a JSON array that holds each list as an array of texts.
	wordsInput jobs.InputName = "words"
	// cluesInput has the shape of wordsInput, with "" for a word that has no clue.
	// An order without clues lacks it.
	cluesInput jobs.InputName = "clues"
	// blocklistInput is words in grid letters, a line each.
	blocklistInput jobs.InputName = "blocklist"
	fontInput      jobs.InputName = "font"
)

// The files that finishing an order gives.
const (
	bookFile      = "book.pdf"
	puzzlesFile   = "puzzles.txt"
	solutionsFile = "solutions.txt"
	wordsFile     = "words.txt"
)

var finalFiles = []string{bookFile, puzzlesFile, solutionsFile, wordsFile}

// Kind is word searches as the pipeline sees them.
type Kind struct{}

// Name implements [jobs.Kind].
func (Kind) Name() jobs.KindName { return kindName }

// fallbackFontEngine is the first engine that prints from the fallback font.
const fallbackFontEngine = 2

// Engine implements [jobs.Kind].
func (Kind) Engine() int { return fallbackFontEngine }

// Plan implements [jobs.Kind].
func (Kind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	return newPlan(order, inputs)
}
