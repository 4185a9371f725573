// Package wordsearch ties the word-search engine and its book to the pipeline.
//
// Each batch holds puzzles of one list, and the finishing job binds all batches
// into one book.
package wordsearch

import (
	"fmt"
	"reflect"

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
	// shapeInput is the rows of a drawing. A built-in shape is stored too, so that a later
	// release may draw it otherwise.
	shapeInput jobs.InputName = "shape"
)

// The files that finishing an order gives.
const (
	bookFile      = "book.pdf"
	puzzlesFile   = "puzzles.txt"
	solutionsFile = "solutions.txt"
	wordsFile     = "words.txt"
	keyFile       = "key.pdf"
	coverFile     = "cover.pdf"
	// These two take a puzzle's number.
	puzzleDrawing = "puzzle-%04d.svg"
	answerDrawing = "answer-%04d.svg"
)

// finalFiles has the book before its cover, whose check needs the number of pages.
func (p parameters) finalFiles() []string {
	files := []string{bookFile, puzzlesFile, solutionsFile, wordsFile}
	if p.Book.Worksheet {
		files = append(files, keyFile)
	}
	if p.Book.KDP != nil {
		files = append(files, coverFile)
	}
	for number := 1; p.Book.SVG && number <= p.puzzles(); number++ {
		files = append(files, fmt.Sprintf(puzzleDrawing, number), fmt.Sprintf(answerDrawing, number))
	}
	return files
}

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

// Resumes implements [orders.Resumer]. The command that placed a book in the classic
// look now asks for a steady one.
func (Kind) Resumes(order, stored jobs.Order) bool {
	asked, err := jobs.Parameters[parameters](order)
	have, storedErr := jobs.Parameters[parameters](stored)
	if err != nil || storedErr != nil || asked.Book == nil {
		return false
	}
	asked.Book.Steady = false
	return reflect.DeepEqual(asked, have)
}
