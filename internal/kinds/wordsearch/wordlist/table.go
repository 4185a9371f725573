package wordlist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A table is the cells of a text file or of one sheet. Rows may differ in length.
type table struct {
	// title serves a list that has none of its own.
	title       string
	rows        [][]Entry
	spreadsheet bool
	// blankAfterFirst says that a blank line follows the first entry.
	blankAfterFirst bool
}

func filledCells(rows ...[]Entry) []Entry {
	return slices.DeleteFunc(slices.Concat(rows...), func(e Entry) bool { return !e.filled() })
}

// A column is its filled cells.
type column struct {
	cells []Entry
	// headed says that the first of them is in the table's first row.
	headed bool
}

func columnsOf(rows [][]Entry) []column {
	var columns []column
	for y, row := range rows {
		for x, cell := range row {
			if x == len(columns) {
				columns = append(columns, column{})
			}
			if cell.filled() {
				columns[x] = column{append(columns[x].cells, cell), columns[x].headed || y == 0}
			}
		}
	}
	return slices.DeleteFunc(columns, func(c column) bool { return len(c.cells) == 0 })
}

// isNumbering holds for a column that counts the rows, under any heading.
func (c column) isNumbering() bool {
	cells := c.cells
	if _, err := strconv.Atoi(strings.TrimSuffix(cells[0].Text, ".")); err != nil {
		cells = cells[1:]
	}
	from := 1
	if len(cells) > 0 && cells[0].Text == "0" {
		from = 0
	}
	for i, cell := range cells {
		if strings.TrimSuffix(cell.Text, ".") != strconv.Itoa(from+i) {
			return false
		}
	}
	return len(cells) > 1
}

func (r Reader) listsOf(t table) ([]List, error) {
	rows := slices.DeleteFunc(t.rows, func(row []Entry) bool { return !slices.ContainsFunc(row, Entry.filled) })
	if len(rows) == 0 {
		return nil, nil
	}
	// Lone cells above the first row of several are a banner over the table.
	first := slices.IndexFunc(rows, func(row []Entry) bool { return len(filledCells(row)) > 1 })
	if first > maxBannerRows && r.Header != HeaderNo {
		stray := filledCells(rows[first])[1]
		return nil, stray.Place.Errorf("%.80q stands beside the list, in a column with no title; move it, or use {header} no to read every cell as a word", stray.Text)
	}
	if first > 0 && r.Header != HeaderNo {
		for _, banner := range filledCells(rows[:first]...) {
			r.warnf(banner.Place, "%.80q was skipped, as it stands above the row of titles; use {header} no to read every cell as a word", banner.Text)
		}
		rows = rows[first:]
	}

	columns := columnsOf(rows)
	header := r.Header
	if len(columns) > 1 && columns[0].isNumbering() {
		numbers := columns[0]
		r.warnf(numbers.cells[0].Place, "the column of row numbers was skipped")
		if columns = columns[1:]; header == HeaderAuto && (!numbers.headed || !strings.ContainsAny(numbers.cells[0].Text, "01")) {
			header = HeaderYes
		}
	}
	if len(columns) > 1 && (header == HeaderYes || header == HeaderAuto && len(rows) > 1) {
		return r.listPerColumn(columns)
	}
	var cells []Entry
	for _, column := range columns {
		cells = append(cells, column.cells...)
	}
	return r.singleList(t, cells, header), nil
}

// maxBannerRows allows for a title, a subtitle and a date.
const maxBannerRows = 3

// listPerColumn makes a list of each column, titled by its first row.
func (r Reader) listPerColumn(columns []column) ([]List, error) {
	var lists []List
	for _, column := range columns {
		switch top := column.cells[0]; {
		case !column.headed:
			return nil, top.Place.Errorf("%.80q is in a column with no title; give it one, or use {header} no to read every cell as a word", top.Text)
		case len(column.cells) == 1:
			r.warnf(top.Place, "the column %.80q was skipped, as it has no words", top.Text)
		default:
			lists = append(lists, List{Title: top.Text, Place: top.Place, Entries: stripListMarkers(column.cells[1:])})
		}
	}
	if top := columns[0].cells[0]; r.Header == HeaderAuto && !top.bold {
		r.warnf(top.Place, "the first row (%.40q, …) was read as the titles of %d lists; {header} yes confirms that, and {header} no reads every cell as a word of one list", top.Text, len(columns))
	}
	return lists, nil
}

// genericHeading matches "words" and its like, in the languages that have rules.
var genericHeading = regexp.MustCompile(`(?i)^(words?|word list|palabras?|kelime(ler)?|wörter|mots|parole|woorden|słowa|palavras?|слова|λέξεις):?$`)

// singleList makes one list. Nothing in a lone column says whether its first cell
// is a word or a title, so every doubtful choice comes with a warning.
func (r Reader) singleList(t table, cells []Entry, header Header) []List {
	top, title := cells[0], t.title
	if header == HeaderAuto && len(cells) > 1 {
		switch marked := top.bold && !cells[1].bold || strings.HasSuffix(top.Text, ":") || genericHeading.MatchString(top.Text); {
		case marked:
			header = HeaderYes
			r.warnf(top.Place, "%.80q was read as a heading; use {header} no if it is a word", top.Text)
		case t.spreadsheet || t.blankAfterFirst || strings.EqualFold(top.Text, t.title):
			r.warnf(top.Place, "%.80q was read as a word; use {header} yes if it is the list's title, or {header} no to confirm", top.Text)
		}
	}
	if header == HeaderYes {
		if cells = cells[1:]; !genericHeading.MatchString(top.Text) {
			title = strings.TrimSuffix(top.Text, ":")
		}
	}
	if len(cells) == 0 {
		return nil
	}
	return []List{{Title: title, Place: top.Place, Entries: stripListMarkers(cells)}}
}
