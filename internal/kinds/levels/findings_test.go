package levels

import (
	"bytes"
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// lateAmongEarly is the first thirty levels, with level 1,450 in the place of the 15th.
var lateAmongEarly = sync.OnceValue(func() (levels []mahjong.Level) {
	generator := mahjong.NewGenerator(defaultSeed)
	for number := 1; number <= 30; number++ {
		levels = append(levels, generator.Level(number))
	}
	levels[14] = generator.Level(1450)
	levels[14].Number = 15
	return levels
})

// supplemented adds what the collector adds.
func (s swept) supplemented(t testing.TB) swept {
	t.Helper()
	files, summary, err := s.plan.Supplement(t.Context(), []jobs.Batch{{Index: 1, Items: s.items}})
	check(t, err)
	maps.Copy(s.Files, files)
	s.Summary += "\n" + summary
	return s
}

func TestALateLevelAmongEarlyOnesStraysOnAllMeasures(t *testing.T) {
	path := writePack(t, lateAmongEarly()...)
	plain, gated := sweep(t, nil, "--pack", path).supplemented(t), sweep(t, nil, "--pack", path, "--fail-on", "outlying").supplemented(t)
	file := plain.Files[outliersFile]
	if !slices.Equal(column(t, file, "level"), []string{"15", "15", "15"}) || !slices.Equal(column(t, file, "measure"), []string{"win_rate", "moves", "three_slots"}) {
		t.Errorf("outliers.csv is\n%s", file)
	}
	if plain.plan.order.Engine != 1 || plain.Rejected || !gated.Rejected || !bytes.Equal(file, gated.Files[outliersFile]) {
		t.Errorf("the two engines disagree:\n%s\n%s", plain.Summary, gated.Summary)
	}
	plain.mustSay(t, "Outlying in win rate, which blocks nothing: level 15.", "Outlying in moves or three-slot moments, which blocks nothing: level 15.")

	// The audit finds the collector's file by the manifest.
	plain.Files[jobs.ManifestFile] = []byte(`{"format":1,"count":30,"files":[{"path":"outliers.csv"}]}`)
	if found, err := auditWith(t, plain.Files, nil, orders.AllPages); err != nil || !slices.Contains(found[0].ReadBack, outliersFile) {
		t.Errorf("got %+v and %v", found, err)
	}
	plain.Files[outliersFile], _, _ = bytes.Cut(file, []byte("15,three_slots"))
	if _, err := auditWith(t, plain.Files, nil, orders.AllPages); !strings.Contains(describe(err), "outliers.csv: it ends before level 15") {
		t.Errorf("a missing row gives %v", err)
	}
}

func TestALateLevelStraysInOtherGamesToo(t *testing.T) {
	for _, game := range []string{"--player careful", "--match 3 --free cover"} {
		items := sweep(t, nil, strings.Fields("--range 1-12,1450 "+game)...).items
		items[5] = bytes.Replace(items[12], []byte(`"level":1450`), []byte(`"level":6`), 1)
		file := sweep(t, nil, "--pack", writeFile(t, string(joinLines(items[:12])))).Files[outliersFile]
		if !slices.Equal(column(t, file, "level"), []string{"6", "6", "6"}) {
			t.Errorf("with %s, outliers.csv is\n%s", game, file)
		}
	}
}

func TestAnOrdinarySweepHasFewOutliers(t *testing.T) {
	levels := "1-60"
	if testutil.Long() {
		levels = "1-1500"
	}
	s := sweep(t, nil, "--range", levels).supplemented(t)
	if flagged := slices.Compact(column(t, s.Files[outliersFile], "level")); 50*len(flagged) > len(s.items) {
		t.Errorf("more than 2%% of levels %s are outlying: %v", levels, flagged)
	}
}

// everyFinding is a sweep of levels 1 to 5 in which 2 repeats 1, 3 is far off its
// target, 4 has been dealt again, and 6 is gone.
func everyFinding(t testing.TB, failOn ...string) swept {
	row := func(number int, letters string) mahjong.Level {
		return mahjong.Level{Number: number, Board: boardtest.Row(letters)}
	}
	levels := []mahjong.Level{row(1, "ABBA"), row(2, "ABBA"), row(3, "AA"), row(4, "ABAB"), row(5, "CC")}
	earlier := sweep(t, nil, "--pack", writePack(t, append(levels, row(6, "DD"))...)).Files[tableFile]
	flags := []string{"--pack", writePack(t, levels...), "--compare", "monday", "--redeal", "failed", "--pack-format", "objects",
		"--plan", writeFile(t, "level,target,tag\n1-5,100%-96%,\n3,30%,boss")}
	for _, finding := range failOn {
		flags = append(flags, "--fail-on", finding)
	}
	return sweep(t, earlier, flags...)
}

func TestEachFindingCanFailTheSweep(t *testing.T) {
	if s := everyFinding(t); s.Rejected || strings.Contains(string(s.Files[junitFile]), "<failure") {
		t.Errorf("findings alone fail the sweep:\n%s", s.Summary)
	}
	for finding, want := range map[string]string{
		"duplicate":  "level 2 fails on duplicate: the same board as level 1",
		"off-target": "level 3 fails on off-target: a win rate of 1.000 for a target of 0.300",
		"outlying":   "level 3 fails on outlying: a win rate of 1.000 for a target of 0.300",
		"changed":    "level 6 fails on changed: removed",
	} {
		s := everyFinding(t, finding)
		if s.mustSay(t, "Failed: ", want); !s.Rejected || !strings.Contains(string(s.Files[junitFile]), `<failure type="`+finding+`" message="`+want) {
			t.Errorf("rejected is %t, with\n%s", s.Rejected, s.Files[junitFile])
		}
		if _, err := auditFiles(t, s.Files); !strings.Contains(describe(err), "fails on "+finding) {
			t.Errorf("the audit gives %v", err)
		}
		s.Files[jobs.ManifestFile] = bytes.Replace(s.Files[jobs.ManifestFile], []byte(`"rejected":true`), []byte(`"rejected":false`), 1)
		if _, err := auditFiles(t, s.Files); !strings.Contains(describe(err), "its outcome is not that of the levels") {
			t.Errorf("a manifest that hides the failure gives %v", err)
		}
	}
}

func TestEveryCellOfEveryTableIsChecked(t *testing.T) {
	s := everyFinding(t, "duplicate", "changed")
	for _, file := range s.plan.Shape().FinalFiles {
		check(t, s.checkFinal(t, file, s.Files[file]))
	}
	for _, file := range []string{tableFile, outliersFile, changesFile} {
		rows, err := csv.NewReader(bytes.NewReader(s.Files[file])).ReadAll()
		if check(t, err); len(rows) < 2 {
			t.Fatalf("%s has no rows", file)
		}
		for _, row := range rows[1:] {
			for i, cell := range row {
				row[i] += "1"
				if err := s.checkFinal(t, file, encodeCSV(rows)); !strings.Contains(describe(err), "as its "+rows[0][i]) {
					t.Errorf("%s: a wrong %s gives %v", file, rows[0][i], err)
				}
				row[i] = cell
			}
		}
	}
	for _, test := range []struct{ file, old, planted, want string }{
		{junitFile, `type="duplicate"`, `type="changed"`, `has type="changed"`},
		{junitFile, `name="level 6"`, `name="level 7"`, `has name="level 7"`},
		{junitFile, "off-target: a win rate of 1.000", "off-target: a win rate of 0.300", "<system-out> says"},
		{objectsFile, `"boss"`, `"rest"`, "level 3"},
	} {
		if err := s.checkFinal(t, test.file, bytes.Replace(s.Files[test.file], []byte(test.old), []byte(test.planted), 1)); !strings.Contains(describe(err), test.want) {
			t.Errorf("%s: got %v, want %s", test.file, err, test.want)
		}
	}
}

func TestCheckRejectsForgedTargetsAndRules(t *testing.T) {
	packed := everyFinding(t)
	generated := sweep(t, nil, "--box", "5x5x3", "--redeal", "1", "--plan", writeFile(t, "level,target,symbols\n1-3,95%,3"))
	second := generated.lines(t)[1]
	for _, test := range []struct {
		of    swept
		level int
		forge func(*pack.Line)
		want  string
	}{
		{packed, 3, func(l *pack.Line) { l.Target = 1 }, "its target or its tag"},
		{packed, 3, func(l *pack.Line) { l.Tolerance = 0.9 }, "its target or its tag"},
		{packed, 3, func(l *pack.Line) { l.Rules.Slots = 3 }, "its rules or its player"},
		{packed, 3, func(l *pack.Line) { l.Player = mahjong.Careful }, "its rules or its player"},
		{packed, 4, func(l *pack.Line) { l.Redealt = false }, "its board is not the pack's"},
		{packed, 4, func(l *pack.Line) { l.Board[3].X += 2 }, "its board is not the pack's"},
		{generated, 2, func(l *pack.Line) { l.Redealt = true }, "should have been left as it was"},
		{generated, 2, func(l *pack.Line) { l.Tag = "boss" }, "its target or its tag"},
		{generated, 3, func(l *pack.Line) { *l = second; l.Number = 3 }, "none of the order's skeletons"},
		{generated, 3, func(l *pack.Line) {
			for i := range l.Board {
				l.Board[i].Symbol = 0
			}
		}, "it has 1 symbols, and the plan asks for 3"},
	} {
		items, line := slices.Clone(test.of.items), test.of.lines(t)[test.level-1]
		test.forge(&line)
		var err error
		items[test.level-1], err = line.Marshal()
		check(t, err)
		if _, err := test.of.plan.Check(jobs.Place{Batch: 1}, items); !strings.Contains(describe(err), test.want) {
			t.Errorf("level %d: got %v, want %s", test.level, err, test.want)
		}
	}
}

func TestAuditHoldsLevelsToThePlan(t *testing.T) {
	const row = `[{"levels":"1-3","target":{"from":950,"to":901},"tolerance":200,"tag":"t","skeleton":"turtle","tiles":{"from":144,"to":144},"symbols":{"from":3,"to":4}}]`
	s := sweep(t, nil, "--plan", writeFile(t, "level,target,tolerance,tag,skeleton,tiles,symbols\n1-3,95%-90.1%,20%,t,turtle,144,3-4"))
	if found, err := auditWith(t, s.Files, jobs.Inputs{planInput: []byte(row)}, orders.DataOnly); err != nil || found[0].LackedPlan {
		t.Fatalf("got %+v and %v", found, err)
	}
	facts := newSweepFacts(s.plan.order, s.plan.parameters, s.lines(t))
	for want, change := range map[string][2]string{
		"level 3 is not in the plan": {`"1-3","target":{"from":950,"to":901`, `"1-2","target":{"from":950,"to":926`},
		"target":                     {"901", "903"}, "tolerance": {"200", "100"}, "tag": {`"t"`, `"u"`},
		"skeleton": {"turtle", "tower"}, "tiles": {`"to":144`, `"to":148`}, "symbols": {`"to":4`, `"to":3`},
	} {
		if err := facts.checkPlanFollowed([]byte(strings.Replace(row, change[0], change[1], 1))); !strings.Contains(describe(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLevelsAcrossAGapInTheRangeAreNoNeighbours(t *testing.T) {
	flags := []string{"--range", "1-4,6,1450", "--fail-on", "outlying"}
	s := sweep(t, nil, flags...).checked(t)
	s.mustSay(t, "Passed: 6 of 6")
	sweep(t, nil, append(flags, "--redeal", "outlying")...).mustSay(t, "No level was dealt again.")

	// A short gap parts nothing.
	sweep(t, nil, "--pack", writePack(t, lateAmongEarly()...), "--range", "5-10,15").checked(t).mustSay(t, "Outlying in win rate, which blocks nothing: level 15.")
}
