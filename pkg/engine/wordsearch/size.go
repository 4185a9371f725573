package wordsearch

import (
	"fmt"
	"regexp"
	"strconv"
)

// MaxSide is the most columns or rows in a grid that a [Generator] fills, and
// so the most letters in a word.
const MaxSide = 64

// A Size is a grid's width and height in squares.
type Size struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
}

var sizePattern = regexp.MustCompile(`^\s*(\d{1,6})\s*(?:[xX×]\s*(\d{1,6})\s*)?$`)

// ParseSize reads "15" for a square, or "12x9" for 12 columns and 9 rows.
func ParseSize(text string) (Size, error) {
	match := sizePattern.FindStringSubmatch(text)
	if match == nil {
		return Size{}, fmt.Errorf("%.20q is not a size; use 15 for a square, or 12x9 for 12 columns and 9 rows", text)
	}
	columns, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
	size := Size{columns, columns}
	if match[2] != "" {
		size.Rows, _ = strconv.Atoi(match[2])
	}
	return size, size.validate()
}

// String returns the size in the form that [ParseSize] reads.
func (s Size) String() string {
	if s.Columns == s.Rows {
		return strconv.Itoa(s.Columns)
	}
	return fmt.Sprintf("%dx%d", s.Columns, s.Rows)
}

func (s Size) validate() error {
	if min(s.Columns, s.Rows) < 1 || max(s.Columns, s.Rows) > MaxSide {
		return fmt.Errorf("a grid cannot be %d × %d; use 1 to %d squares a side", s.Columns, s.Rows, MaxSide)
	}
	return nil
}

func (s Size) area() int { return s.Columns * s.Rows }

// starts returns how many columns and rows a word can start in.
func (s Size) starts(length int, direction Direction) (columns, rows int) {
	columns, rows = s.Columns, s.Rows
	if compass[direction].right != 0 {
		columns -= length - 1
	}
	if compass[direction].down != 0 {
		rows -= length - 1
	}
	if columns < 1 || rows < 1 {
		return 0, 0
	}
	return columns, rows
}
