package wordlist

import (
	"strings"
	"unicode"
)

// maxGridSide is far above any printed puzzle.
const maxGridSide = 256

func parseGrid(path, text string) ([]string, error) {
	var rows []string
	number, firstLine, width, ended := 0, 0, 0, false
	for line := range strings.SplitSeq(text, "\n") {
		number++
		row := []rune(strings.Map(dropSeparator, cleanText(line)))
		// "# A B" is a row that starts with a blocked square.
		heading := isComment(line) && strings.ContainsFunc(line, unicode.IsLetter) && len(row) > len(strings.Fields(line))
		switch place := lineOf(path, number); {
		case heading:
			ended = len(rows) > 0
			continue
		case strings.Trim(string(row), "-+=") == "": // blank, or a table's rule
			continue
		case ended:
			return nil, place.Errorf("a second grid starts here; give a file with one")
		case len(row) > maxGridSide || len(rows) == maxGridSide:
			return nil, place.Errorf("the grid has more than %d squares a side; check that it is the right file", maxGridSide)
		case len(rows) == 0:
			firstLine, width = number, len(row)
		case len(row) != width:
			return nil, place.Errorf(`this row has %d letters and line %d has %d; make every row as long, with "." for an empty square, and start any title with "# "`,
				len(row), firstLine, width)
		}
		rows = append(rows, string(row))
	}
	if len(rows) == 0 {
		return nil, lineOf(path, 1).Errorf("the grid is empty; write a line for each row")
	}
	return rows, nil
}

func dropSeparator(r rune) rune {
	if strings.ContainsRune(` ,;|"`, r) {
		return -1
	}
	return r
}
