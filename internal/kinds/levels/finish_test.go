package levels

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render/report"
)

func column(t *testing.T, file []byte, name string) []string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	check(t, err)
	var cells []string
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func TestFailedLevelsAreNamedEverywhere(t *testing.T) {
	s := sweep(t, nil, "--pack", mixedPack(t), "--batch", "2")
	want := `Failed: 3 of 5 levels did not pass the gate (2 solved, 1 unsolvable, 2 invalid).
  level 3 is unsolvable: no order clears the board with 2 slots; it needs 3
  level 4 is invalid: symbol 0 is left over: it is on 1 of the tiles, and needs an even number
  level 5 is invalid: the stored solution is wrong: pick 1: tile 1 is shut in by tiles 0 and 2`
	if diff := cmp.Diff(want, s.Summary); diff != "" || !s.Rejected {
		t.Errorf("rejected is %t\n%s", s.Rejected, diff)
	}
	if got := column(t, s.Files[tableFile], "verdict"); !slices.Equal(got, []string{"solved", "solved", "unsolvable", "invalid", "invalid"}) {
		t.Errorf("levels.csv has %v", got)
	}
	if got := column(t, s.Files[tableFile], "skeleton")[3]; got != `'=cmd|"<&>" 🀄` {
		t.Errorf("a name that looks like a formula is written %q", got)
	}

	var junit struct {
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	check(t, xml.Unmarshal(s.Files[junitFile], &junit))
	var failed []string
	for _, test := range junit.Cases {
		if test.Failure != nil {
			failed = append(failed, test.Name)
		}
	}
	if len(junit.Cases) != 5 || junit.Failures != 3 || !slices.Equal(failed, []string{"level 3", "level 4", "level 5"}) {
		t.Errorf("junit.xml is\n%s", s.Files[junitFile])
	}
}

func TestCompare(t *testing.T) {
	level := func(number int, letters string) mahjong.Level {
		return mahjong.Level{Number: number, Board: boardtest.Row(letters)}
	}
	reordered, spoilt := level(1, "ABBA"), level(4, "AA")
	slices.Reverse(reordered.Board)
	spoilt.Solution = mahjong.Solution{0, 0}
	before := sweep(t, nil, "--pack", writePack(t, level(1, "ABBA"), level(2, "AA"), level(3, "AA"), level(4, "AA"), level(5, "AA"), level(9, "AA")))
	after := sweep(t, before.Files[tableFile], "--compare", "monday", "--range", "1-8",
		"--pack", writePack(t, reordered, level(2, "BB"), level(3, "ABAB"), spoilt, level(6, "AA")))

	want := `5 levels changed since sweep monday:
  level 2: another board
  level 3: verdict solved to unsolvable, another board, moves 2 to 4
  level 4: verdict solved to invalid
  level 5: removed
  level 6: added`
	if !strings.HasSuffix(after.Summary, want) {
		t.Errorf("the summary is\n%s", after.Summary)
	}
	if got := column(t, after.Files[changesFile], "changed"); !slices.Equal(got, []string{"board", "verdict board difficulty", "verdict", "removed", "added"}) {
		t.Errorf("changes.csv has %q", got)
	}
}

func TestOutliers(t *testing.T) {
	const failed = -1
	for name, test := range map[string]struct{ percents, want []int }{
		"a level alone":             {[]int{10}, nil},
		"a steady fall":             {[]int{99, 97, 95, 93, 91, 89, 87, 85, 83, 81, 79, 77, 75, 73, 71, 69, 67}, nil},
		"a hard one drags no other": {[]int{100, 100, 0, 100}, []int{2}},
		"an easy one":               {[]int{30, 35, 90, 25, 30, 30}, []int{2}},
		"just within":               {[]int{80, 80, 65, 80, 80}, nil},
		"just beyond":               {[]int{80, 80, 64, 80, 80}, []int{2}},
		"failures count for nought": {[]int{failed, failed, 90, failed, 92}, nil},
	} {
		levels := make([]report.Level, len(test.percents))
		for i, percent := range test.percents {
			if levels[i].Verdict = mahjong.Invalid; percent != failed {
				levels[i].Verdict, levels[i].Wins = mahjong.Solved, percent*gate.Plays/100
			}
		}
		lines := make([]pack.Line, len(levels))
		for i, level := range levels {
			lines[i].Result = level.Result
		}
		flagOutliers(levels, lines, 15)
		for i, level := range levels {
			if level.Outlier != slices.Contains(test.want, i) {
				t.Errorf("%s: outlier is %t at %d", name, level.Outlier, i)
			}
		}
	}
}

func TestSummaryOfManyFailuresStaysShort(t *testing.T) {
	var sweep report.Sweep
	for number := 1; number <= 3000; number++ {
		result := gate.Result{Level: mahjong.Level{Number: number}, Verdict: mahjong.Solved}
		if number <= 20 || number%2 == 0 {
			result.Verdict = mahjong.Undecided
		}
		sweep.Levels = append(sweep.Levels, report.Level{Result: result})
	}
	got := new(plan).summarise(sweep)
	if len(got) > 2000 || !strings.Contains(got, "and levels 11-20, 22, 24,") || !strings.Contains(got, "418, and 1291 more in levels.csv\nA larger \"steps\"") {
		t.Errorf("the summary is\n%s", got)
	}
}
