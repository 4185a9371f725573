package levels

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

func (s swept) checkFinal(t testing.TB, file string, data []byte) error {
	return s.plan.CheckFinal(t.Context(), []jobs.Batch{{Index: 1, Items: s.items}}, file, data, orders.AllPages)
}

// comparedSweep has failed levels, and levels that were added, changed and removed.
// Its pack lacks levels 6 and 7, of which the earlier sweep had 6.
func comparedSweep(t testing.TB) swept {
	pair := boardtest.Row("AA")
	earlier := sweep(t, nil, "--pack", writePack(t, mahjong.Level{Number: 1, Board: pair}, mahjong.Level{Number: 3, Board: pair}, mahjong.Level{Number: 6, Board: pair})).Files[tableFile]
	return sweep(t, earlier, "--pack", mixedPack(t), "--range", "1-7", "--compare", "monday")
}

func TestFaultsInFinalFilesAreNamed(t *testing.T) {
	s := comparedSweep(t)
	replaced := func(file, old, planted string) []byte {
		return bytes.Replace(s.Files[file], []byte(old), []byte(planted), 1)
	}
	for _, test := range []struct {
		file    string
		planted []byte
		want    string
	}{
		{packFile, nil, "level 1, on line 1, is not as in its batch"},
		{packFile, replaced(packFile, "unsolvable", "solved"), "level 3, on line 3,"},
		{tableFile, nil, "the file is empty"},
		{tableFile, replaced(tableFile, "3,unsolvable", "3,solved"), `row 4, for level 3, has "solved" as its verdict and should have "unsolvable"`},
		{tableFile, replaced(tableFile, "false", "true"), `level 1, has "true" as its outlier`},
		{tableFile, replaced(tableFile, "needs 3", "needs 2"), "as its reason"},
		{junitFile, nil, "the file has no tests"},
		{junitFile, replaced(junitFile, `failures="5"`, `failures="0"`), `has failures="0" and should have "5"`},
		{junitFile, replaced(junitFile, `type="unsolvable"`, `type="undecided"`), `in <testcase name="level 3">, <failure> has type="undecided"`},
		{junitFile, replaced(junitFile, "></testcase>", "><skipped/></testcase>"), `<testcase name="level 1"> has a <skipped>`},
		{changesFile, replaced(changesFile, "6,removed", "6,verdict"), `for level 6, has "verdict" as its changed and should have "removed"`},
		{changesFile, bytes.Split(s.Files[changesFile], []byte("6,removed"))[0], "it ends before level 6"},
		{changesFile, append(slices.Clone(s.Files[changesFile]), "7,added,,,,,,,,,,,,,,\n"...), "for level 7, should not be there"},
	} {
		if err := s.checkFinal(t, test.file, test.planted); !strings.Contains(describe(err), test.want) {
			t.Errorf("%s: got %v, want %s", test.file, err, test.want)
		}
	}
}

func TestAuditReadsFinalFilesBack(t *testing.T) {
	earlier := sweep(t, nil, "--range", "2-4").Files[tableFile]
	s := sweep(t, earlier, "--range", "1-3", "--compare", "monday")
	for _, inputs := range []jobs.Inputs{{earlierInput: earlier}, nil} {
		found, err := auditWith(t, s.Files, inputs, orders.AllPages)
		if err != nil || len(found[0].ReadBack) != 5 || found[0].LackedEarlier != (inputs == nil) {
			t.Fatalf("got %+v and %v", found, err)
		}
		for _, file := range s.plan.Shape().FinalFiles {
			files := maps.Clone(s.Files)
			files[file] = bytes.Replace(files[file], []byte("1"), []byte("2"), 3)
			if _, err := auditWith(t, files, inputs, orders.AllPages); !strings.Contains(describe(err), file+": ") {
				t.Errorf("a changed %s gives %v", file, err)
			}
		}
	}
}

