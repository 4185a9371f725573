package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxUnzipped bounds a workbook in memory. No part of it goes to a temporary file.
const maxUnzipped = 128 << 20

// IsWorkbook tells an .xlsx file by its content.
func IsWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// A Workbook is an open .xlsx file.
type Workbook struct {
	file *excelize.File
	path string
	// cells counts those read so far, from all sheets.
	cells int
}

// ReadWorkbook opens a workbook for as long as read runs. The library panics on
// some damaged files, whenever it meets the damage, and that becomes an error.
func ReadWorkbook(path string, data []byte, read func(*Workbook) error) (err error) {
	w := &Workbook{path: path}
	defer func() {
		if cause := recover(); cause != nil {
			err = w.unreadable(fmt.Errorf("%v", cause))
		}
	}()
	w.file, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil {
		return w.unreadable(err)
	}
	defer w.file.Close()
	if w.file.SheetCount == 0 {
		return w.unreadable(errNoSheets)
	}
	return read(w)
}

var errNoSheets = errors.New("it has no sheets")

func (w *Workbook) unreadable(cause error) error {
	return fmt.Errorf("%s cannot be read as an Excel workbook (%w); save it as .xlsx, CSV or plain text", w.path, cause)
}

// Sheets returns the names of all sheets, in order.
func (w *Workbook) Sheets() []string { return w.file.GetSheetList() }

// IsHidden reports whether Excel does not show a sheet.
func (w *Workbook) IsHidden(sheet string) bool {
	visible, _ := w.file.GetSheetVisible(sheet)
	return !visible
}

// Rows returns a sheet's rows that are not empty. A chart has none.
func (w *Workbook) Rows(sheet string) ([][]Cell, error) {
	rows, err := w.readRows(sheet)
	switch {
	case err != nil:
		return nil, w.unreadable(err)
	case w.cells > MaxCells:
		return nil, tooManyCells(w.path)
	}
	return rows, nil
}

// readRows stops once the count of cells is past the limit.
func (w *Workbook) readRows(sheet string) ([][]Cell, error) {
	// This parses the whole sheet, which reports damage that the rows would hide.
	if _, err := w.file.GetCellStyle(sheet, "A1"); err != nil {
		if strings.HasSuffix(err.Error(), "is not a worksheet") {
			return nil, nil // It is a chart. The library has no error value for that.
		}
		return nil, err
	}
	source, err := w.file.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer source.Close()

	var rows [][]Cell
	for number := 1; source.Next() && w.cells <= MaxCells; number++ {
		values, err := source.Columns()
		if err != nil {
			return nil, err
		}
		w.cells += len(values)
		row := make([]Cell, len(values))
		for i, value := range values {
			name, err := excelize.CoordinatesToCellName(i+1, number)
			if err != nil {
				return nil, err
			}
			row[i] = Cell{Text: value, Place: fmt.Sprintf("%s:%s!%s", w.path, sheet, name), sheet: sheet, name: name}
		}
		if slices.ContainsFunc(values, func(value string) bool { return CleanText(value) != "" }) {
			rows = append(rows, row)
		}
	}
	return rows, source.Error()
}

func (w *Workbook) styleOf(c Cell) excelize.Style {
	if id, err := w.file.GetCellStyle(c.sheet, c.name); err == nil {
		if style, err := w.file.GetStyle(id); err == nil {
			return *style
		}
	}
	return excelize.Style{}
}

// IsBold reports whether a cell is set in bold type.
func (w *Workbook) IsBold(c Cell) bool {
	font := w.styleOf(c).Font
	return font != nil && font.Bold
}

var (
	// formatLiteral is a part of a number format that is no code: "pts", \h or [Red].
	formatLiteral = regexp.MustCompile(`"[^"]*"|\\.|\[[^\]]*\]|(?i)general`)
	// builtInDates are the ranges of Excel's numbered formats for dates and times.
	builtInDates = [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}}
)

// Exact returns a cell's text without the rounding and grouping of its format:
// "35.5%" where Excel shows "36%". It also tells whether Excel holds it as a date.
func (w *Workbook) Exact(c Cell) (text string, isDate bool) {
	stored, _ := w.file.GetCellValue(c.sheet, c.name, excelize.Options{RawCellValue: true})
	kind, _ := w.file.GetCellType(c.sheet, c.name)
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber {
		return c.Text, kind == excelize.CellTypeDate
	}
	style := w.styleOf(c)
	codes := ""
	if style.CustomNumFmt != nil {
		codes = strings.ToLower(formatLiteral.ReplaceAllString(*style.CustomNumFmt, ""))
	}
	if strings.ContainsAny(codes, "dmyh") || slices.ContainsFunc(builtInDates, func(r [2]int) bool { return r[0] <= style.NumFmt && style.NumFmt <= r[1] }) {
		return c.Text, true
	}
	const digits = 12 // Fewer than a float has, so that 0.35 does not become 35.00000000000001%.
	const percent, percentWithDecimals = 9, 10
	if style.NumFmt == percent || style.NumFmt == percentWithDecimals || strings.Contains(codes, "%") {
		return strconv.FormatFloat(100*number, 'g', digits, 64) + "%", false
	}
	return strconv.FormatFloat(number, 'g', digits, 64), false
}
