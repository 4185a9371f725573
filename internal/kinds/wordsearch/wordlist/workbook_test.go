package wordlist

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

type sheet struct {
	name         string
	rows         [][]string
	bold, hidden bool
}

func workbookOf(t testing.TB, sheets ...sheet) string {
	t.Helper()
	file := excelize.NewFile()
	defer file.Close()
	must(t, file.SetSheetName("Sheet1", sheets[0].name))
	bold, err := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	must(t, err)
	for _, s := range sheets {
		_, err := file.NewSheet(s.name)
		must(t, err)
		for i, row := range s.rows {
			must(t, file.SetSheetRow(s.name, fmt.Sprint("A", i+1), &row))
		}
		if s.bold {
			must(t, file.SetCellStyle(s.name, "A1", "C1", bold))
		}
		must(t, file.SetSheetVisible(s.name, !s.hidden))
	}
	series := []excelize.ChartSeries{{Values: sheets[0].name + "!$A$1:$A$2"}}
	must(t, file.AddChartSheet("A chart, which holds no words", &excelize.Chart{Type: excelize.Col, Series: series}))
	saved, err := file.WriteToBuffer()
	must(t, err)
	return saved.String()
}

// repacked returns a zip file with each part edited, and without those that
// become empty.
func repacked(t *testing.T, file string, edit func(name, content string) string) string {
	t.Helper()
	source, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	must(t, err)
	var out bytes.Buffer
	target := zip.NewWriter(&out)
	for _, part := range source.File {
		reader, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(reader)
		must(t, err)
		if edited := edit(part.Name, string(content)); edited != "" {
			writer, err := target.Create(part.Name)
			must(t, err)
			_, err = io.WriteString(writer, edited)
			must(t, err)
		}
	}
	must(t, target.Close())
	return out.String()
}

func TestWorkbooks(t *testing.T) {
	themes := sheet{name: "Sheet1", rows: [][]string{{"Pets", "", "Ríos"}, {"cat", "", "Miño"}, {}, {"dog"}}, bold: true}
	column := [][]string{{"oak"}, {"elm"}}
	plain := workbookOf(t, themes)
	several := workbookOf(t, themes, sheet{name: "Read me", rows: column}, sheet{name: "More", rows: column}, sheet{name: "Old", rows: column, hidden: true})
	cut := func(part string) string {
		return repacked(t, plain, func(name, content string) string {
			if strings.HasSuffix(name, part) {
				return content[:len(content)*4/5]
			}
			return content
		})
	}
	for _, c := range []readCase{
		{content: plain, want: "Pets: cat|dog / Ríos: Miño"},
		{content: workbookOf(t, sheet{name: "Hoja1", rows: column}, sheet{name: "Hoja2"}), want: "A: oak|elm", warning: `a.xlsx:Hoja1!A1: "oak" was read as a word`},
		{content: workbookOf(t, sheet{name: "Sheet1", rows: column, bold: true}), want: "oak: elm", warning: "read as a heading"},
		{content: workbookOf(t, sheet{name: "Trees", rows: column}, sheet{name: "More", rows: column}), reader: withoutHeader, want: "Trees: oak|elm / More: oak|elm", warning: `the sheets "Trees", "More" were all read as lists; name each one that you want with --sheet`},
		{content: several, want: "Pets: cat|dog / Ríos: Miño / More: oak|elm", warning: `a.xlsx: the sheet "Read me" was skipped as notes`},
		{content: several, reader: Reader{Sheets: []string{"sheet1"}}, want: "Pets: cat|dog / Ríos: Miño"},
		{content: several, reader: Reader{Sheets: []string{"Read me", "Old", "old"}, Header: HeaderNo}, want: "Read me: oak|elm / Old: oak|elm"},
		{content: several, reader: Reader{Sheets: []string{"Lost"}}, want: `error no sheet "Lost"; give --sheet one of "Sheet1", "Read me"`},
		{content: workbookOf(t, sheet{name: "Trees", rows: [][]string{{"", "Clue", "Word"}, {"", "has acorns", "oak"}}}), want: "Trees: oak=has acorns"},
		{content: workbookOf(t, sheet{name: "Trees", rows: [][]string{{"oak\nelm"}}}), want: "Trees: oak elm", warning: `Trees!A1: "oak elm" is read as one phrase`},
		{content: workbookOf(t, themes, sheet{name: "Old", rows: column, hidden: true}), want: "Pets: cat|dog / Ríos: Miño", warning: `hidden sheet "Old"`},
		{content: workbookOf(t, sheet{name: "S", rows: [][]string{{"A", "B"}, {"cat", "#REF!"}}}), want: "error a.xlsx:S!B2"},
		{content: workbookOf(t, sheet{name: "Empty"}), want: "error no words"},
		{content: plain[:len(plain)/2], want: "error cannot be read as an Excel workbook"},
		{content: cut("worksheets/sheet1.xml"), want: "error cannot be read as an Excel workbook"},
		{content: cut("sharedStrings.xml"), want: "error cannot be read as an Excel workbook"},
		{content: repacked(t, plain, func(name, content string) string {
			if strings.HasPrefix(name, "xl/") {
				return ""
			}
			return content
		}), want: "error cannot be read as an Excel workbook"},
	} {
		c.path = "a.xlsx"
		c.check(t)
	}
}