// madeUpSweep finishes a sweep of results that no gate gave, to reach what real
// sweeps seldom do. Its earlier sweep is another such.
func madeUpSweep(t testing.TB, random *rand.Rand, count int, verdicts ...mahjong.Verdict) swept {
	hostile := []string{"=1+1", "\r\n", "\t", `"`, "<&>]]>", "\x01", "🀄", "e\u0301", "שלום", "\u00a0", "...", "Not shown here: ", "Level 1", "₹", strings.Repeat("W", 90), "a word "}
	text := func(parts int) (text string) {
		for range parts {
			text += hostile[random.IntN(len(hostile))]
		}
		return text
	}
	first := []int{0, 1, pack.MaxNumber - 3*count}[random.IntN(3)]
	results := func() (results []pack.Line) {
		for i := range count {
			r := gate.Result{Level: mahjong.Level{Number: first + 3*i + random.IntN(2), Skeleton: text(1), Board: boardtest.Stack("AABB"[:2+2*random.IntN(2)])}}
			r.Verdict, r.Difficulty = verdicts[random.IntN(len(verdicts))], gate.Difficulty{Moves: random.IntN(23_000), ThreeSlots: random.IntN(3), Wins: random.IntN(gate.Plays + 1)}
			if r.Verdict != mahjong.Solved {
				r.Reason = "because " + text(random.IntN(30))
			}
			if r.Verdict == mahjong.Invalid && random.IntN(2) == 0 {
				r = gate.Refuse(mahjong.Level{Number: r.Number}, errMissing)
			}
			results = append(results, pack.Line{Result: r})
		}
		return results
	}
	p, err := planFor(t, nil, "--range", fmt.Sprint("1-", count), "--stray", fmt.Sprint(1+random.IntN(60)))
	check(t, err)
	p.Range, p.order.Name = nil, jobs.Name(strings.Repeat("w", 1+random.IntN(63)))
	if random.IntN(2) == 0 {
		lines := results()
		earlier, _ := p.sweepOf(lines)
		p.earlier, err = readTable(p.encodeTable(earlier.Levels, lines))
		p.Compare = p.order.Name + "1"
		check(t, err)
	}
	s := swept{plan: p}
	for _, result := range results() {
		item, err := result.Marshal()
		check(t, err)
		s.items = append(s.items, item)
	}
	s.Outcome, err = p.Finish(t.Context(), []jobs.Batch{{Index: 1, Items: s.items}})
	check(t, err)
	return s
}

// A false alarm would fail a studio's sweep.
func TestFinalFilesOfAnySweepPass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sweeps := []swept{comparedSweep(t), madeUpSweep(t, random, report.MaxListed+150, mahjong.Undecided), madeUpSweep(t, random, 1001, mahjong.Solved)}
	for range 30 {
		sweeps = append(sweeps, madeUpSweep(t, random, 1+random.IntN(1+random.IntN(60)), verdicts[:1+random.IntN(len(verdicts))]...))
	}
	for i, s := range sweeps {
		for _, file := range s.plan.Shape().FinalFiles {
			if err := s.checkFinal(t, file, s.Files[file]); err != nil {
				t.Errorf("sweep %d: %s: %v", i, file, err)
			}
		}
	}
}

func FuzzFinalFiles(f *testing.F) {
	s := comparedSweep(f)
	for _, file := range s.plan.Shape().FinalFiles {
		f.Add(s.Files[file])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range s.plan.Shape().FinalFiles {
			if err := s.checkFinal(t, file, data); file == packFile && (err == nil) != bytes.Equal(data, s.Files[file]) {
				t.Errorf("%q gives %v", data, err)
			}
		}
	})
}

// BenchmarkCheckFinal reads the files of a default sweep back.
func BenchmarkCheckFinal(b *testing.B) {
	s := sweep(b, nil, "--range", "1-1500")
	for b.Loop() {
		for _, file := range s.plan.Shape().FinalFiles {
			check(b, s.checkFinal(b, file, s.Files[file]))
		}
	}
}
