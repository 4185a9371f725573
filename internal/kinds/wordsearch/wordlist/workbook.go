package wordlist

import (
	"slices"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// tablesOf returns a table for each sheet that is to be read.
func (r Reader) tablesOf(workbook *spreadsheet.Workbook, path string) (tables []table, _ error) {
	sheets, err := r.chooseSheets(workbook, Place(path))
	if err != nil {
		return nil, err
	}
	var filled []string
	for _, sheet := range sheets {
		rows, err := workbook.Rows(sheet)
		if err != nil {
			return nil, err
		}
		t := table{title: spreadsheet.CleanText(sheet), rows: cellsOf(rows)}
		if unnamedSheet.MatchString(sheet) {
			t.title = r.titleOf(path)
		}
		for y, row := range rows[:min(len(rows), 2)] {
			for x, c := range row {
				t.rows[y][x].bold = c.Text != "" && workbook.IsBold(c)
			}
		}
		if len(rows) > 0 {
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
func (r Reader) chooseSheets(workbook *spreadsheet.Workbook, place Place) ([]string, error) {
	all := workbook.Sheets()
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
		switch {
		case workbook.IsHidden(sheet):
			r.warnf(place, "the hidden sheet %q was skipped", sheet)
		case len(all) > 1 && !r.blocklist && notesTitle.MatchString(sheet):
			r.warnf(place, "the sheet %q was skipped as notes; if it holds words, name it and the others with {sheet}", sheet)
		default:
			chosen = append(chosen, sheet)
		}
	}
	return chosen, nil
}
