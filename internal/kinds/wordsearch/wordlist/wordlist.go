// Package wordlist reads word lists and letter grids as people keep them: in
// text files, CSV files and Excel workbooks.
package wordlist

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding"
	"golang.org/x/text/language"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// Limits of one file.
const (
	maxBytes = 16 << 20
	maxCells = 500_000
)

// A Place is where something stands in a user's file, such as "words.txt:7" or
// "themes.xlsx:Sheet1!B7".
type Place string

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, problem.Errorf(format, args...))
}

func lineOf(path string, line int) Place { return Place(fmt.Sprintf("%s:%d", path, line)) }

// An Entry is a word or phrase as the user typed it, with its spaces tidied.
type Entry struct {
	Text  string
	Place Place
	// bold marks a workbook's cell that is in bold type.
	bold bool
}

// A List is a file's words, or a column's.
type List struct {
	Title   string
	Place   Place
	Entries []Entry
}

// Header says whether the first row of a file holds titles.
type Header string

// The choices of [Header]. Under HeaderAuto a table's first row holds titles,
// and a single column's first row does if it is marked as a heading.
const (
	HeaderAuto Header = "auto"
	HeaderYes  Header = "yes"
	HeaderNo   Header = "no"
)

// A Reader reads files in one way.
type Reader struct {
	Files fs.FS
	// Language gives the default encoding, and the capitals of titles.
	Language wordsearch.Language
	// Encoding is that of files which are not UTF-8 and have no byte-order mark.
	// If it is nil they are read in the language's Windows code page, with a warning.
	Encoding encoding.Encoding
	Header   Header
	// Warnings gains everything that was skipped or assumed.
	Warnings *problem.Warnings
}

func (r Reader) warnf(place Place, format string, args ...any) {
	r.Warnings.Add("", string(place), format, args...)
}

// Lists returns the lists in a file, none of them empty.
func (r Reader) Lists(path string) ([]List, error) {
	data, err := userfile.Read(r.Files, path, maxBytes)
	if err != nil {
		return nil, err
	}
	return r.parse(path, data)
}

// Entries returns the words of all a file's lists.
func (r Reader) Entries(path string) ([]Entry, error) {
	lists, err := r.Lists(path)
	var entries []Entry
	for _, list := range lists {
		entries = append(entries, list.Entries...)
	}
	return entries, err
}

func (r Reader) parse(path string, data []byte) ([]List, error) {
	tables, err := r.tables(path, data)
	if err != nil {
		return nil, err
	}
	var lists []List
	for _, table := range tables {
		found, err := r.listsOf(table)
		if err != nil {
			return nil, err
		}
		lists = append(lists, found...)
	}
	if len(lists) == 0 {
		return nil, lineOf(path, 1).Errorf("the list has no words; write one to a line")
	}
	for _, list := range lists {
		for _, entry := range list.Entries {
			if err := r.checkIntact(entry); err != nil {
				return nil, err
			}
		}
	}
	return lists, nil
}

func (r Reader) tables(path string, data []byte) ([]table, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return r.readWorkbook(path, data)
	}
	text, err := r.decode(path, data)
	if err != nil {
		return nil, err
	}
	text = tabbedMark.ReplaceAllString(text, "$1 ")
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".csv" || extension == ".tsv" || isTabbed(text) {
		rows, err := readCSV(path, text)
		return []table{{title: r.titleOf(path), rows: rows, spreadsheet: true}}, err
	}
	only, err := r.readText(path, text)
	return []table{only}, err
}

// titleOf makes "Chess champions" of "lists/chess-champions.txt".
func (r Reader) titleOf(path string) string {
	name := filepath.Base(path)
	name = strings.NewReplacer("-", " ", "_", " ").Replace(strings.TrimSuffix(name, filepath.Ext(name)))
	first, rest, _ := strings.Cut(cmp.Or(tidy(name), "Words"), " ")
	return strings.TrimSpace(cases.Title(language.Make(string(r.Language)), cases.NoLower).String(first) + " " + rest)
}

func tooManyEntries(place Place) error {
	return place.Errorf("the file has more than %d words or cells; split it", maxCells)
}
