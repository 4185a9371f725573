// Package spreadsheet reads the cells of CSV files and Excel workbooks as people
// save them. What the cells mean is the caller's concern.
package spreadsheet

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxCells is the most cells that are read from one file.
const MaxCells = 500_000

// A Cell is a cell's text as a spreadsheet shows it.
type Cell struct {
	Text string
	// Place is such as "plan.csv:7" or "plan.xlsx:Sheet1!B7".
	Place string
	// sheet and name locate a workbook's cell.
	sheet, name string
}

func tooManyCells(place string) error {
	return fmt.Errorf("%s: the file has more than %d cells; split it", place, MaxCells)
}

// CleanText drops what cannot be seen: soft hyphens, zero-width marks, and spaces
// beyond one between words.
func CleanText(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case r == '\u2010' || r == '\u2011': // Few fonts have these hyphens.
			return '-'
		}
		return r
	}, strings.ToValidUTF8(text, "\ufffd"))
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// IsComment holds for a line that starts with "#" and a space, and not for "#1".
func IsComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") && strings.TrimLeft(line, "#") == "" || strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}
