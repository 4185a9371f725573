package wordlist

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxUnzipped bounds a workbook in memory. No part of it goes to a temporary file.
const maxUnzipped = 128 << 20

// readWorkbook returns a table for each sheet that is to be read.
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

	sheets, err := r.chooseSheets(workbook, Place(path))
	if err != nil {
		return nil, err
	}
	cells := 0
	var filled []string
	for _, sheet := range sheets {
		t := table{title: cleanText(sheet)}
		if unnamedSheet.MatchString(sheet) {
			t.title = r.titleOf(path)
		}
		if t.rows, err = readSheet(workbook, path, sheet, &cells); err != nil {
			return nil, unreadable(err)
		}
		if cells > maxCells {
			return nil, tooManyEntries(Place(path))
		}
		if len(t.rows) > 0 {
			tables, filled = append(tables, t), append(filled, sheet)
		}
	}
	if len(filled) > 1 && len(r.Sheets) == 0 && !r.blocklist {
		r.warnf(Place(path), "the sheets %s were all read as lists; name each one that you want with {sheet}", quoteAll(filled))
	}
	return tables, nil
}

// chooseSheets returns the sheets that the user named, or else all that are neither
// hidden nor named as notes.
func (r Reader) chooseSheets(workbook *excelize.File, place Place) ([]string, error) {
	all := workbook.GetSheetList()
	var chosen []string
	for _, name := range r.Sheets {
		i := slices.IndexFunc(all, func(sheet string) bool { return sameTitle(sheet, name) })
		if i < 0 {
			return nil, place.Errorf("there is no sheet %.40q; give {sheet} one of %s", name, quoteAll(all))
		}
		if !slices.Contains(chosen, all[i]) {
			chosen = append(chosen, all[i])
		}
	}
	if chosen != nil {
		return chosen, nil
	}
	for _, sheet := range all {
		switch visible, _ := workbook.GetSheetVisible(sheet); {
		case !visible:
			r.warnf(place, "the hidden sheet %q was skipped", sheet)
		case len(all) > 1 && !r.blocklist && notesTitle.MatchString(sheet):
			r.warnf(place, "the sheet %q was skipped as notes; if it holds words, name it and the others with {sheet}", sheet)
		default:
			chosen = append(chosen, sheet)
		}
	}
	return chosen, nil
}

// readSheet adds to a count of cells, and stops once that is past the limit.
func readSheet(workbook *excelize.File, path, sheet string, cells *int) ([][]cell, error) {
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

	var rows [][]cell
	for number := 1; source.Next() && *cells <= maxCells; number++ {
		values, err := source.Columns()
		if err != nil {
			return nil, err
		}
		*cells += len(values)
		row := make([]cell, len(values))
		for i, value := range values {
			name, err := excelize.CoordinatesToCellName(i+1, number)
			if err != nil {
				return nil, err
			}
			row[i] = newCell(value, Place(fmt.Sprintf("%s:%s!%s", path, sheet, name)))
			row[i].bold = len(rows) < 2 && value != "" && isBold(workbook, sheet, name)
		}
		if slices.ContainsFunc(row, cell.filled) {
			rows = append(rows, row)
		}
	}
	return rows, source.Error()
}

func isBold(workbook *excelize.File, sheet, name string) bool {
	id, err := workbook.GetCellStyle(sheet, name)
	if err != nil {
		return false
	}
	style, err := workbook.GetStyle(id)
	return err == nil && style.Font != nil && style.Font.Bold
}
