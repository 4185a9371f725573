package planfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A column is one that a plan may have.
type column string

const (
	levelColumn     column = "level"
	targetColumn    column = "target"
	toleranceColumn column = "tolerance"
	tagColumn       column = "tag"
	skeletonColumn  column = "skeleton"
	tilesColumn     column = "tiles"
	symbolsColumn   column = "symbols"
)

var columnsByTitle = map[string]column{
	"level": levelColumn, "levels": levelColumn,
	"target": targetColumn, "targets": targetColumn, "targetwinrate": targetColumn,
	"tolerance": toleranceColumn, "tag": tagColumn, "tags": tagColumn,
	"skeleton": skeletonColumn, "layout": skeletonColumn, "tiles": tilesColumn, "symbols": symbolsColumn,
}

var (
	// decoration is what a title has besides its name, as in "Target (%)".
	decoration = regexp.MustCompile(`\(.*\)|\[.*\]|[^\pL\d]`)
	// notesTitle heads a column that is plainly for people.
	notesTitle = regexp.MustCompile(`(?i)^(notes?|comments?|remarks?|description)$`)
)

// columnOf returns "" for a title that is not a plan's.
func columnOf(title cell) column {
	return columnsByTitle[decoration.ReplaceAllString(strings.ToLower(title.text), "")]
}

func hasColumn(row []cell, wanted column) bool {
	return slices.ContainsFunc(row, func(c cell) bool { return columnOf(c) == wanted })
}

func isTitleRow(row []cell) bool { return hasColumn(row, levelColumn) && hasColumn(row, targetColumn) }

// A record is a row's cells by column. One that the row lacks is empty, and has
// the row's place.
type record map[column]cell

// rowsOf reads the rows under the titles.
func (r *reader) rowsOf(cells [][]cell) ([]row, error) {
	records, err := r.recordsOf(cells)
	if err != nil {
		return nil, err
	}
	targets := rateNotation{column: targetColumn, oneIsWhole: !slices.ContainsFunc(records, func(c record) bool { return hasBarePercent(c[targetColumn]) })}
	rows := make([]row, len(records))
	for i, record := range records {
		if rows[i], err = parseRow(record, targets); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (r *reader) recordsOf(cells [][]cell) (records []record, _ error) {
	top := slices.IndexFunc(cells, isTitleRow)
	if top < 0 {
		return nil, r.noTitlesError(cells)
	}
	if top > 0 {
		first := firstFilled(cells[0])
		r.warnf(first.place, "all above the row of titles was skipped, from %.60q on", first.text)
	}
	titles := cells[top]
	columns, err := r.columnsOf(titles)
	if err != nil {
		return nil, err
	}
	for _, row := range cells[top+1:] {
		if slices.EqualFunc(row, titles, func(a, b cell) bool { return a.text == b.text }) {
			continue // Joined files repeat their titles.
		}
		blank := cell{place: firstFilled(row).place}
		record := record{levelColumn: blank, targetColumn: blank}
		for i, c := range row {
			switch {
			case i < len(titles) && columns[i] != "":
				record[columns[i]] = c
			case c.filled() && (i >= len(titles) || i > 0 && !titles[i].filled()):
				return nil, c.errorf(`%.40q is in a column with no title; give the column one, or if a comma has split a cell, put that in quotes, as in "0,35"`, c.text)
			}
		}
		if record.isEmpty() {
			continue // It holds only a note.
		}
		if records = append(records, record); len(records) > maxRows {
			return nil, blank.errorf("the plan has more than %d rows; join them into ranges and ramps", maxRows)
		}
	}
	if len(records) == 0 {
		return nil, titles[0].errorf("the plan has no rows under its titles; add one such as 1-100,90%%-60%%")
	}
	return records, nil
}

func (c record) isEmpty() bool {
	for _, cell := range c {
		if cell.filled() {
			return false
		}
	}
	return true
}

func firstFilled(row []cell) cell { return row[slices.IndexFunc(row, cell.filled)] }

func (r *reader) noTitlesError(cells [][]cell) error {
	const cure = "start it with the titles level,target, and then rows such as 1-100,90%-60%"
	for _, row := range cells {
		for has, lacks := range map[column]column{levelColumn: targetColumn, targetColumn: levelColumn} {
			if hasColumn(row, has) {
				return firstFilled(row).errorf("the plan has no column %q; %s", lacks, cure)
			}
		}
	}
	if len(cells) == 0 {
		return fmt.Errorf("%s: the plan is empty; %s", r.path, cure)
	}
	return firstFilled(cells[0]).errorf("the plan has no row of titles; %s", cure)
}

func (r *reader) columnsOf(titles []cell) ([]column, error) {
	columns := make([]column, len(titles))
	for i, title := range titles {
		switch c := columnOf(title); {
		case c != "" && slices.Contains(columns, c):
			return nil, title.errorf("two columns are titled %q; remove or rename one", c)
		case c != "":
			columns[i] = c
		case title.filled() && !notesTitle.MatchString(title.text):
			r.warnf(title.place, "the column %.40q was skipped; a plan has level, target, tolerance, tag, skeleton, tiles and symbols", title.text)
		}
	}
	return columns, nil
}

// maxTagLength is in characters.
const maxTagLength = 80

func parseRow(c record, targets rateNotation) (row, error) {
	r := row{place: c[levelColumn].place, Tag: c[tagColumn].text, Skeleton: c[skeletonColumn].text}
	var levelsErr, rateErr, toleranceErr, tilesErr, symbolsErr error
	r.Levels, levelsErr = parseLevels(c[levelColumn])
	r.Rate, rateErr = targets.parseRamp(c[targetColumn])
	r.Tolerance, toleranceErr = parseTolerance(c[toleranceColumn])
	r.Tiles, tilesErr = parseCounts(c[tilesColumn], options.Limit{Min: 2, Max: mahjong.MaxTiles, Unit: "tiles"})
	r.Symbols, symbolsErr = parseCounts(c[symbolsColumn], options.Limit{Min: 1, Max: mahjong.Symbols, Unit: "symbols"})
	if err := cmp.Or(levelsErr, rateErr, toleranceErr, tilesErr, symbolsErr); err != nil {
		return r, err
	}
	for i, values := range []ramp{r.Rate, r.Tiles, r.Symbols} {
		if source := c[[]column{targetColumn, tilesColumn, symbolsColumn}[i]]; r.Levels.Len() == 1 && values.From != values.To {
			return r, source.errorf("%.40q is a ramp, and the row has only level %v; give one value, or a range of levels", source.text, r.Levels)
		}
	}
	if length := utf8.RuneCountInString(r.Tag); length > maxTagLength {
		return r, c[tagColumn].errorf("the tag has %d characters; use up to %d, and put longer text in a column titled notes", length, maxTagLength)
	}
	return r, nil
}
