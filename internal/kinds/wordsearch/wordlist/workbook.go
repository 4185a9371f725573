package wordlist

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxUnzipped bounds a workbook in memory. No part of it goes to a temporary file.
const maxUnzipped = 128 << 20

// unnamedSheet matches the names that spreadsheets give to new sheets.
var unnamedSheet = regexp.MustCompile(`(?i)^(sheet|hoja|sayfa|tabelle|feuil|feuille|foglio|planilha|folha|blad|arkusz|лист|аркуш|φύλλο) ?\d*$`)

// readWorkbook returns a table for each sheet that is not hidden.
func (r Reader) readWorkbook(path string, data []byte) (tables []table, err error) {
	unreadable := func(cause any) error {
		return fmt.Errorf("%s cannot be read as an Excel workbook (%v); save it as .xlsx, CSV or plain text", path, cause)
	}
	// The library panics on some damaged files.
	defer func() {
		if cause := recover(); cause != nil {
			tables, err = nil, unreadable(cause)
		}
	}()
	workbook, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil {
		return nil, unreadable(err)
	}
	defer workbook.Close()
	if workbook.SheetCount == 0 {
		return nil, unreadable("it has no sheets")
	}

	cells := 0
	for _, sheet := range workbook.GetSheetList() {
		if visible, _ := workbook.GetSheetVisible(sheet); !visible {
			r.warnf(Place(path), "the hidden sheet %q was skipped", sheet)
			continue
		}
		t := table{title: cleanText(sheet), spreadsheet: true}
		if unnamedSheet.MatchString(sheet) {
			t.title = r.titleOf(path)
		}
		if t.rows, err = readSheet(workbook, path, sheet, &cells); err != nil {
			return nil, unreadable(err)
		}
		if cells > maxCells {
			return nil, tooManyEntries(Place(path))
		}
		tables = append(tables, t)
	}
	return tables, nil
}

// readSheet adds to a count of cells, and stops once that is past the limit.
func readSheet(workbook *excelize.File, path, sheet string, cells *int) ([][]Entry, error) {
	// This parses the whole sheet, which reports damage that the rows would hide.
	if _, err := workbook.GetCellStyle(sheet, "A1"); err != nil {
		if strings.HasSuffix(err.Error(), "is not a worksheet") {
			return nil, nil // It is a chart. The library has no error value for that.
		}
		return nil, err
	}
	source, err := workbook.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer source.Close()

	var rows [][]Entry
	for number := 1; source.Next() && *cells <= maxCells; number++ {
		values, err := source.Columns()
		if err != nil {
			return nil, err
		}
		*cells += len(values)
		row := make([]Entry, len(values))
		for i, value := range values {
			name, err := excelize.CoordinatesToCellName(i+1, number)
			if err != nil {
				return nil, err
			}
			row[i] = Entry{Text: cleanText(value), Place: Place(fmt.Sprintf("%s:%s!%s", path, sheet, name))}
			row[i].bold = len(rows) < 2 && value != "" && isBold(workbook, sheet, name)
		}
		if slices.ContainsFunc(row, Entry.filled) {
			rows = append(rows, row)
		}
	}
	return rows, source.Error()
}

func isBold(workbook *excelize.File, sheet, cell string) bool {
	id, err := workbook.GetCellStyle(sheet, cell)
	if err != nil {
		return false
	}
	style, err := workbook.GetStyle(id)
	return err == nil && style.Font != nil && style.Font.Bold
}
