package wordlist

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/problem"
)

func readGrid(data []byte) (rows []string, warnings string, err error) {
	r := defaultReader
	r.Warnings = new(problem.Warnings)
	r.Files = fstest.MapFS{"g.txt": {Data: data}}
	rows, err = r.Grid("g.txt")
	return rows, fmt.Sprint(*r.Warnings), err
}

func TestGrids(t *testing.T) {
	for content, want := range map[string]string{
		"CAT\nOÑO\n":                         "CAT|OÑO",
		"\ufeffC A T\r\n\r\nO N\u0303 O":     "CAT|OÑO",
		"C,A,T\nO;Ñ;O\n":                     "CAT|OÑO",
		"# Puzzle 1: Pets\nC\tA\tT\nO Ñ O\n": "CAT|OÑO",
		"+-----+\n|C|A|T|\n+-----+\n":        "CAT",
		"# A T\nO . O\n# # #\n":              "#AT|O.O|###",
		"CAT\n\nDOGS\n":                      "g.txt:3: this row has 4 letters and g.txt:1 has 3",
		"# One\nCAT\n# Two\nDOG\n":           "g.txt:4: a second grid",
		"F,O,X,\n,I,Q,Z\nB,,G,L":             "FOX.|.IQZ|B.GL",
		"\tO\tX\nA\t\t\n":                    ".OX|A..",
		"| F |   |\n|---|---|\n|   | I |":    "F.|.I",
		"F,O,X,,\nA,I,Q,,\n,,,,":             "FOX|AIQ",
		"F O X\n- - -\nN Z G":                "FOX|---|NZG",
		"FO-\n---\nNZG":                      "FO-|---|NZG",
		"1 2\n3 4":                           "12|34",
		"123\n456":                           "123|456",
		"4x4\nFOX\nAIQ":                      `g.txt:1: "4x4" looks like a size, but the grid below it has 2 rows of 3`,
		"F,O,X\nA,I\nN,Z,G":                  "g.txt:2: this row has 2 letters",
		"FOXQ\nAIQ\nNZGK\n\nfox\nfig":        "g.txt:2: this row has 3 letters",
		"\n":                                 "g.txt:1: the grid is empty",
		strings.Repeat("A", maxGridSide+1):   "g.txt:1: the grid has more than 256",
	} {
		rows, _, err := readGrid([]byte(content))
		if got := strings.Join(rows, "|"); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %q, %v, want %s", content, got, err, want)
		}
	}
}

func TestWhatSurroundsAGridIsNamed(t *testing.T) {
	for content, warning := range map[string]string{
		"FOX\nAIQ\nNZG":           "[]",
		"F O X\n\nA I Q\n\nN Z G": "[]",
		"┌───┬─┐\n│F│O│X│\n│A│I│Q│\n│N│Z│G│\n└─────┘": "[]",
		"3\nFOX\nAIQ\nNZG":                           `g.txt:1: "3" was skipped as the grid's size`,
		"3 × 3\nF,O,X\nA,I,Q\nN,Z,G":                 "as the grid's size",
		"Pet\nF O X\nA I Q\nN Z G":                   `g.txt:1: 1 line above the grid, from "Pet" on`,
		"My puzzle\n\nFOX\nAIQ\nNZG":                 "1 line above",
		"FOX\nAIQ\nNZG\n\nfox\nfig":                  `g.txt:5: 2 lines below the grid, from "fox" on`,
		"F O X\nA I Q\nN Z G\n# Words\nFOX\nFIG":     "2 lines below",
		"Puzzle,,\nF,O,X\nA,I,Q\nN,Z,G\nfox,fig,fan": "1 line below",
		"1 2 3\nF O X\nA I Q\nN Z G":                 "labels of the columns",
		"123\nFOX\nAIQ\nNZG":                         "labels of the columns",
		"1. FOX\n2. AIQ\n3. NZG":                     "labels of the rows",
		"0 | F O X\n1 | A I Q\n2 | N Z G":            "labels of the rows",
		"F O X 1\nA I Q 2\nN Z G 3":                  "labels of the rows",
		",A,B,C\n1,F,O,X\n2,A,I,Q\n3,N,Z,G":          "labels of the columns",
		"  1 2 3\nA F O X\nB A I Q\nC N Z G":         "labels of the rows",
		",,,\n,F,O,X\n,A,I,Q\n,N,Z,G":                "1 empty column before the grid",
		"F,O,X\nA,IQ\nN,Z,G":                         "g.txt:2: this line was read as row 2 of the grid, though it has several letters in one cell",
		"FOX\nAIQ\n\nNZG":                            "g.txt:4: this line was read as row 3 of the grid, though a blank line",
		"F O X\n  A I Q\nN   Z G":                    "g.txt:2: this line was read as row 2 of the grid, though its letters are not under",
	} {
		rows, warnings, err := readGrid([]byte(content))
		if got := strings.Join(rows, "|"); err != nil || got != "FOX|AIQ|NZG" || !strings.Contains(warnings, warning) {
			t.Errorf("%q: got %q, %v and %s, want %s", content, got, err, warnings, warning)
		}
	}
}

func FuzzGrid(f *testing.F) {
	f.Add([]byte("2x2\n,1,2\n1,A,\n2,,B\n\nwords"))
	f.Add([]byte("# T\nA B\nÑ,D\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, _, err := readGrid(data)
		if (err == nil) == (len(rows) == 0) {
			t.Fatalf("got %q and %v", rows, err)
		}
		for _, row := range rows {
			if row == "" || utf8.RuneCountInString(row) != utf8.RuneCountInString(rows[0]) {
				t.Fatalf("the grid %q is not a rectangle", rows)
			}
		}
	})
}
