package wordlist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	sizeLine = regexp.MustCompile(`^(\d{1,3})(?:(?: ?([xX×]) ?| )(\d{1,3}))?$`)
	label    = regexp.MustCompile(`^\d+[.:)]?$`)
	// These match a cell that starts or ends with the label of its row.
	numberFirst = regexp.MustCompile(`^(?P<label>\d+)[.:)]? ?(?P<rest>.*)$`)
	numberLast  = regexp.MustCompile(`^(?P<rest>.*?) ?(?P<label>\d+)$`)
	letterFirst = regexp.MustCompile(`^(?P<label>[A-Za-z])[.:)]?(?: (?P<rest>.*))?$`)
)

// findGrid returns the range of lines that is the grid. If its squares are set apart,
// it is all such lines. Otherwise it is the paragraph that is most like a rectangle,
// with its neighbours of the same width and case.
func findGrid(lines []gridLine) (start, end int) {
	var spaced []int
	var paragraphs [][2]int
	for i, l := range lines {
		if l.isSpaced() {
			spaced = append(spaced, i)
		}
		if i == 0 || l.paragraph != lines[i-1].paragraph {
			paragraphs = append(paragraphs, [2]int{i, i})
		}
		paragraphs[len(paragraphs)-1][1]++
	}
	if len(spaced) > 1 {
		return spaced[0], spaced[len(spaced)-1] + 1
	}

	best, bestArea := 0, 0
	for i, p := range paragraphs {
		areas := map[int]int{} // by width
		for _, l := range lines[p[0]:p[1]] {
			width := len(l.squares())
			if areas[width] += width; areas[width] > max(width, bestArea) {
				best, bestArea = i, areas[width]
			}
		}
	}
	if bestArea == 0 {
		return 0, len(lines)
	}
	model := lines[paragraphs[best][1]-1]
	isAlike := func(p [2]int) bool {
		return !slices.ContainsFunc(lines[p[0]:p[1]], func(l gridLine) bool {
			return len(l.squares()) != len(model.squares()) || l.isUpper() != model.isUpper()
		})
	}
	first, last := best, best
	for first > 0 && isAlike(paragraphs[first-1]) {
		first--
	}
	for last+1 < len(paragraphs) && isAlike(paragraphs[last+1]) {
		last++
	}
	return paragraphs[first][0], paragraphs[last][1]
}

// statesSize reports whether a line such as "3x4" or "3 4" gives the size of a grid,
// either way round.
func statesSize(size []string, grid []string) bool {
	rows, columns := strconv.Itoa(len(grid)), strconv.Itoa(len([]rune(grid[0])))
	a, b := size[1], size[3]
	return a == rows && (b == columns || b == "") || a == columns && b == rows
}

// dropLabels removes the numbers or letters that count the rows and columns of a grid
// of letters. Letters are labels only if the other side has numbers.
func (r Reader) dropLabels(lines []gridLine) []gridLine {
	if len(lines) < 2 || !slices.ContainsFunc(lines, gridLine.hasLetters) {
		return lines
	}
	dropLine := func(i int) {
		r.warnOfColumnLabels(lines[i])
		lines = slices.Delete(slices.Clone(lines), i, i+1)
	}
	dropColumn := func(pattern *regexp.Regexp) {
		if bare, ok := withoutRowLabels(lines, pattern); ok {
			r.warnf(lines[0].place, "the labels of the rows were skipped")
			lines = bare
		}
	}
	if lines[len(lines)-1].countsColumns() {
		dropLine(len(lines) - 1)
	}
	if lines[0].countsColumns() {
		dropLine(0)
		dropColumn(letterFirst)
	} else if _, numbered := withoutRowLabels(lines[1:], numberFirst); numbered && lines[0].isAlphabet() {
		dropLine(0)
	}
	dropColumn(numberFirst)
	dropColumn(numberLast)
	return lines
}

func (r Reader) warnOfColumnLabels(l gridLine) {
	r.warnf(l.place, "%.40q was skipped as the labels of the columns", l.text())
}

func (l gridLine) compact() string { return strings.ReplaceAll(l.text(), " ", "") }

func (l gridLine) countsColumns() bool {
	text := l.compact()
	return !l.hasLetters() && (strings.HasPrefix(text, "12") || strings.HasPrefix(text, "01"))
}

func (l gridLine) isAlphabet() bool {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return len(l.compact()) > 1 && strings.HasPrefix(alphabet, strings.ToUpper(l.compact()))
}

// withoutRowLabels returns the lines as they are, and false, unless the labels that
// a pattern finds count up from the start.
func withoutRowLabels(lines []gridLine, pattern *regexp.Regexp) ([]gridLine, bool) {
	if len(lines) < 2 {
		return lines, false
	}
	bare := slices.Clone(lines)
	var last number
	for i, l := range lines {
		x := 0
		if pattern == numberLast {
			x = len(l.cells) - 1
		}
		match := pattern.FindStringSubmatch(l.cells[x])
		if match == nil || len(l.squares()) < 2 {
			return lines, false
		}
		n, rest := number{value: match[pattern.SubexpIndex("label")]}, match[pattern.SubexpIndex("rest")]
		if i == 0 && !n.isFirst() && n.value != "0" || i > 0 && n.stepFrom(last) != 1 {
			return lines, false
		}
		cells := slices.Clone(l.cells)
		if cells[x] = rest; rest == "" && len(cells) > 1 {
			cells = slices.Delete(cells, x, x+1)
		}
		bare[i].cells, bare[i].raw, last = cells, "", n
	}
	return bare, true
}
