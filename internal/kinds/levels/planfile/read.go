package planfile

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// The largest plan has a row for each level of the largest sweep, and as many again.
const (
	maxBytes = 16 << 20
	maxRows  = 100_000
)

// A cell is clean text.
type cell struct {
	text, place string
	// isDate says that a workbook holds the cell as a date.
	isDate bool
}

// A reader reads one file.
type reader struct {
	path     string
	warnings problem.Warnings
}

func (r *reader) warnf(place, format string, args ...any) {
	r.warnings.Add("plan", place, format, args...)
}

// Read reads a CSV file or an Excel workbook. Errors start with the place.
func Read(files fs.FS, path string) (Plan, problem.Warnings, error) {
	data, err := userfile.Read(files, path, maxBytes)
	if err != nil {
		return Plan{}, nil, err
	}
	r := reader{path: path}
	plan, err := r.parse(data)
	return plan, r.warnings, err
}

func (r *reader) parse(data []byte) (Plan, error) {
	read := r.readCSV
	if spreadsheet.IsWorkbook(data) {
		read = r.readWorkbook
	}
	cells, err := read(data)
	if err != nil {
		return Plan{}, err
	}
	rows, err := r.rowsOf(cells)
	if err != nil {
		return Plan{}, err
	}
	plan := newPlan(rows)
	r.warnOfOverriddenRows(plan)
	return plan, nil
}

// warnOfOverriddenRows tells of rows that no level follows, as when a boss is listed
// before the range that it is in.
func (r *reader) warnOfOverriddenRows(p Plan) {
	const mostNamed = 5
	followed := make(map[int]bool)
	for _, owner := range p.owners {
		followed[owner] = true
	}
	count := 0
	for i, row := range p.rows {
		if followed[i] {
			continue
		}
		if count++; count <= mostNamed {
			later, _ := p.rowOf(row.Levels.First)
			r.warnf(row.place, "the row for %v has no effect, since later rows take its place, such as %s; move it below them, or remove it", row.Levels, later.place)
		}
	}
	if count > mostNamed {
		r.warnf(r.path, "in all, %d rows have no effect, since later rows take their place", count)
	}
}

func (r *reader) readCSV(data []byte) ([][]cell, error) {
	text, err := userfile.DecodeFile(r.path, data)
	if err != nil {
		return nil, fmt.Errorf("%w, or as an .xlsx workbook with no password", err)
	}
	if at := strings.IndexFunc(text.Content, func(c rune) bool { return c > unicode.MaxASCII && unicode.IsLetter(c) }); text.Assumed && at >= 0 {
		r.warnf(fmt.Sprintf("%s:%d", r.path, text.LineAt(at)), "the file is not in UTF-8 and was read as %s, which gives %.1q here; if that is wrong, save it as UTF-8", text.Encoding, text.Content[at:])
	}
	rows, err := spreadsheet.ReadCSV(r.path, text.Content)
	return cleanCells(rows, func(c spreadsheet.Cell) (string, bool) { return c.Text, false }), err
}

// readWorkbook reads the one visible sheet that has a plan's titles. Without any it
// returns the first that has cells, so that the error can show what it holds.
func (r *reader) readWorkbook(data []byte) (chosen [][]cell, _ error) {
	var plans []string
	err := spreadsheet.ReadWorkbook(r.path, data, func(workbook *spreadsheet.Workbook) error {
		for _, sheet := range workbook.Sheets() {
			rows, err := workbook.Rows(sheet)
			if err != nil {
				return err
			}
			cells := cleanCells(rows, workbook.Exact)
			switch isPlan := slices.ContainsFunc(cells, isTitleRow); {
			case isPlan && workbook.IsHidden(sheet):
				r.warnf(r.path, "the hidden sheet %q was skipped", sheet)
			case isPlan:
				plans, chosen = append(plans, sheet), cells
			case len(chosen) == 0 && !workbook.IsHidden(sheet):
				chosen = cells
			}
		}
		return nil
	})
	if len(plans) > 1 {
		err = cmp.Or(err, fmt.Errorf("%s: the sheets %q and %q both hold a plan; hide all but one", r.path, plans[0], plans[1]))
	}
	return chosen, err
}

// cleanCells leaves out the rows that show nothing.
func cleanCells(rows [][]spreadsheet.Cell, exact func(spreadsheet.Cell) (string, bool)) (clean [][]cell) {
	for _, row := range rows {
		cells := make([]cell, len(row))
		for i, c := range row {
			text, isDate := exact(c)
			cells[i] = cell{spreadsheet.CleanText(text), c.Place, isDate}
		}
		if slices.ContainsFunc(cells, cell.filled) {
			clean = append(clean, cells)
		}
	}
	return clean
}

func (c cell) filled() bool { return c.text != "" }

func (c cell) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", c.place, problem.Errorf(format, args...))
}
