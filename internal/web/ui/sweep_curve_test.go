package ui

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func TestACurveIsBoundedAndLosesNoFailure(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for _, count := range []int{1, 2, 20, mostSteps, mostSteps + 1, 1499, 50_000} {
		rows, failed := make([]levels.Row, count), 0
		for i := range rows {
			if rows[i] = (levels.Row{Level: 3 * i, WinRate: random.Float64(), Failed: random.IntN(3) == 0}); rows[i].Failed {
				failed++
			}
		}
		c := newCurve(rows)
		for _, mark := range c.Marks {
			if mark.Kind == failedMark {
				failed -= 1 + mark.More
			}
			if min(mark.X, mark.Y) < 0 || max(mark.X, mark.Y) > 100 {
				t.Errorf("%d levels: %+v is outside", count, mark)
			}
		}
		if failed != 0 || len(c.Marks) > markColumns*markRows || len(c.WinRate) > 14*mostSteps || len(c.Ticks) == 0 || len(c.Ticks) > mostTicks {
			t.Errorf("%d levels: %d failures unmarked, %d marks, %d ticks and a line of %d bytes", count, failed, len(c.Marks), len(c.Ticks), len(c.WinRate))
		}
		next := 0
		for _, zoom := range c.Zooms {
			if zoom.From != next {
				t.Errorf("%d levels: %+v does not start at %d", count, zoom, next)
			}
			next = zoom.To + 3
		}
		if hasEveryDot := len(c.Marks) == count; hasEveryDot == (next == 3*count) {
			t.Errorf("%d levels have %d marks, and zooms that end before level %d", count, len(c.Marks), next)
		}
	}
}

func TestACurveHasGapsWhereThereIsNothingToShow(t *testing.T) {
	c := newCurve([]levels.Row{{WinRate: 1, Target: 0.5, Tolerance: 0.1}, {WinRate: 0.75}, {Verdict: mahjong.Invalid}, {WinRate: 0.25}})
	got := strings.Join([]string{c.WinRate, c.Target, c.Tolerance}, "\n")
	if want := "M12.50 0.00 37.50 25.00M81.25 75.00 93.75 75.00\nM6.25 50.00 18.75 50.00\nM6.25 40.00 18.75 40.00 18.75 60.00 6.25 60.00Z"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
