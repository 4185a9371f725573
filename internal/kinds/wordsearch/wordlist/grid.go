package wordlist

import (
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/userfile"
)

// maxGridSide is far above any printed puzzle.
const maxGridSide = 256

// Grid reads a text file with a line for each row, with or without spaces,
// commas, semicolons or bars between its letters. The rows it returns have a
// rune to a square, and are all as long.
func (r Reader) Grid(path string) ([]string, error) {
	data, err := userfile.Read(r.Files, path, maxBytes)
	if err != nil {
		return nil, err
	}
	return r.parseGrid(path, data)
}

func (r Reader) parseGrid(path string, data []byte) ([]string, error) {
	text, err := r.decode(path, data)
	if err != nil {
		return nil, err
	}
	var rows []string
	number, firstLine, width, ended := 0, 0, 0, false
	for line := range strings.SplitSeq(text, "\n") {
		number++
		row := []rune(strings.Map(dropSeparator, tidy(line)))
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
