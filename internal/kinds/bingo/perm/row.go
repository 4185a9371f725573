package perm

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// A row is the cells of one line.
type row struct {
	line  int
	cells []string
}

// cell is empty past the row's end, since some programs leave blank squares off.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// width counts the cells up to the last that is not empty.
func (r row) width() int {
	width := len(r.cells)
	for width > 0 && r.cell(width-1) == "" {
		width--
	}
	return width
}

func (r row) filled() (count int) {
	for column := range r.cells {
		if r.cell(column) != "" {
			count++
		}
	}
	return count
}

// leastCells is as many as the smallest card has.
const leastCells = 9

// looksLikeCard tells a card, right or wrong, from a title or a header.
func (r row) looksLikeCard() bool {
	var numbers []int
	countsUp := true
	for column := range r.cells {
		if n, ok := number(r.cell(column)); ok {
			countsUp = countsUp && (len(numbers) == 0 && n <= 1 || len(numbers) > 0 && n == numbers[len(numbers)-1]+1)
			numbers = append(numbers, n)
		}
	}
	if countsUp && len(numbers) >= leastCells {
		// It numbers the columns.
		return false
	}
	return len(numbers) > 3 || len(numbers) > 1 && len(numbers) == r.filled()
}

// maxDigits is what a card's number has at most.
const maxDigits = 12

// savedNumber matches a whole number as spreadsheets and data tools save it: as
// text, as in '007 or ="007", with its thousands apart, or as 7.0.
var savedNumber = regexp.MustCompile(`^(?:'|=")?\+?(\d+|[1-9]\d{0,2}(?:[,.' ]\d{3})+)(?:[.,]00?)?"?$`)

// number returns the whole number that a cell holds.
func number(cell string) (int, bool) {
	if !strings.ContainsFunc(cell, unicode.IsDigit) {
		return 0, false
	}
	n, err := strconv.ParseUint(cell, 10, 64)
	if err != nil {
		match := savedNumber.FindStringSubmatch(spreadsheet.CleanText(norm.NFKC.String(cell)))
		if match == nil {
			return 0, false
		}
		n, err = strconv.ParseUint(keep(match[1], unicode.IsDigit), 10, 64)
	}
	if err != nil || n > 999_999_999_999 {
		return 0, false
	}
	return int(n), true
}

func keep(text string, wanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if wanted(r) {
			return r
		}
		return -1
	}, text)
}

// normalTitles keeps only letters and digits, in lower case. A title with none of
// those, such as "#", stays as it is.
func normalTitles(cells []string) []string {
	titles := make([]string, row{cells: cells}.width())
	for i := range titles {
		title := strings.ToLower(spreadsheet.CleanText(cells[i]))
		if titles[i] = keep(title, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }); titles[i] == "" {
			titles[i] = title
		}
	}
	return titles
}
