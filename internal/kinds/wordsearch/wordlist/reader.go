package wordlist

import (
	"bytes"
	"cmp"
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

// Header says whether the first row of a file holds titles.
type Header string

// The choices of [Header]. Under HeaderAuto a table's first row holds titles,
// and a single column's first row does if it is marked as a heading.
const (
	HeaderAuto Header = "auto"
	HeaderYes  Header = "yes"
	HeaderNo   Header = "no"
)

// A Reader reads word lists and grids. Every field but Encoding must be set.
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

// Grid reads a text file with a line for each row, with or without spaces,
// commas, semicolons or bars between its letters. The rows it returns have a
// rune to a square, and are all as long.
func (r Reader) Grid(path string) ([]string, error) {
	data, err := userfile.Read(r.Files, path, maxBytes)
	if err != nil {
		return nil, err
	}
	text, err := r.decode(path, data)
	if err != nil {
		return nil, err
	}
	return parseGrid(path, text)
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
			if err := r.checkDamage(entry); err != nil {
				return nil, err
			}
		}
	}
	return lists, nil
}

// tables reads a workbook, a CSV file or plain text, by its content and its name.
func (r Reader) tables(path string, data []byte) ([]table, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return r.readWorkbook(path, data)
	}
	text, err := r.decode(path, data)
	if err != nil {
		return nil, err
	}
	text = markerWithTab.ReplaceAllString(text, "$1 ")
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".csv" || extension == ".tsv" || hasTabbedColumns(text) {
		rows, err := readCSV(path, text)
		return []table{{title: r.titleOf(path), rows: rows, spreadsheet: true}}, err
	}
	only, err := r.readPlainText(path, text)
	return []table{only}, err
}

// titleOf makes "Chess champions" of "lists/chess-champions.txt".
func (r Reader) titleOf(path string) string {
	name := filepath.Base(path)
	name = strings.NewReplacer("-", " ", "_", " ").Replace(strings.TrimSuffix(name, filepath.Ext(name)))
	first, rest, _ := strings.Cut(cmp.Or(cleanText(name), "Words"), " ")
	return strings.TrimSpace(cases.Title(language.Make(string(r.Language)), cases.NoLower).String(first) + " " + rest)
}

func tooManyEntries(place Place) error {
	return place.Errorf("the file has more than %d words or cells; split it", maxCells)
}
