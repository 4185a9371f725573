package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render/report"
)

func TestWordingFollowsTheRules(t *testing.T) {
	for _, test := range []struct {
		rules        []mahjong.Rules
		want         []string
		mustNotMatch string
	}{
		{
			[]mahjong.Rules{{Match: 3, Free: mahjong.ByCover}},
			[]string{"Rules: triples, a tray of 7 with 3 guaranteed, blocked by cover alone. Player: careful.", "within 3 slots", "cleared it with 7", "6 of its 7 slots"},
			`(?i)two|four|three slots|casual|pairs`,
		},
		{[]mahjong.Rules{{Rule: mahjong.ClassicRule}}, []string{"pairs, the classic rule", "Win rate of a careful player"}, `(?i)slot|tray|full`},
		{[]mahjong.Rules{{}, {Tray: 5}}, []string{"each level's own, of 2 kinds", "had one slot left"}, `(?i)slots`},
	} {
		sweep := falling(4)
		for i := range sweep.Levels {
			level := &sweep.Levels[i]
			level.Rules, level.Player, level.Board = test.rules[i%len(test.rules)], mahjong.Careful, boardtest.Row("AAAAAA")
		}
		_, text := open(t, sweep)
		wantText(t, text, test.want...)
		sweep.Levels[0].Verdict = mahjong.Unsolvable
		if _, failed := open(t, sweep); regexp.MustCompile(test.mustNotMatch).MatchString(text + failed) {
			t.Errorf("a report on %v says %q", test.rules, regexp.MustCompile(test.mustNotMatch).FindString(text+failed))
		}
	}
}

// sawtooth returns levels that meet their targets, which fall from 90% to 30% in
// every seven levels.
func sawtooth(count int) report.Sweep {
	sweep := falling(count)
	for i := range sweep.Levels {
		percent := 90 - 10*(i%7)
		sweep.Levels[i].Target, sweep.Levels[i].Wins = float64(percent)/100, gate.Plays*percent/100
	}
	return sweep
}

func TestFindings(t *testing.T) {
	sweep := sawtooth(301)
	sweep.Levels[6].Tag, sweep.Levels[6].Wins = "boss", gate.Plays
	sweep.Levels[9].Strays = []report.Stray{{Measure: report.Moves, Value: 1162, Neighbours: 340}, {Measure: report.ThreeSlots, Value: 9.5, Neighbours: 2}}
	sweep.Levels[11].Redealt, sweep.Levels[12].DuplicateOf = true, new(3)
	if !sweep.Passed() {
		t.Error("findings fail a sweep that does not ask for that")
	}
	sweep.Comparison, sweep.FailOn = &report.Comparison{}, []report.Finding{report.Changed, report.OffTarget}
	if got := sweep.Found(report.Outlying); sweep.Passed() || !slices.Equal(got, []int{10}) {
		t.Errorf("the sweep passes, or its outliers are %v", got)
	}
	_, text := open(t, sweep)
	wantText(t, text, "301 of 301 levels solved, but a check failed", "FAILED Off target: level 7", "passed Changed: none",
		"7 boss 30% ±10 100% +70.0 points", "10 Moves 1162.0 340.0 +822.0", "10 Three slots 9.5 2.0 +7.5", "Level 10: harder than expected",
		"13 level 3", "12 solved 50%, target 50%", "Levels 201 to 301", "100%, target 30%", "solved, off target", "solved, redealt")
}

func TestTheToleranceIsDrawnAroundTheTarget(t *testing.T) {
	sweep := sawtooth(7)
	pdf, _ := open(t, sweep)
	words, picture := pdf.Words(1), pdf.Raster(1, 100)
	_, at60 := find(t, words, "60%").Centre()
	_, at40 := find(t, words, "40%").Centre()
	x, _ := find(t, slices.DeleteFunc(words, func(w pdftest.Word) bool { return w.Top < at40 }), "4").Centre() // its target is 60%
	for points, inside := range map[float64]bool{-12: false, -8: true, 8: true, 12: false} {
		if c := picture.Colour(x, at60-points*(at40-at60)/20); (c.G > c.R) != inside {
			t.Errorf("%v points from the target, the page is %v", points, c)
		}
	}
}

func TestContactSheetIsBounded(t *testing.T) {
	tests := []struct{ levels, tiles, step int }{{1501, 2, 2}, {50_000, 2, 34}, {301, 1000, 2}}
	if !testutil.Long() {
		tests = tests[:1]
	}
	for _, test := range tests {
		sweep, board := falling(test.levels), boardtest.Row(strings.Repeat("A", test.tiles))
		for i := range sweep.Levels {
			sweep.Levels[i].Board = board
		}
		file, err := report.Render(t.Context(), sweep)
		if err != nil {
			t.Fatal(err)
		}
		pdf := pdftest.Open(t, file)
		wantText(t, pdf.Text(2), fmt.Sprintf("One level in %d,", test.step), fmt.Sprintf("Level %d ", 1+test.step))
		if pages := len(pdf.Pages()); pages > 56 {
			t.Errorf("%d levels take %d pages", test.levels, pages)
		}
	}
}

// BenchmarkRender prints boards like those of a default sweep.
func BenchmarkRender(b *testing.B) {
	sweep, generator := falling(1500), mahjong.NewGenerator("benchmark")
	for i := range sweep.Levels {
		if sweep.Levels[i].Board = sweep.Levels[i-i%50].Board; i%50 == 0 {
			sweep.Levels[i].Board = generator.Level(i + 1).Board
		}
	}
	for b.Loop() {
		file, err := report.Render(b.Context(), sweep)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(file))/1e6, "MB")
	}
}
