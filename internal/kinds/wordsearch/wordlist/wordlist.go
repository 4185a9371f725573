// Package wordlist reads word lists and letter grids as people keep them: in
// text files, CSV files and Excel workbooks.
package wordlist

import (
	"regexp"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// A List is the words of one puzzle.
type List struct {
	Title   string
	Place   Place
	Entries []Entry
}

// An Entry is a word or phrase as the user typed it, with its spaces normalized.
type Entry struct {
	Text string
	// Clue may be empty.
	Clue  string
	Place Place
}

// A cell is the clean text of a table's cell, or of a line.
type cell struct {
	Text  string
	Place Place
	// bold is for a workbook's first rows.
	bold bool
	// gapped says that it had a line break, a tab or a wide gap inside.
	gapped bool
}

var wideGap = regexp.MustCompile(`[^\s,;:.)–—-](?:\s*[\n\t]\s*| {3,})[^\s,;:(–—-]`)

func newCell(text string, place Place) cell {
	return cell{Text: spreadsheet.CleanText(text), Place: place, gapped: wideGap.MatchString(text)}
}

func (c cell) filled() bool { return c.Text != "" }
