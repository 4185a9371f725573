package levels

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// changedLevels returns the numbers of the lines that differ, which must still have
// their tiles in the same places and the same order.
func changedLevels(t *testing.T, before, after swept) (numbers []int) {
	t.Helper()
	old := before.lines(t)
	for i, line := range after.lines(t) {
		if bytes.Equal(before.items[i], after.items[i]) {
			continue
		}
		numbers = append(numbers, line.Number)
		if !slices.EqualFunc(old[i].Board, line.Board, func(a, b mahjong.Tile) bool { return a.Position == b.Position }) {
			t.Errorf("level %d has another skeleton", line.Number)
		}
	}
	return numbers
}

func TestRedealTouchesOnlyTheChosenLevels(t *testing.T) {
	levels := slices.Clone(lateAmongEarly()[7:17])
	levels[2].Board, levels[2].Solution = slices.Clone(levels[2].Board), nil
	levels[2].Board[0].Symbol++
	path := writePack(t, levels...)
	before := sweep(t, nil, "--pack", path)
	for choice, want := range map[string][]int{"failed": {10}, "outlying": {15}, "16-17, Failed,8": {8, 10, 16, 17}} {
		after := sweep(t, nil, "--pack", path, "--redeal", choice, "--batch", "4")
		if got := changedLevels(t, before, after); !slices.Equal(got, want) {
			t.Errorf("--redeal %s changes levels %v, want %v", choice, got, want)
		}
	}

	mended := sweep(t, nil, "--pack", path, "--redeal", "failed,outlying", "--batch", "3")
	if whole := sweep(t, nil, "--pack", path, "--redeal", "outlying,failed"); mended.Rejected || !bytes.Equal(whole.Files[packFile], mended.Files[packFile]) {
		t.Errorf("the new deals depend on the batches, or fail: %s", mended.Summary)
	}
	// The late level is now as easy as its neighbours, but has three times their tiles.
	mended.mustSay(t, "Dealt again: levels 10, 15.", "Dealing again cannot mend level 15")
	if got := column(t, mended.Files[outliersFile], "measure"); !slices.Equal(got, []string{"moves"}) {
		t.Errorf("it is still outlying in %v", got)
	}
}

func TestRedealOfGeneratedLevels(t *testing.T) {
	before, after := sweep(t, nil, "--range", "1-4"), sweep(t, nil, "--range", "1-4", "--redeal", "1,3")
	if got := changedLevels(t, before, after); !slices.Equal(got, []int{1, 3}) || slices.Equal(before.lines(t)[2].Board, after.lines(t)[2].Board) {
		t.Errorf("levels %v changed", got)
	}
}

func TestALevelThatNoDealMendsIsReported(t *testing.T) {
	path := writeFile(t, strings.Join([]string{
		`{"level":1,"tiles":[[0,0,0,"a"],[2,0,0,"a"],[4,0,0,"b"],[6,0,0,"c"]],"solution":[9]}`,
		`{"level":2,"tiles":[[0,0,0,"a"],[2,0,0,"a"],[4,0,0,"a"]]}`,
		`{"level":3,"tiles":[[0,0,0,"a"],[1,0,0,"a"]]}`,
		`{"level":4,"tiles":[[0,0,0,"a"],[0,0,1,"a"]]}`,
	}, "\n"))
	s := sweep(t, nil, "--pack", path, "--range", "1-5", "--rule", "classic", "--redeal", "failed")
	s.mustSay(t, "Failed: 4 of 5", "Dealt again: level 1.", "mend levels 2-3, 5; correct the pack", "mend level 4; change the skeleton", "remove one; no deal can mend that", "no deal can mend it, since", "level 5 is invalid: it is missing from the pack\n")
}

func TestASolvedLevelStaysUnlessADealIsBetter(t *testing.T) {
	// Every deal of four loose tiles is always won.
	path := writePack(t, mahjong.Level{Number: 1, Board: boardtest.Loose("AABB"), Target: 0.3})
	before := sweep(t, nil, "--pack", path)
	for _, choice := range []string{"off-target", "outlying"} {
		after := sweep(t, nil, "--pack", path, "--redeal", choice)
		if after.mustSay(t, "No level was dealt again.", "Dealing again cannot mend level 1"); changedLevels(t, before, after) != nil {
			t.Errorf("--redeal %s changes the level for nothing", choice)
		}
	}
	sweep(t, nil, "--pack", path, "--redeal", "1").mustSay(t, "Dealt again: level 1.")
}
