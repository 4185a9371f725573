package wordlist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// A gridLine is a line of a grid's file that is not blank, a comment or a rule.
type gridLine struct {
	raw   string
	place Place
	// cells has "" for an empty cell. Without separators the line is one cell.
	cells []string
	// paragraph and section count the blank lines and the headings above it.
	paragraph, section int
}

const cellSeparators = ",;|\t"

var (
	cellSeparator = regexp.MustCompile(`[` + cellSeparators + `]`)
	// dashForEmpty matches a row such as "--A-". In its file "----" is a row, and no rule.
	dashForEmpty = regexp.MustCompile(`(?m)^(?:-+\pL[-\pL]*|\pL[-\pL]*-)$`)
	gridRule     = regexp.MustCompile(`^[-+=|: ]*(?:--|[+=])[-+=|: ]*$|^[\x{2500}-\x{257f} ]+$`)
)

func readGridLines(path, text string) (lines []gridLine, err error) {
	number, paragraph, section := 0, 0, 0
	dashes := dashForEmpty.MatchString(text)
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		place := lineOf(path, number)
		if len(raw) > 32*maxGridSide || len(lines) > 32*maxGridSide {
			return nil, gridTooLarge(place)
		}
		switch clean := spreadsheet.CleanText(raw); {
		case clean == "" && !strings.Contains(raw, "\t"):
			paragraph++
		case isGridHeading(clean):
			paragraph, section = paragraph+1, section+1
		case gridRule.MatchString(clean) && (strings.Trim(clean, "-") != "" || !dashes):
		default:
			lines = append(lines, gridLine{raw, place, splitCells(raw), paragraph, section})
		}
	}
	return lines, nil
}

// isGridHeading is false for "# A B", a row that starts with a blocked square.
func isGridHeading(text string) bool {
	return spreadsheet.IsComment(text) && strings.ContainsFunc(text, unicode.IsLetter) && slices.ContainsFunc(tokens(text), func(token string) bool { return !isSquare(token) })
}

func splitCells(raw string) []string {
	raw = strings.NewReplacer(`"`, "", "│", "|", "║", "|").Replace(raw)
	switch trimmed := strings.TrimSpace(raw); {
	case strings.HasPrefix(trimmed, "|") && strings.HasSuffix(trimmed, "|"): // a table's borders
		raw = strings.TrimSuffix(trimmed[1:], "|")
	case !strings.Contains(trimmed, "\t") && utf8.RuneCountInString(trimmed) > 1: // Tabs only indent it.
		raw = trimmed
	}
	cells := cellSeparator.Split(raw, -1)
	for i := range cells {
		cells[i] = spreadsheet.CleanText(cells[i])
	}
	return cells
}

func tokens(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` "`+cellSeparators, r) })
}

func isSquare(token string) bool { return utf8.RuneCountInString(token) == 1 }

// text is the line's cells with spaces between them.
func (l gridLine) text() string { return spreadsheet.CleanText(strings.Join(l.cells, " ")) }

func (l gridLine) hasLetters() bool { return strings.ContainsFunc(l.text(), unicode.IsLetter) }

func (l gridLine) isUpper() bool { return !strings.ContainsFunc(l.text(), unicode.IsLower) }

// isSpaced holds for a line that is mostly single squares or labels, set apart.
func (l gridLine) isSpaced() bool {
	all, single := tokens(l.text()), 0
	for _, token := range all {
		if isSquare(token) || label.MatchString(token) {
			single++
		}
	}
	return 2*single > len(all) && len(all)+len(l.cells) > 2
}

// squares returns the line's squares, with a space for an empty cell.
func (l gridLine) squares() (squares []rune) {
	for _, c := range l.cells {
		if c == "" {
			squares = append(squares, emptyCell)
		}
		squares = append(squares, []rune(strings.ReplaceAll(c, " ", ""))...)
	}
	return squares
}

const emptyCell = ' '
