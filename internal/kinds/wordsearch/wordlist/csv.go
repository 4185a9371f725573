package wordlist

import (
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

var tabbedLine = regexp.MustCompile(`(?m)^.*[^\s].*\t.*[^\s]`)

// isTable holds for a text file whose columns the user named, or that has tabs in
// several lines, as a spreadsheet saves it, or that starts with the titles of a table.
func (r Reader) isTable(text string) bool {
	if r.markdown && pipeRow.MatchString(text) {
		return false // It has tables among other lines.
	}
	if len(r.Columns.Words) > 0 || r.Columns.Clues != "" || len(tabbedLine.FindAllStringIndex(text, 2)) == 2 {
		return true
	}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" && !spreadsheet.IsComment(line) {
			var row []cell
			for title := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(spreadsheet.Separators+`"`, r) }) {
				row = append(row, cell{Text: spreadsheet.CleanText(title)})
			}
			// "word, clue, puzzle, grid" alone is a list, and so is "school, subject, teacher, answer".
			row = filledCells(row)
			return r.Header != HeaderNo && hasKnownTitles(row) && 2*count(row, isUnknownTitle) < len(row) &&
				!strings.HasSuffix(strings.TrimSpace(text), strings.TrimSpace(line))
		}
	}
	return false
}

// cellsOf returns the clean cells of a table's rows.
func cellsOf(rows [][]spreadsheet.Cell) [][]cell {
	clean := make([][]cell, len(rows))
	for y, row := range rows {
		for _, c := range row {
			clean[y] = append(clean[y], newCell(c.Text, Place(c.Place)))
		}
	}
	return clean
}
