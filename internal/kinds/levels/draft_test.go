package levels

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func packOf(t *testing.T, numbers ...int) string {
	var levels []mahjong.Level
	for _, number := range numbers {
		levels = append(levels, mahjong.Level{Number: number, Board: boardtest.Row("ABBA")})
	}
	return writePack(t, levels...)
}

func TestALevelMissingFromTheRangeFailsTheGate(t *testing.T) {
	s := sweep(t, nil, "--pack", packOf(t, 2, 3, 5, 9), "--range", "1-6", "--batch", "4")
	for _, want := range []string{"Failed: 3 of 6 levels", "level 1 is invalid: it is missing from the pack", "level 4 is", "level 6 is"} {
		if !strings.Contains(s.Summary, want) {
			t.Errorf("the summary lacks %q:\n%s", want, s.Summary)
		}
	}
	if junit := string(s.Files[junitFile]); !s.Rejected || !strings.Contains(junit, `tests="6" failures="3"`) {
		t.Errorf("the sweep is rejected: %t, with\n%s", s.Rejected, junit)
	}
	if _, err := auditFiles(t, s.Files); !strings.Contains(describe(err), "level 1 is invalid") {
		t.Errorf("the audit gives %v", err)
	}
	if _, err := planFor(t, nil, "--pack", packOf(t, 1), "--range", "1-999999999"); problem.OptionOf(err) != "range" {
		t.Errorf("a huge range gives %v", err)
	}
}

func TestOnlyASweepWithMissingLevelsNeedsANewerWorker(t *testing.T) {
	path := packOf(t, 1, 2, 3, 5)
	for levels, want := range map[string]int{"1-3": 1, "5": 1, "1-4": 2, "0-3": 2} {
		if drafted, err := drafttest.Draft(t, "night", new(Options), "--pack", path, "--range", levels); err != nil || drafted.Order.Engine != want {
			t.Errorf("levels %s need engine %d, want %d: %v", levels, drafted.Order.Engine, want, err)
		}
	}
}

func TestPacksWarn(t *testing.T) {
	for path, want := range map[string]string{
		packOf(t, 7, 5, 6):    "[]",
		packOf(t, 1, 4, 5, 7): "the first being 2-3; give range",
		writeFile(t, "\n"+`{"level":1,"name":"Caf`+"\xe9"+`","tiles":[]}`): `:2: the file is not in UTF-8 and was read as Windows 1252, which gives "Café"`,
	} {
		if drafted, err := drafttest.Draft(t, "night", new(Options), "--pack", path); err != nil || !strings.Contains(fmt.Sprint(drafted.Warnings), want) {
			t.Errorf("got the warnings %v and %v, want %q", drafted.Warnings, err, want)
		}
	}
}

func TestPacksAddUp(t *testing.T) {
	invalid := writeFile(t, "[\n"+`{"level":3,`+"\n"+`"tiles":[[0,0,0,0]]}]`)
	if s := sweep(t, nil, "--pack", invalid, "--pack", packOf(t, 1, 2)); !strings.Contains(s.Summary, "1 of 3 levels") || !strings.Contains(s.Summary, "level 3 is invalid") {
		t.Errorf("the summary is\n%s", s.Summary)
	}
	if _, err := planFor(t, nil, "--pack", invalid, "--pack", packOf(t, 3)); !strings.Contains(describe(err), "level 3 is in "+invalid+" too") {
		t.Errorf("one number in two packs gives %v", err)
	}
}

func TestANamedSkeletonOutsideTheBoxWarns(t *testing.T) {
	plan := writeFile(t, "level,target,skeleton\n1,50%,\n2-3,50%,Turtle")
	for size, want := range map[string]int{"7x9x5": 1, "15x8x4": 1, "15x8x5": 0} {
		if got := warningsOf(t, "--plan", plan, "--box", size); strings.Count(got, `:3: the skeleton "Turtle" needs a box of 15x8x5`) != want {
			t.Errorf("%s gives the warnings %s", size, got)
		}
	}
}
