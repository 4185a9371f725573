package wordlist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// maxGridSide is far above any printed puzzle.
const maxGridSide = 256

func gridEmpty(place Place) error {
	return place.Errorf("the grid is empty; write a line for each row")
}

func gridTooLarge(place Place) error {
	return place.Errorf("the grid has more than %d squares a side; check that it is the right file", maxGridSide)
}

func (r Reader) parseGrid(path, text string) ([]string, error) {
	lines, err := readGridLines(path, text)
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(lines, func(l gridLine) bool { return l.text() != "" })
	if first < 0 {
		return nil, gridEmpty(lineOf(path, 1))
	}
	top, below := lines[first], lines[first+1:]
	size := sizeLine.FindStringSubmatch(top.text())
	// Above rows of digits, "3 4" is one more.
	if size == nil || len(below) == 0 || size[2] == "" && !slices.ContainsFunc(below, gridLine.hasLetters) {
		return r.gridIn(lines)
	}
	grid, err := r.gridIn(below)
	switch {
	case err != nil:
		return nil, err
	case statesSize(size, grid):
		r.warnf(top.place, "%q was skipped as the grid's size", top.text())
	case top.countsColumns() && len(top.compact()) == len([]rune(grid[0])):
		r.warnOfColumnLabels(top)
	default:
		return nil, top.place.Errorf("%q looks like a size, but the grid below it has %s of %d; mend the grid, or remove this line",
			top.text(), phrase.Counted(len(grid), "row"), len([]rune(grid[0])))
	}
	return grid, nil
}

// gridIn returns the grid among some lines, and names those around it.
func (r Reader) gridIn(lines []gridLine) ([]string, error) {
	start, end := findGrid(lines)
	for i, around := range [][]gridLine{lines[:start], lines[end:]} {
		// Empty rows above the grid are named, since they could be counted.
		if around = slices.DeleteFunc(slices.Clone(around), func(l gridLine) bool { return i > 0 && l.text() == "" }); len(around) > 0 {
			r.warnf(around[0].place, "%s %s the grid, from %.40q on, did not count as part of it", phrase.Counted(len(around), "line"), []string{"above", "below"}[i], spreadsheet.CleanText(around[0].raw))
		}
	}
	place := lines[start].place
	lines = lines[start:end]
	if !slices.ContainsFunc(lines, func(l gridLine) bool { return len(l.cells) > 1 && l.text() != "" }) {
		// Only a grid of cells has empty rows.
		lines = slices.DeleteFunc(slices.Clone(lines), func(l gridLine) bool { return l.text() == "" })
	}
	if len(lines) == 0 {
		return nil, gridEmpty(place)
	}
	if i := slices.IndexFunc(lines, func(l gridLine) bool { return l.section != lines[0].section }); i >= 0 {
		return nil, lines[i].place.Errorf("a second grid starts here; give a file with one")
	}
	lines = r.dropLabels(lines)
	grid, err := r.rectangle(lines)
	if err == nil {
		r.warnOfOddRows(lines)
	}
	return grid, err
}

// rectangle returns the rows of a grid, without the empty columns on either side.
func (r Reader) rectangle(lines []gridLine) ([]string, error) {
	rows := make([][]rune, len(lines))
	left, right, widest := maxGridSide, 0, 0
	for i, l := range lines {
		rows[i] = l.squares()
		filled := []rune(strings.TrimRight(string(rows[i]), string(emptyCell)))
		if len(filled) > maxGridSide || i == maxGridSide {
			return nil, gridTooLarge(l.place)
		}
		if len(filled) > 0 {
			left = min(left, slices.IndexFunc(filled, func(square rune) bool { return square != emptyCell }))
		}
		if len(filled) > right {
			right, widest = len(filled), i
		}
	}
	if right == 0 {
		return nil, gridEmpty(lines[0].place)
	}
	grid := make([]string, len(rows))
	for i, row := range rows {
		if lines[i].text() == "" {
			row = slices.Repeat([]rune{emptyCell}, right)
		}
		if len(row) < right {
			return nil, unevenRows(lines, i, widest)
		}
		grid[i] = strings.ReplaceAll(string(row[left:right]), string(emptyCell), ".")
	}
	if left > 0 {
		r.warnf(lines[0].place, `%s before the grid did not count as part of it; write "." in one that should`, phrase.Counted(left, "empty column"))
	}
	return grid, nil
}

// unevenRows names the later of two rows that differ in length.
func unevenRows(lines []gridLine, a, b int) error {
	earlier, later := lines[min(a, b)], lines[max(a, b)]
	return later.place.Errorf(`this row has %d letters and %s has %d; start a line that is no row with "# ", or make every row as long, with "." for an empty square`,
		len(later.squares()), earlier.place, len(earlier.squares()))
}

// warnOfOddRows names the first row that fits the grid and may not belong to it, or
// whose squares may be meant to stand elsewhere.
func (r Reader) warnOfOddRows(lines []gridLine) {
	upper, paragraphs := 0, map[int]bool{}
	for _, l := range lines {
		if paragraphs[l.paragraph] = true; l.isUpper() {
			upper++
		}
	}
	for i, l := range lines {
		var doubt string
		switch {
		case l.text() == "":
			doubt = "it is empty"
		case i == 0 && l.isAlphabet() && len(l.compact()) > 3:
			doubt = "it looks like the labels of the columns"
		case len(l.cells) > 1 && slices.ContainsFunc(tokens(l.text()), func(token string) bool { return !isSquare(token) }):
			doubt = "it has several letters in one cell, and each takes a square"
		case !l.isUpper() && 2*upper > len(lines):
			doubt = "the others are in capitals"
		case i > 0 && l.paragraph != lines[i-1].paragraph && len(paragraphs) < len(lines):
			doubt = "a blank line comes before it"
		case len(l.cells) == 1 && len(lines[0].cells) == 1 && !slices.Equal(offsets(l.raw), offsets(lines[0].raw)):
			doubt = `its letters are not under those of the first, and only "." or an empty cell is an empty square`
		default:
			continue
		}
		r.warnf(l.place, "this line was read as row %d of the grid, though %s", i+1, doubt)
		return
	}
}

// offsets returns where the squares of a line stand.
func offsets(raw string) (at []int) {
	column := 0
	for _, r := range raw {
		if unicode.In(r, unicode.M, unicode.Cf) {
			continue
		}
		if column++; !unicode.IsSpace(r) {
			at = append(at, column)
		}
	}
	return at
}
