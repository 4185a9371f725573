package levels

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func (s swept) lines(t testing.TB) []pack.Line {
	t.Helper()
	var lines []pack.Line
	for _, item := range s.items {
		line, err := pack.ParseLine(item)
		check(t, err)
		lines = append(lines, line)
	}
	return lines
}

func (s swept) mustSay(t testing.TB, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(s.Summary, want) {
			t.Errorf("the summary lacks %q:\n%s", want, s.Summary)
		}
	}
}

func warningsOf(t testing.TB, flags ...string) string {
	t.Helper()
	drafted, err := drafttest.Draft(t, "night", new(Options), flags...)
	check(t, err)
	return fmt.Sprint(drafted.Warnings)
}

func TestDefaultsThatAreSpeltOutNeedNoNewerWorker(t *testing.T) {
	plain, err := drafttest.Draft(t, "night", new(Options))
	check(t, err)
	spelt, err := drafttest.Draft(t, "night", new(Options), strings.Fields(
		"--range 701-1500,1-700 --tray 4 --slots 2 --match 2 --rule tray --free sides --player casual --units halves --pack-format arrays")...)
	if err != nil || spelt.Order.Engine != 1 || !bytes.Equal(spelt.Order.Parameters, plain.Order.Parameters) {
		t.Errorf("engine %d, %s and %v", spelt.Order.Engine, spelt.Order.Parameters, err)
	}
	for _, flags := range [][]string{
		{"--range", "1,3"}, {"--tray", "5"}, {"--player", "careful"}, {"--box", "7x9x5"}, {"--pack-format", "objects"}, {"--redeal", "5"},
		{"--fail-on", "duplicate"}, {"--plan", writeFile(t, "level,target\n1,50%")},
		{"--pack", writeFile(t, `{"level":1,"world":2,"tiles":[[0,0,0,0],[2,0,0,0]]}`)},
	} {
		if drafted, err := drafttest.Draft(t, "night", new(Options), flags...); err != nil || drafted.Order.Engine != extendedEngine {
			t.Errorf("%v needs engine %d: %v", flags, drafted.Order.Engine, err)
		}
	}
}

func TestARangeMayBeAList(t *testing.T) {
	listed, whole := sweep(t, nil, "--range", "5, 1-2"), sweep(t, nil, "--range", "1-5")
	for i, number := range []int{1, 2, 5} {
		if got, want := listed.lines(t)[i], whole.lines(t)[number-1]; got.Number != number || !slices.Equal(got.Board, want.Board) {
			t.Errorf("level %d is not the one that the whole range has", number)
		}
	}
}

func TestAPlanSteersAndABossIsNoOutlier(t *testing.T) {
	plan := writeFile(t, "level,target,tag,skeleton,tiles,symbols\n1-7,95%-83%,,,,\n4,30%,=boss,turtle,,\n6,90%,,,40,\n7,90%,,,,5")
	s := sweep(t, nil, "--plan", plan, "--fail-on", "off-target,outlying")
	s.mustSay(t, "Passed: 7 of 7", "No level is off target.")
	table := s.Files[tableFile]
	if got := strings.Join(column(t, table, "target"), " "); got != "0.950 0.930 0.910 0.300 0.870 0.900 0.900" {
		t.Errorf("the targets are %s", got)
	}
	got := []string{column(t, table, "tag")[3], column(t, table, "skeleton")[3], column(t, table, "tiles")[5], column(t, table, "symbols")[6]}
	if !slices.Equal(got, []string{"'=boss", "Turtle", "40", "5"}) {
		t.Errorf("the plan's tag, skeleton, tiles and symbols became %q", got)
	}
	if alone := sweep(t, nil, "--plan", plan, "--range", "6"); !bytes.Equal(alone.items[0], s.items[5]) {
		t.Error("a planned level depends on the range")
	}

	// The pack keeps the targets, and another plan takes their place.
	own := writeFile(t, string(s.Files[packFile]))
	if again := sweep(t, nil, "--pack", own, "--fail-on", "off-target,outlying"); again.Rejected || !bytes.Equal(again.Files[packFile], s.Files[packFile]) {
		t.Errorf("the sweep's own pack sweeps differently: %s", again.Summary)
	}
	flat := sweep(t, nil, "--pack", own, "--plan", writeFile(t, "level,target,tolerance\n1-7,90%,20%"))
	flat.mustSay(t, "Passed", "Off target, which blocks nothing: level 4.", "Outlying in win rate, which blocks nothing: level 4.")
}

func TestAPlanOfSymbolsLeavesEarlyLevelsSmall(t *testing.T) {
	s := sweep(t, nil, "--plan", writeFile(t, "level,target,symbols\n14-16,99%,3\n17,50%,36"))
	for _, line := range s.lines(t) {
		if line.Number < 17 && len(line.Board) > 72 || line.Number == 17 && line.Board.Symbols() != 36 {
			t.Errorf("level %d has %d tiles and %d symbols", line.Number, len(line.Board), line.Board.Symbols())
		}
	}
}

func TestATargetThatCannotBeReachedIsReported(t *testing.T) {
	easy := writeFile(t, "0 0 0\n0 4 0\n0 8 0\n0 12 0")
	sweep(t, nil, "--layouts", easy, "--range", "1400").mustSay(t, "Passed", "Off target, which blocks nothing: level 1400.", "a win rate of 1.000 for a target of 0.300")
	s := sweep(t, nil, "--layouts", easy, "--plan", writeFile(t, "level,target\n1,95%\n2,30%"), "--fail-on", "off-target")
	s.mustSay(t, "Failed: 1 of 2 levels did not pass the gate (2 solved; 1 off-target).", "level 2 fails on off-target: a win rate of 1.000 for a target of 0.300")
	if !s.Rejected {
		t.Error("the sweep is not rejected")
	}
}

