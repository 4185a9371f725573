package wordlist

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/encoding"
	"golang.org/x/text/language"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/internal/userfile/spreadsheet"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// Limits of one file.
const (
	maxBytes = 16 << 20
	maxCells = spreadsheet.MaxCells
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

// A Reader reads word lists and grids. Encoding, Columns and Sheets may be zero.
type Reader struct {
	Files fs.FS
	// Language gives the default encoding, and the capitals of titles.
	Language wordsearch.Language
	// Encoding is that of files which are not UTF-8 and have no byte-order mark.
	// If it is nil they are read in the language's Windows code page, with a warning.
	Encoding encoding.Encoding
	Header   Header
	Columns  Columns
	// Sheets names the sheets of a workbook to read.
	Sheets []string
	// MaxWords, if it is not zero, has a file refused as soon as one of its lists is
	// far longer. The exact limit is the caller's to check.
	MaxWords int
	// Warnings gains everything that was skipped or assumed.
	Warnings *problem.Warnings

	// blocklist reads every sheet, and warns of each clue.
	blocklist bool
	// markdown is set while a Markdown file is read.
	markdown bool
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

// Blocklist takes every cell of every sheet as a word, since a blocked title does no
// harm and a word mistaken for a title would.
func (r Reader) Blocklist(path string) ([]Entry, error) {
	r.Header, r.Columns, r.Sheets, r.blocklist = HeaderNo, Columns{}, nil, true
	return r.Entries(path)
}

// Grid reads a text file with a line for each row, with or without spaces, tabs,
// commas, semicolons or bars between its letters. The rows it returns have a
// rune to a square, "." for an empty one, and are all as long.
func (r Reader) Grid(path string) ([]string, error) {
	data, err := userfile.Read(r.Files, path, maxBytes)
	if err != nil {
		return nil, err
	}
	text, err := r.decode(path, data)
	if err != nil {
		return nil, err
	}
	return r.parseGrid(path, text)
}

func (r Reader) parse(path string, data []byte) ([]List, error) {
	lists, err := r.listsIn(path, data)
	if err != nil {
		return nil, err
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

// listsIn reads a workbook, a CSV file or plain text, by its content and its name.
func (r Reader) listsIn(path string, data []byte) ([]List, error) {
	if spreadsheet.IsWorkbook(data) {
		var tables []table
		err := spreadsheet.ReadWorkbook(path, data, func(workbook *spreadsheet.Workbook) (err error) {
			tables, err = r.tablesOf(workbook, path)
			return err
		})
		if err != nil {
			return nil, err
		}
		return r.listsOfTables(tables...)
	}
	if len(r.Sheets) > 0 {
		r.warnf(Place(path), "{sheet} does not apply to this file, which is not a workbook")
	}
	text, err := r.decode(path, data)
	if err != nil {
		return nil, err
	}
	if isJSON(text) {
		return nil, fmt.Errorf("%s is JSON; save its words as plain text, one to a line", path)
	}
	extension := strings.ToLower(filepath.Ext(path))
	if r.markdown = extension == ".md" || extension == ".markdown"; r.markdown {
		text = plainMarkdown(text)
	}
	text = markerWithTab.ReplaceAllString(hollowBullet.ReplaceAllString(text, "  • $1"), "$1 ")
	if extension == ".csv" || extension == ".tsv" || r.isTable(text) {
		rows, err := spreadsheet.ReadCSV(path, text)
		if err != nil {
			return nil, err
		}
		return r.listsOfTables(table{r.titleOf(path), cellsOf(rows)})
	}
	return r.readPlainText(path, text)
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.IndexAny(text, "[{") == 0 && json.Valid([]byte(text))
}

// titleOf makes "Chess champions" of "lists/chess-champions.txt".
func (r Reader) titleOf(path string) string {
	name := filepath.Base(path)
	name = strings.NewReplacer("-", " ", "_", " ").Replace(strings.TrimSuffix(name, filepath.Ext(name)))
	first, rest, _ := strings.Cut(cmp.Or(spreadsheet.CleanText(name), "Words"), " ")
	return strings.TrimSpace(cases.Title(language.Make(string(r.Language)), cases.NoLower).String(first) + " " + rest)
}

func tooManyEntries(place Place) error {
	return place.Errorf("the file has more than %d words or cells; split it", maxCells)
}
