package wordlist

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

var (
	// separatorLine is how Excel lets a file name its own separator.
	separatorLine    = regexp.MustCompile(`^"?sep=([^"\n])"?\n`)
	quotedText       = regexp.MustCompile(`"[^"]*"`)
	separatorAtQuote = regexp.MustCompile(`"([` + separators + `])|([` + separators + `]) *"`)
	tabbedLine       = regexp.MustCompile(`(?m)^.*[^\s].*\t.*[^\s]`)
)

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
		if strings.TrimSpace(line) != "" && !isComment(line) {
			var row []cell
			for title := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators+`"`, r) }) {
				row = append(row, cell{Text: cleanText(title)})
			}
			// "word, clue, puzzle, grid" alone is a list, and so is "school, subject, teacher, answer".
			row = filledCells(row)
			return r.Header != HeaderNo && hasKnownTitles(row) && 2*count(row, isUnknownTitle) < len(row) &&
				!strings.HasSuffix(strings.TrimSpace(text), strings.TrimSpace(line))
		}
	}
	return false
}

// separators are in the order that settles a tie. A comma is more often part of
// a phrase than a tab or a semicolon is.
const separators = "\t;,|"

// separatorOf returns the separator that is next to a quoted cell, or else the
// one that is on the most lines. Quoted text and comments do not count.
func separatorOf(text string) rune {
	lines := make(map[rune]int)
	for line := range strings.Lines(quotedText.ReplaceAllString(text, `"`)) {
		if isComment(line) {
			continue
		}
		if match := separatorAtQuote.FindStringSubmatch(line); match != nil {
			return rune((match[1] + match[2])[0])
		}
		for _, separator := range separators {
			if strings.ContainsRune(line, separator) {
				lines[separator]++
			}
		}
	}
	if len(lines) == 0 {
		return ','
	}
	return slices.MaxFunc([]rune(separators), func(a, b rune) int { return lines[a] - lines[b] })
}

// readCSV returns a file's rows, less its comments.
func readCSV(path, text string) ([][]cell, error) {
	var separator rune
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		// A blank line takes its place, so that the others keep their numbers.
		separator, text = []rune(match[1])[0], "\n"+text[len(match[0]):]
	} else {
		separator = separatorOf(text)
	}

	var rows [][]cell
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // It would swallow empty cells.
	for cells := 0; ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if failure, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, lineOf(path, failure.StartLine).Errorf(`a double quote is not closed, or stands inside a cell; put the whole cell in quotes and write its own as ""`)
		}
		if err != nil {
			return nil, lineOf(path, 1).Errorf("%w", err)
		}
		line, _ := reader.FieldPos(0)
		if isComment(record[0]) && strings.TrimSpace(record[0]) != "#" { // A lone one heads a column of numbers.
			continue
		}
		place := lineOf(path, line)
		if cells += len(record); cells > maxCells {
			return nil, tooManyEntries(place)
		}
		row := make([]cell, len(record))
		for i, text := range record {
			row[i] = newCell(text, place)
		}
		rows = append(rows, row)
	}
}
