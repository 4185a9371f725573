// Package wordlist reads word lists and letter grids as people keep them: in
// text files, CSV files and Excel workbooks.
package wordlist

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A List is a file's words, or a column's.
type List struct {
	Title   string
	Place   Place
	Entries []Entry
}

// An Entry is a word or phrase as the user typed it, with its spaces normalized.
type Entry struct {
	Text  string
	Place Place
	// bold marks a workbook's cell that is in bold type.
	bold bool
}

func (e Entry) filled() bool { return e.Text != "" }

// cleanText drops what cannot be seen: soft hyphens, zero-width marks, and spaces
// beyond one between words.
func cleanText(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case r == '\u2010' || r == '\u2011': // Few fonts have these hyphens.
			return '-'
		}
		return r
	}, strings.ToValidUTF8(text, "\ufffd"))
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}
