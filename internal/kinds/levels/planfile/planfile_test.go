package planfile

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"github.com/tirada/tirada/internal/kinds/options"
)

// describe returns the targets of all that a plan spans, or its error.
func describe(content string, match int) string {
	plan, warnings, err := Read(fstest.MapFS{"p": {Data: []byte(content)}}, "p")
	if err == nil {
		err = plan.Check(options.Ranges{plan.Levels().Span()}, match)
	}
	if err != nil {
		return "error " + err.Error()
	}
	var parts []string
	for _, level := range plan.Levels().Numbers() {
		t, _ := plan.Target(level, match)
		text := fmt.Sprintf("%d:%d", level, t.Rate)
		if t.Tolerance != DefaultTolerance {
			text += fmt.Sprint("±", t.Tolerance)
		}
		if t.Tag+t.Skeleton != "" || t.Tiles+t.Symbols > 0 {
			text += fmt.Sprintf("(%s,%s,%d,%d)", t.Tag, t.Skeleton, t.Tiles, t.Symbols)
		}
		parts = append(parts, text)
	}
	for _, w := range warnings {
		parts = append(parts, "warning "+w.Place)
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, content, want string) {
	t.Helper()
	got := describe(content, 3)
	if got != want && (!strings.HasPrefix(want, "error") || !strings.HasPrefix(got, want)) {
		t.Errorf("%.200q\n got %s\nwant %s", content, got, want)
	}
}

const titles = "level,target\n"

var csvCases = map[string]string{
	titles + "1,35%\n2,0.35\n3,\"0,35\"\n4,35\n5,\"35,5 %\"\n6,.35\n7,3.5E-1":   "1:350 2:350 3:350 4:350 5:355 6:350 7:350",
	titles + "1-3,90%-40%\n4 to 5,0.9 → 0.4\n6–7,90-40%\nLevel 8..9,40% to 90%": "1:900 2:650 3:400 4:900 5:400 6:900 7:400 8:400 9:900",
	titles + "1-4,90%-60%\n3,10%":               "1:900 2:800 3:100 4:600",
	titles + "3,10%\n1-4,90%-60%":               "1:900 2:800 3:700 4:600 warning p:2",
	titles + "2-3,10%\n1-2,50%\n3-4,60%":        "1:500 2:500 3:600 4:600 warning p:2",
	titles + "1,1\n2,0.5\n3,0%\n4,1%":           "1:1000 2:500 3:1 4:10",
	titles + "\"1,499-1,500\",50%":              "1499:500 1500:500",
	titles + "1.0,50%\n" + titles + "2E+00,40%": "1:500 2:400",

	"\ufeffMy curve;;\r\n\r\n Target (%) ;LEVELS;Notes\r\n0,35;1-2;easy, really\r\n;;\r\n;;see above\r\n": "1:350 2:350 warning p:1",
	"level\ttarget\ttolerence\n1\t50%\t5%":                                                "1:500 warning p:1",
	"level,target,tag\n1,50%,jefe \xf1u":                                                  "1:500(jefe ñu,,0,0) warning p:2",
	"level,target,tolerance\n1,50%,5\n2,50%,±5%\n3,50%,0.05\n4,50%,1 point\n5,50%":        "1:500±50 2:500±50 3:500±50 4:500±10 5:500",
	"level,target,tag,skeleton,tiles,symbols\n1-3,50%,easy,,36-45,4-8\n4,20%,boss,Turtle": "1:500(easy,,36,4) 2:500(easy,,42,6) 3:500(easy,,45,8) 4:200(boss,Turtle,0,0)",
	"level,target,tag\n1-2,50%,easy\n2,20%":                                               "1:500(easy,,0,0) 2:200",

	titles + "1-3,50%\n7-9,40%\n11,30%": "error p:3: the plan has a gap: levels 4-6 have no target, nor do 1 more;",
	titles + "1,140%":                   "error p:2: a target of 140% is out of range; use 0% to 100%",
	titles + "1,140":                    "error p:2: a target of 140 is out of range",
	titles + "1,1.4":                    "error p:2: a target of 1.4 is more than 100%",
	titles + "1,-5%":                    "error p:2: a target of -5% is out of range",
	titles + "1-2,90%-140%":             "error p:2: a target of 140% is out of range",
	titles + "1,1\n2,35":                "error p:2: a target of 1 may mean 1% or 100%",
	titles + "1,0,35":                   `error p:2: "35" is in a column with no title`,
	"level,target,tag\n1,0,35":          "error p:2: a target of 0 may be the start of a decimal",
	titles + "1,hard":                   `error p:2: "hard" is not a target`,
	titles + "1,NaN":                    `error p:2: "NaN" is not a target`,
	titles + "1,":                       "error p:2: the row has no target",
	titles + ",5%":                      "error p:2: the row has no level",
	titles + "1,90%-40%":                `error p:2: "90%-40%" is a ramp, and the row has only level 1`,
	titles + "9-1,50%":                  "error p:2: 9-1 runs backwards",
	titles + "1.5,50%":                  `error p:2: "1.5" is neither a level nor a range`,
	titles + "\"1, 5\",50%":             `error p:2: "1, 5" is neither a level nor a range`,
	titles + "1-1000000000,50%":         "error p:2: 1-1000000000 goes past level 999999999",
	titles + "10-Jan,50%":               `error p:2: "10-Jan" is a date`,
	titles + "Nov-20,50%":               `error p:2: "Nov-20" is a date`,
	titles + "1/10/2026,50%":            `error p:2: "1/10/2026" is a date`,
	titles + "01.10.2026,50%":           `error p:2: "01.10.2026" is a date`,
	titles + "2026-01-10 00:00:00,50%":  `error p:2: "2026-01-10 00:00:00" is a date`,
	"level,target,tiles\n1,50%,100":     "error p:2: 100 tiles cannot all be matched in sets of 3; use 99 or 102",
	"level,target,symbols\n1,50%,0":     `error p:2: "0" is not a number of symbols`,
	"level,target,tolerance\n1,50%,1":   "error p:2: a tolerance of 1 may mean 1% or 100%",
	"level,target,Target\n1,50%,60%":    `error p:1: two columns are titled "target"`,
	"level,difficulty\n1,50%":           `error p:1: the plan has no column "target"`,
	"1,50%":                             "error p:1: the plan has no row of titles",
	titles:                              "error p:1: the plan has no rows",
	"":                                  "error p: the plan is empty",
	"PK\x03\x04":                        "error p cannot be read as an Excel workbook",
	"level,target,tag\n1,5%," + strings.Repeat("x", 81): "error p:2: the tag has 81 characters",
}

func TestCSV(t *testing.T) {
	for content, want := range csvCases {
		expect(t, content, want)
	}
}

// A formatted is a number with one of Excel's formats, by its number or its code.
type formatted struct {
	value  float64
	number int
	code   string
}

func workbookOf(t *testing.T, sheets ...[][]any) string {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file := excelize.NewFile()
	defer file.Close()
	for i, rows := range sheets {
		sheet := fmt.Sprint("Sheet", i+1)
		_, err := file.NewSheet(sheet)
		must(err)
		for y, row := range rows {
			for x, value := range row {
				name := fmt.Sprintf("%c%d", 'A'+x, y+1)
				if f, ok := value.(formatted); ok {
					style := excelize.Style{NumFmt: f.number}
					if f.code != "" {
						style.CustomNumFmt = &f.code
					}
					id, err := file.NewStyle(&style)
					must(err)
					must(file.SetCellStyle(sheet, name, name, id))
					value = f.value
				}
				must(file.SetCellValue(sheet, name, value))
			}
		}
	}
	saved, err := file.WriteToBuffer()
	must(err)
	return saved.String()
}

func TestWorkbook(t *testing.T) {
	titles := []any{"Level", "Target"}
	plan := [][]any{
		titles, {1, formatted{value: 0.355, number: 9}}, {2, 0.35}, {3, 35}, {"4-5", "90%-40%"}, {},
		{formatted{value: 6, code: `"day "0`}, formatted{value: 0.01, code: "0.0%"}}, {7, formatted{value: 0.349, number: 1}}, {8, formatted{value: 1, number: 9}},
	}
	expect(t, workbookOf(t, [][]any{{"Read me"}}, plan), "1:355 2:350 3:350 4:900 5:400 6:10 7:349 8:1000")
	expect(t, workbookOf(t, plan, plan), `error p: the sheets "Sheet1" and "Sheet2" both hold a plan`)
	expect(t, workbookOf(t, [][]any{titles, {1, formatted{value: 1.4, number: 9}}}), "error p:Sheet1!B2: a target of 140% is out of range")
	// Shown as "1-10", this date would pass for a range, whichever way round it was typed.
	expect(t, workbookOf(t, [][]any{titles, {formatted{value: 46032, code: "m-d"}, 0.5}}), `error p:Sheet1!A2: "1-10" is a date`)
	expect(t, workbookOf(t, [][]any{titles, {formatted{value: 46032, number: 16}, 0.5}}), `error p:Sheet1!A2: "10-Jan" is a date`)
}

func TestAStoredPlanIsCheckedAgain(t *testing.T) {
	for _, stored := range []string{`[]`, `{`, `[{"levels":"1","target":{"from":1400}}]`, `[{"levels":"1-9999999999"}]`, `[{"levels":"1","tiles":{"to":-2}}]`} {
		if _, err := Decode([]byte(stored)); err == nil {
			t.Errorf("%s is accepted", stored)
		}
	}
}

func FuzzRead(f *testing.F) {
	for content := range csvCases {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		plan, err := (&reader{path: "p"}).parse([]byte(content))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "p") {
				t.Fatalf("the error names no place: %v", err)
			}
			return
		}
		encoded, _ := plan.Encode()
		stored, err := Decode(encoded)
		if err != nil {
			t.Fatal(err)
		}
		span := plan.Levels().Span()
		for _, level := range []int{span.First - 1, span.First, (span.First + span.Last) / 2, span.Last, span.Last + 1} {
			want, _ := plan.Target(level, 2)
			got, found := stored.Target(level, 2)
			if got.Place = want.Place; got != want || found != plan.Levels().Has(level) || got.Rate < 0 || got.Rate > 1000 {
				t.Fatalf("level %d has the target %+v, and once stored %+v", level, want, got)
			}
		}
	})
}

// Each row lies within the one before it, so that all overlap.
func BenchmarkTheMostOverlappingRows(b *testing.B) {
	var text strings.Builder
	text.WriteString(titles)
	for i := range maxRows {
		fmt.Fprintf(&text, "%d to %d,50%%\n", i+1, 2*maxRows-i)
	}
	files := fstest.MapFS{"p": {Data: []byte(text.String())}}
	for b.Loop() {
		if _, _, err := Read(files, "p"); err != nil {
			b.Fatal(err)
		}
	}
}
