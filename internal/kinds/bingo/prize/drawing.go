package prize

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

const (
	maxFileBytes = 64 << 10
	maxDrawings  = 100
)

// Find returns the prize that a user means: one with a name, or else the one
// that is drawn in the file at that path.
func Find(files fs.FS, v bingo.Variant, nameOrPath string) (Prize, error) {
	if p, known, err := named(v, nameOrPath); known {
		return p, err
	}
	text, err := userfile.ReadText(files, nameOrPath, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Prize{}, fmt.Errorf("%.200q is neither a prize nor a file; use %s, or a file that draws one", nameOrPath, strings.Join(Names(v), ", "))
	} else if err != nil {
		return Prize{}, err
	}
	return parseDrawings(gridOf(v), nameOrPath, text.Content)
}

// Drawn returns the prize that the text of a pattern's file draws.
func Drawn(v bingo.Variant, name, text string) (Prize, error) {
	if len(text) > maxFileBytes {
		return Prize{}, fmt.Errorf("the drawing is longer than %d KiB; remove some of it", maxFileBytes>>10)
	}
	p, err := parseDrawings(gridOf(v), "drawing", strings.ReplaceAll(text, "\r\n", "\n"))
	p.Name = name
	return p, err
}

// Size returns the rows and columns of a game's drawings.
func Size(v bingo.Variant) (rows, columns int) {
	g := gridOf(v)
	return g.rows, g.columns
}

// Drawings returns each way to win the prize as a pattern's file has it: a line for each
// row, with "X" for what is needed and "." for the rest.
func (p Prize) Drawings(v bingo.Variant) []string {
	g, drawings := gridOf(v), make([]string, len(p.shapes))
	for i, s := range p.shapes {
		var text []byte
		for cell := range g.rows * g.columns {
			if text = append(text, ".X"[s>>cell&1]); (cell+1)%g.columns == 0 {
				text = append(text, '\n')
			}
		}
		drawings[i] = string(text)
	}
	return drawings
}

// parseDrawings reads one drawing of a card or several, any of which wins. Lines of
// words may stand above a drawing, and blank lines anywhere that leaves no doubt.
func parseDrawings(g grid, file, text string) (Prize, error) {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	p := Prize{Name: strings.TrimSuffix(name, path.Ext(name))}
	fault := func(line int, format string, args ...any) (Prize, error) {
		return Prize{}, fmt.Errorf("%s:%d: %s; %s", file, line, fmt.Sprintf(format, args...), g.howToDraw())
	}
	var drawing shape
	run := runOfRows{line: 1}
	row, start := 0, 0
	for i, line := range strings.Split(text+"\n", "\n") {
		cells := splitCells(line, g.columns)
		wanted, unknown := readCells(cells)
		switch {
		case len(cells) == 0, unknown != "" && row == 0 && !looksLikeRow(cells, g.columns):
			if run.straddles(g.rows) {
				return fault(run.line, "the drawing has %s", phrase.Counted(run.rows, "row"))
			}
			run = runOfRows{line: i + 2, from: row}
			continue
		case unknown != "":
			return fault(i+1, "%.20q is not a square", unknown)
		case len(cells) != g.columns:
			return fault(i+1, "the row has %s", phrase.Counted(len(cells), "square"))
		case row == 0:
			drawing, start = 0, i+1
		}
		run.rows++
		drawing |= wanted << (row * g.columns)
		if row = (row + 1) % g.rows; row > 0 {
			continue
		}
		if drawing&^g.freeCentre() == 0 {
			return fault(start, "the drawing needs no ball")
		}
		if p.shapes = append(p.shapes, drawing); len(p.shapes) > maxDrawings {
			return Prize{}, fmt.Errorf("%s:%d: a pattern has up to %d drawings; remove some", file, start, maxDrawings)
		}
	}
	switch {
	case row > 0:
		return fault(start, "the drawing has %s", phrase.Counted(row, "row"))
	case len(p.shapes) == 0:
		return fault(1, "the file has no drawing")
	}
	return p, nil
}

// A runOfRows has no other line among its rows. It begins on a line of the file, and
// from a row of a drawing.
type runOfRows struct{ line, from, rows int }

// straddles reports whether the run reaches into a second drawing without being whole
// drawings. Its author then parted them elsewhere than they would be read.
func (r runOfRows) straddles(height int) bool {
	return r.from+r.rows > height && (r.from > 0 || r.rows%height > 0)
}

// splitCells cuts a line as a spreadsheet saved it, where a cell may be empty, or
// else into its characters.
func splitCells(line string, columns int) []string {
	if !strings.ContainsAny(line, ",;\t") {
		return strings.Split(strings.Join(strings.Fields(line), ""), "")
	}
	cells := strings.Split(strings.NewReplacer(";", ",", "\t", ",", " ", "", `"`, "").Replace(line), ",")
	for len(cells) > columns && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// looksLikeRow tells a row with a wrong sign from words above a drawing, so that
// no drawing is passed over.
func looksLikeRow(cells []string, columns int) bool {
	const leastDots = 2
	return len(cells) == columns && strings.Count(strings.Join(cells, ""), ".") >= leastDots &&
		!slices.ContainsFunc(cells, func(cell string) bool { return utf8.RuneCountInString(cell) > 1 })
}

// readCells returns a row's wanted cells, or the first cell that has no known sign.
func readCells(cells []string) (wanted shape, unknown string) {
	for i, cell := range cells {
		switch strings.ToLower(cell) {
		case "x", "×", "#", "*", "1":
			wanted |= 1 << i
		case "", ".", "-", "_", "0", "o", "f", "free":
		default:
			return 0, cell
		}
	}
	return wanted, ""
}

func (g grid) freeCentre() shape {
	if g.HasFreeCentre() {
		return 1 << (g.rows * g.columns / 2)
	}
	return 0
}

func (g grid) howToDraw() string {
	cure := fmt.Sprintf(`draw %d rows of %d, with "X" for what is needed and "." for the rest`, g.rows, g.columns)
	if g.Variant == bingo.Balls90 {
		cure += ", leaving out the card's blanks"
	}
	return cure
}
