package spreadsheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// Separators are those that a CSV file may use, in the order that settles a tie. A
// comma is more often part of a phrase or a number than a tab or a semicolon is.
const Separators = "\t;,|"

var (
	// separatorLine is how Excel lets a file name its own separator.
	separatorLine    = regexp.MustCompile(`^"?sep=([^"\n])"?\n`)
	quotedText       = regexp.MustCompile(`"[^"]*"`)
	separatorAtQuote = regexp.MustCompile(`"([` + Separators + `])|([` + Separators + `]) *"`)
)

// separatorOf returns the separator that is next to a quoted cell, or else the
// one that is on the most lines. Quoted text and comments do not count.
func separatorOf(text string) rune {
	lines := make(map[rune]int)
	for line := range strings.Lines(quotedText.ReplaceAllString(text, `"`)) {
		if IsComment(line) {
			continue
		}
		if match := separatorAtQuote.FindStringSubmatch(line); match != nil {
			return rune((match[1] + match[2])[0])
		}
		for _, separator := range Separators {
			if strings.ContainsRune(line, separator) {
				lines[separator]++
			}
		}
	}
	if len(lines) == 0 {
		return ','
	}
	return slices.MaxFunc([]rune(Separators), func(a, b rune) int { return lines[a] - lines[b] })
}

// ReadCSV returns the rows of a decoded file, less its comments. They may differ
// in length. Errors start with the path and the line.
func ReadCSV(path, text string) (rows [][]Cell, _ error) {
	cells := 0
	err := ScanCSV(path, text, len(text), func(line int, record []string) error {
		place := fmt.Sprintf("%s:%d", path, line)
		if cells += len(record); cells > MaxCells {
			return tooManyCells(place)
		}
		row := make([]Cell, len(record))
		for i, text := range record {
			row[i] = Cell{Text: text, Place: place}
		}
		rows = append(rows, row)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

// ScanCSV is [ReadCSV] for a file of any size. It passes each row to use, which must
// not keep the slice. The first sampleBytes decide the separator.
func ScanCSV(path, text string, sampleBytes int, use func(line int, record []string) error) error {
	var separator rune
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		// A blank line takes its place, so that the others keep their numbers.
		separator, text = []rune(match[1])[0], "\n"+text[len(match[0]):]
	} else {
		separator = separatorOf(text[:min(len(text), sampleBytes)])
	}

	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t' // It would swallow empty cells.
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if failure, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf(`%s:%d: a double quote is not closed, or stands inside a cell; put the whole cell in quotes and write its own as ""`, path, failure.StartLine)
		}
		if err != nil {
			return fmt.Errorf("%s:1: %w", path, err)
		}
		if IsComment(record[0]) && strings.TrimSpace(record[0]) != "#" { // A lone one heads a column of numbers.
			continue
		}
		line, _ := reader.FieldPos(0)
		if err := use(line, record); err != nil {
			return err
		}
	}
}
