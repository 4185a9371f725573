package spreadsheet

import "strings"

// WriteCSV returns a file whose cells [ReadCSV] and [CleanText] give back, and in which
// a spreadsheet finds no formula. No row may start with a comment's "#".
func WriteCSV(rows [][]string) []byte {
	var file []byte
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				file = append(file, ',')
			}
			if strings.IndexAny(cell, "=+-@") == 0 {
				cell = " " + cell
			}
			// Package csv would leave the other separators bare, and they could outvote the comma.
			if strings.ContainsAny(cell, Separators+`"`) || strings.HasPrefix(cell, " ") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			file = append(file, cell...)
		}
		file = append(file, '\n')
	}
	return file
}
