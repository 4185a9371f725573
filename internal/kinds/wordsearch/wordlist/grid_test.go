package wordlist

import (
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"
)

func readGrid(data []byte) ([]string, error) {
	r := defaultReader
	r.Files = fstest.MapFS{"g.txt": {Data: data}}
	return r.Grid("g.txt")
}

func TestGrids(t *testing.T) {
	for content, want := range map[string]string{
		"CAT\nOÑO\n":                         "CAT|OÑO",
		"\ufeffC A T\r\n\r\nO N\u0303 O":     "CAT|OÑO",
		"C,A,T\nO;Ñ;O\n":                     "CAT|OÑO",
		"# Puzzle 1: Pets\nC\tA\tT\nO Ñ O\n": "CAT|OÑO",
		"+-----+\n|C|A|T|\n+-----+\n":        "CAT",
		"# A T\nO . O\n# # #\n":              "#AT|O.O|###",
		"CAT\n\nDOGS\n":                      "g.txt:3: this row has 4 letters and line 1 has 3",
		"# One\nCAT\n# Two\nDOG\n":           "g.txt:4: a second grid",
		"\n":                                 "g.txt:1: the grid is empty",
		strings.Repeat("A", maxGridSide+1):   "g.txt:1: the grid has more than 256",
	} {
		rows, err := readGrid([]byte(content))
		if got := strings.Join(rows, "|"); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %q, %v, want %s", content, got, err, want)
		}
	}
}

func FuzzGrid(f *testing.F) {
	f.Add([]byte("# T\nA B\nÑ,D\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, err := readGrid(data)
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
