package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/kinds/wordsearch"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/testutil"
)

func solve(t *testing.T, grid, list, flags string) (string, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("grid.txt", []byte(grid), 0o600), os.WriteFile("list.txt", []byte(list), 0o600)))
	var command solveCommand
	var out bytes.Buffer
	_, err := kong.Must(&command).Parse(strings.Fields("grid.txt list.txt " + flags))
	must(t, err)
	err = command.Run(t.Context(), cli.Streams{Out: &out})
	return out.String(), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSolve(t *testing.T) {
	for _, test := range []struct{ grid, list, flags, want string }{
		{"CATAC", "cat,dog", "--json", `[{"word":"cat","letters":"CAT","found":[{"row":1,"column":1,"direction":"E"},` +
			`{"row":1,"column":5,"direction":"W"}]},{"word":"dog","letters":"DOG","found":[]}]` + "\n"},
		{"CATAC\nxyzzy", "cat,dog", "", "C A T A C\n. . . . .\n\ncat  row 1, column 1, E\ncat  row 1, column 5, W\ndog  absent\n\nFound 1 of 2 words. Absent: dog.\n"},
		{"p l a t i n u m", "tin,platinum", "", "row 1, column 4, E (inside platinum)"},
		{"izmirx\nIRMAKx", "İzmir,ırmak", "--lang tr", "Found 2 of 2"},
		{"CAMIÓN\n.niño.", "camion,NIÑO", "--lang es", "Found 2 of 2"},
		{"STRAẞE\nfußx..", "Straße,Fuß", "--lang de", "Found 2 of 2"},
		{"STRASSE", "Straße", "", "Found 1 of 1"},
		{"xa", "a", "", "a  row 1, column 2, E\n"},
	} {
		if got, err := solve(t, test.grid, test.list, test.flags); err != nil || !strings.Contains(got, test.want) {
			t.Errorf("%s in %q: got %q, %v, want %q", test.list, test.grid, got, err, test.want)
		}
	}
}

func TestSolveRefusesBadInput(t *testing.T) {
	for want, files := range map[string][2]string{"grid.txt:2": {"CAT\nDO", "cat"}, "list.txt:2": {"CAT", "cat\n🐶"}, "no letters": {"CAT", "cat,--"}} {
		_, err := solve(t, files[0], files[1], "")
		if !strings.Contains(fmt.Sprint(err), want) || cli.ExitStatus(err) != 2 {
			t.Errorf("%v exits with %d, want %q and 2", err, cli.ExitStatus(err), want)
		}
	}
}

func TestExercismCases(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(testutil.Corpus(t), "wordsearch", "exercism", "canonical-data.json"))
	must(t, err)
	type point struct{ Row, Column int }
	var suite struct {
		Cases []struct {
			Description string
			Input       struct{ Grid, WordsToSearchFor []string }
			Expected    map[string]*struct{ Start, End point }
		}
	}
	must(t, json.Unmarshal(data, &suite))
	if len(suite.Cases) != 24 {
		t.Fatalf("got %d cases, want 24", len(suite.Cases))
	}
	for _, test := range suite.Cases {
		t.Run(test.Description, func(t *testing.T) {
			out, err := solve(t, strings.Join(test.Input.Grid, "\n"), strings.Join(test.Input.WordsToSearchFor, "\n"), "--json")
			must(t, err)
			var results []wordsearch.Result
			must(t, json.Unmarshal([]byte(out), &results))
			if len(results) != len(test.Expected) {
				t.Fatalf("got %s, want %d words", out, len(test.Expected))
			}
			for _, result := range results {
				want := test.Expected[result.Text]
				if want == nil && len(result.Found) == 0 {
					continue
				}
				if want == nil || len(result.Found) != 1 {
					t.Fatalf("got %+v, want %+v", result, want)
				}
				start := result.Found[0]
				if end := start.Advance(len(result.Letters) - 1); want.Start != (point{start.Row, start.Column}) || want.End != (point{end.Row, end.Column}) {
					t.Errorf("got %+v, want %+v", result, want)
				}
			}
		})
	}
}
