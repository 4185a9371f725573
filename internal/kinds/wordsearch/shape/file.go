package shape

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

const (
	maxFileBytes = 32 << 20
	// maxTextSide is the most columns or rows in a text file.
	maxTextSide  = 256
	maxTextBytes = 4 * maxTextSide * maxTextSide
)

// Read returns the shape that a picture shows, or that a text file draws. One from a
// picture is finer than any grid.
func Read(files fs.FS, path string, warnings *problem.Warnings) (wordsearch.Shape, error) {
	file, err := userfile.Read(files, path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	if format := userfile.Extension(file); format == ".png" || format == ".jpg" {
		drawing, isOutline, err := fromPicture(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if isOutline {
			warnings.Add("", path, "the picture is a line drawing, so all that its lines enclose is taken as the shape")
		}
		return drawing, nil
	}
	var text userfile.Text
	if len(file) > maxTextBytes {
		err = userfile.TooLarge(path, maxTextBytes)
	} else {
		text, err = userfile.DecodeFile(path, file)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; a shape is a PNG or JPEG picture, or text", err)
	}
	return fromText(path, text.Content, warnings)
}

// blanks are the marks of a square outside the shape.
const blanks = " ._-0·\u00a0"

// A textRow is a line of a file, with a mark for each square.
type textRow struct {
	line  int
	marks []rune
}

func fromText(path, text string, warnings *problem.Warnings) (wordsearch.Shape, error) {
	rows, skipped := splitRows(text)
	mark, width := commonestMark(rows), 0
	if mark == 0 {
		return nil, problem.Errorf(`%s draws no shape; type "#" for each square inside it, and "." for each outside`, path)
	}
	for _, row := range rows {
		if i := slices.IndexFunc(row.marks, func(r rune) bool { return r != mark && !strings.ContainsRune(blanks, r) }); i >= 0 {
			return nil, problem.Errorf(`%s:%d: the shape is drawn with %q, and this line has %q; use one mark inside the shape, "." or a space outside it, and no title`,
				path, row.line, string(mark), string(row.marks[i]))
		}
		width = max(width, len(row.marks))
	}
	if max(width, len(rows)) > maxTextSide {
		return nil, problem.Errorf("%s is %d × %d and the limit is %d a side; draw it smaller", path, width, len(rows), maxTextSide)
	}
	if skipped > 0 {
		warnings.Add("", fmt.Sprintf("%s:%d", path, skipped), `an empty line within the shape is skipped; type "." there for a row with no letters`)
	}
	return cropped(drawn(width, len(rows), func(x, y int) bool { return x < len(rows[y].marks) && rows[y].marks[x] == mark })), nil
}

// splitRows takes squares to be set apart by commas, semicolons or tabs if the text has
// any, or else by spaces if every second character is one. skipped is the first empty line
// between two rows, or 0.
func splitRows(text string) (rows []textRow, skipped int) {
	const separators = ",;\t"
	hasCells, isSpaced := strings.ContainsAny(text, separators), true
	for i, line := range strings.Split(strings.ReplaceAll(text, "X", "x"), "\n") {
		if line = strings.TrimRightFunc(line, unicode.IsSpace); strings.Trim(line, separators) == "" || i == 0 && strings.HasPrefix(line, "sep=") {
			continue
		}
		if len(rows) > 0 && skipped == 0 && rows[len(rows)-1].line < i {
			skipped = rows[len(rows)-1].line + 1
		}
		row := textRow{i + 1, []rune(line)}
		if hasCells {
			row.marks = marksOfCells(line, separators)
		}
		for x := 1; x < len(row.marks); x += 2 {
			isSpaced = isSpaced && row.marks[x] == ' '
		}
		rows = append(rows, row)
	}
	for i := 0; isSpaced && !hasCells && i < len(rows); i++ {
		marks := rows[i].marks
		for x := 0; 2*x < len(marks); x++ {
			marks[x] = marks[2*x]
		}
		rows[i].marks = marks[:(len(marks)+1)/2]
	}
	return rows, skipped
}

func marksOfCells(line, separators string) (marks []rune) {
	for {
		end := strings.IndexAny(line+separators, separators)
		cell := strings.Trim(line[:end], `" `)
		if marks = append(marks, []rune(cell)...); cell == "" {
			marks = append(marks, ' ')
		}
		if end == len(line) {
			return marks
		}
		line = line[end+1:]
	}
}

// commonestMark returns 0 if there are only blanks.
func commonestMark(rows []textRow) (commonest rune) {
	counts := map[rune]int{}
	for _, row := range rows {
		for _, mark := range row.marks {
			if !strings.ContainsRune(blanks, mark) {
				if counts[mark]++; counts[mark] > counts[commonest] {
					commonest = mark
				}
			}
		}
	}
	return commonest
}