func TestAPackIsPlayedByItsOwnRules(t *testing.T) {
	made := sweep(t, nil, "--range", "1-2", "--match", "3", "--tray", "6", "--player", "careful")
	path := writeFile(t, string(made.Files[packFile]))
	if again := sweep(t, nil, "--pack", path); !bytes.Equal(again.Files[packFile], made.Files[packFile]) || warningsOf(t, "--pack", path, "--match", "3") != "[]" {
		t.Errorf("it sweeps differently: %s", again.Summary)
	}
	flags := []string{"--pack", path, "--tray", "5", "--player", "casual", "--compare", "monday"}
	if got := warningsOf(t, flags...); !strings.Contains(got, "it was made for triples, a tray of 6") || !strings.Contains(got, "the careful player's") {
		t.Errorf("the warnings are %s", got)
	}
	sweep(t, made.Files[tableFile], flags...).mustSay(t, "Rules: triples, a tray of 5", "Sweep monday was of triples, a tray of 6", "other rules, another player")
	sweep(t, made.Files[tableFile], "--range", "1", "--compare", "monday").mustSay(t, "and this one is of pairs, a tray of 4")

	other := writeFile(t, `{"level":9,"rules":{"match":3,"tray":8},"tiles":[[0,0,0,0],[2,0,0,0],[4,0,0,0]]}`)
	if _, err := planFor(t, nil, "--pack", path, "--pack", other); !strings.Contains(describe(err), "and others for triples, a tray of 8") {
		t.Errorf("two games in one sweep give %v", err)
	}
}

func TestOtherRulesDoNotMakeAStoredSolutionWrong(t *testing.T) {
	path := writePack(t,
		mahjong.Level{Number: 1, Board: boardtest.Stack("AA"), Solution: mahjong.Solution{0, 1}},
		mahjong.Level{Number: 2, Board: boardtest.Row("AABB"), Solution: mahjong.Solution{0, 1, 2, 3}},
		mahjong.Level{Number: 3, Board: boardtest.Row("ABBA"), Solution: mahjong.Solution{1, 2, 0, 3}})
	got := column(t, sweep(t, nil, "--pack", path, "--rule", "classic").Files[tableFile], "verdict")
	if !slices.Equal(got, []string{"unsolvable", "unsolvable", "invalid"}) {
		t.Errorf("the verdicts are %v", got)
	}
}

func TestBadStudioOrders(t *testing.T) {
	plan := func(rows string) string { return writeFile(t, "level,target,skeleton,tiles,symbols\n"+rows) }
	mixed, layout := mixedPack(t), writeFile(t, "0 0 0\n0 4 0")
	for want, flags := range map[string][]string{
		"--slots: a guarantee of 5 slots is larger than the tray of 4": {"--slots", "5"},
		"--tray: 0 is too few":                      {"--tray", "0"},
		"--tray: the classic rule has no tray":      {"--rule", "classic", "--tray", "7"},
		"--match: tiles cannot match in sets of 4":  {"--match", "4"},
		`--fail-on: unknown value "duplicates"`:     {"--fail-on", "duplicates"},
		"name one with --compare":                   {"--fail-on", "changed"},
		`--redeal: unknown value "all"`:             {"--redeal", "all"},
		"--redeal: the sweep has no level 6-7":      {"--pack", mixed, "--redeal", "failed,4-7"},
		"so --box would have no effect":             {"--pack", mixed, "--box", "7x9x5"},
		"so --layouts would have no effect":         {"--layouts", layout, "--box", "7x9x5"},
		"--box: 2x2x1 is too small":                 {"--box", "2x2x1"},
		"--plan: the name is empty":                 {"--plan", ""},
		":3: the plan has a gap: level 3 has no":    {"--plan", plan("1-2,50%\n4,50%")},
		":2: the plan has a gap: levels 3-5 have":   {"--plan", plan("1-2,50%"), "--pack", mixed},
		":2: 100 tiles cannot all be matched":       {"--plan", plan("1,50%,,100"), "--match", "3"},
		`:2: there is no skeleton "Tortoise"`:       {"--plan", plan("1,50%,Tortoise")},
		"100 tiles, but the choice is Turtle (144)": {"--plan", plan("1,50%,Turtle,100")},
		":2: 9 symbols need at least 18 tiles, and": {"--plan", plan("1,50%,,16,9")},
		":2: 9 symbols need at least 18 tiles, but": {"--plan", plan("1,50%,,,9"), "--layouts", layout},
		"takes up to 25000":                         {"--range", "1-25001", "--pack-format", "objects"},
		"takes up to 50000":                         {"--plan", plan("1-999999999,50%")},
	} {
		if _, err := planFor(t, nil, flags...); !strings.Contains(describe(err), want) {
			t.Errorf("%v: got %s, want %s", flags, describe(err), want)
		}
	}
	for want, flags := range map[string][]string{
		"levels that are not swept: 6-9":      {"--plan", plan("1-9,50%"), "--pack", mixed},
		"tiles and symbols are not used":      {"--plan", plan("1-5,50%,Turtle"), "--pack", mixed},
		"so none can be off target":           {"--pack", mixed, "--fail-on", "off-target"},
		"pack.jsonl is always in half tiles":  {"--units", "tiles"},
		"can see no more than the casual one": {"--player", "careful", "--free", "cover"},
	} {
		if got := warningsOf(t, flags...); !strings.Contains(got, want) {
			t.Errorf("%v: got %s, want %s", flags, got, want)
		}
	}
}
