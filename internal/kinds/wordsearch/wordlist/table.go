package wordlist

import (
	"slices"
	"strconv"
	"strings"
)

// A table is the cells of a text file or of one sheet. Rows may differ in length.
type table struct {
	// title serves a list that has none of its own.
	title string
	rows  [][]cell
}

func filledCells(rows ...[]cell) []cell {
	return slices.DeleteFunc(slices.Concat(rows...), func(c cell) bool { return !c.filled() })
}

// A column is its filled cells.
type column struct {
	cells []cell
	// headed says that the first of them is in the table's first row.
	headed bool
}

func columnsOf(rows [][]cell) []column {
	var columns []column
	for y, row := range rows {
		for x, c := range row {
			if x == len(columns) {
				columns = append(columns, column{})
			}
			if c.filled() {
				columns[x] = column{append(columns[x].cells, c), columns[x].headed || y == 0}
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
	for i, counted := range cells {
		if strings.TrimSuffix(counted.Text, ".") != strconv.Itoa(from+i) {
			return false
		}
	}
	return len(cells) > 1
}

func (r Reader) listsOfTables(tables ...table) ([]List, error) {
	var lists []List
	for _, t := range tables {
		// Rules and code fences count as empty rows.
		t.rows = slices.DeleteFunc(t.rows, func(row []cell) bool {
			return !slices.ContainsFunc(row, func(c cell) bool { return strings.Trim(c.Text, "-=:` ") != "" })
		})
		if len(t.rows) == 0 {
			continue
		}
		found, err := r.listsOf(t)
		if err != nil {
			return nil, err
		}
		lists = append(lists, found...)
	}
	return lists, nil
}

func (r Reader) listsOf(t table) ([]List, error) {
	rows, err := r.skipBanner(t.rows)
	if err != nil {
		return nil, err
	}
	if r.Columns.given() || r.Header != HeaderNo && hasKnownTitles(rows[0]) && (len(rows) > 1 || !slices.ContainsFunc(filledCells(rows[0]), isUnknownTitle)) {
		return r.listsByRole(table{t.title, rows})
	}

	columns := columnsOf(rows)
	if len(columns) > 1 && columns[0].isNumbering() {
		numbers := columns[0]
		r.warnf(numbers.cells[0].Place, "the column of row numbers was skipped")
		if columns = columns[1:]; r.Header == HeaderAuto && (!numbers.headed || !strings.ContainsAny(numbers.cells[0].Text, "01")) {
			r.Header = HeaderYes
		}
	}
	if len(columns) > 1 && (r.Header == HeaderYes || r.Header == HeaderAuto && len(rows) > 1) {
		return r.listPerColumn(columns)
	}
	var cells []cell
	for _, column := range columns {
		cells = append(cells, column.cells...)
	}
	lines, err := r.cellLines(cells)
	return r.loneColumn(t.title, lines, true), err
}

// maxBannerRows allows for a title, a subtitle and a date.
const maxBannerRows = 3

// skipBanner returns the rows from that of the titles on, less any repeat of it.
// That is the first to have known titles, or else the first with several cells.
func (r Reader) skipBanner(rows [][]cell) ([][]cell, error) {
	if r.Header == HeaderNo {
		return rows, nil
	}
	first := slices.IndexFunc(rows[:min(len(rows)-1, maxBannerRows+1)], func(row []cell) bool { return hasKnownTitles(row) || r.Columns.titledIn(row) })
	if first < 0 {
		first = max(0, slices.IndexFunc(rows, func(row []cell) bool { return len(filledCells(row)) > 1 }))
	}
	if first > maxBannerRows {
		stray := filledCells(rows[first])[1]
		return nil, stray.Place.Errorf("%.80q stands beside the list, in a column with no title; move it, or use {header} no to read every cell as a word", stray.Text)
	}
	for _, banner := range filledCells(rows[:first]...) {
		r.warnf(banner.Place, "%.80q was skipped, as it stands above the row of titles; use {header} no to read every cell as a word", banner.Text)
	}
	titles := filledCells(rows[first])
	kept := [][]cell{rows[first]}
	for _, row := range rows[first+1:] {
		if cells := filledCells(row); len(titles) > 1 && slices.EqualFunc(cells, titles, func(a, b cell) bool { return a.Text == b.Text }) {
			r.warnf(cells[0].Place, "this row was skipped, as it repeats the first")
			continue
		}
		kept = append(kept, row)
	}
	return kept, nil
}

// listPerColumn makes a list of each column, titled by its first row.
func (r Reader) listPerColumn(columns []column) ([]List, error) {
	var lists []List
	bold := true
	for _, column := range columns {
		top := column.cells[0]
		switch bold = bold && top.bold; {
		case !column.headed:
			return nil, top.Place.Errorf("%.80q is in a column with no title; give it one, or use {header} no to read every cell as a word, or {themes} if each row is a list", top.Text)
		case len(column.cells) == 1:
			r.warnf(top.Place, "the column %.80q was skipped, as it has no words", top.Text)
			continue
		case !isUnknownTitle(top) || notesTitle.MatchString(top.Text):
			r.warnf(top.Place, "the column %.80q was read as a list of its own; if it is not one, name the columns with {words}, {clues} and {themes}", top.Text)
		}
		lines, err := r.cellLines(column.cells[1:])
		if err != nil {
			return nil, err
		}
		lists = append(lists, r.titledColumn(top.Text, lines)...)
	}
	if top := columns[0].cells[0]; r.Header == HeaderAuto && !bold {
		r.warnf(top.Place, "the first row (%.40q, …) was read as the titles of %d lists; {header} yes confirms that, {header} no reads every cell as a word of one list, "+
			"and {words}, {clues} and {themes} name columns", top.Text, len(columns))
	}
	return lists, nil
}
