package planfile

import (
	"slices"
	"strconv"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// CSV returns a file that [Read] reads as the same plan, with only the columns that it uses.
func (p Plan) CSV() []byte {
	table := make([][]string, 1+len(p.rows))
	for _, c := range []struct {
		title column
		cell  func(row) string
	}{
		{levelColumn, func(r row) string { return ramp{r.Levels.First, r.Levels.Last}.text(strconv.Itoa) }},
		{targetColumn, func(r row) string { return r.Rate.text(percent) }},
		{toleranceColumn, row.toleranceText},
		{tagColumn, func(r row) string { return r.Tag }},
		{skeletonColumn, func(r row) string { return r.Skeleton }},
		{tilesColumn, func(r row) string { return r.Tiles.countsText() }},
		{symbolsColumn, func(r row) string { return r.Symbols.countsText() }},
	} {
		if !slices.ContainsFunc(p.rows, func(r row) bool { return c.cell(r) != "" }) {
			continue
		}
		table[0] = append(table[0], string(c.title))
		for i, r := range p.rows {
			table[i+1] = append(table[i+1], c.cell(r))
		}
	}
	return spreadsheet.WriteCSV(table)
}

// text has no dash, since a spreadsheet would turn 1-10 into a date.
func (r ramp) text(end func(int) string) string {
	if r.From == r.To {
		return end(r.From)
	}
	return end(r.From) + " to " + end(r.To)
}

func (r ramp) countsText() string {
	if r == (ramp{}) {
		return ""
	}
	return r.text(strconv.Itoa)
}

func (r row) toleranceText() string {
	if r.Tolerance == DefaultTolerance {
		return ""
	}
	return percent(int(r.Tolerance))
}

func percent(thousandths int) string {
	return strconv.FormatFloat(float64(thousandths)/10, 'f', -1, 64) + "%"
}
