package levels

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// numbered returns count lines, in each of which format has the line's number.
func numbered(format string, count int) string {
	var text strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&text, format+"\n", n)
	}
	return text.String()
}

func TestAPlanKnowsItsMemory(t *testing.T) {
	levels := make([]mahjong.Level, 3000)
	for i := range levels {
		levels[i] = mahjong.Level{Number: i + 1, Board: boardtest.Row("ABCCBA")}
		levels[i].Board[0].Y, levels[i].Board[5].Y = 2*(i%100), 2*(i/100)
	}
	packFlag := "--pack=" + writePack(t, levels...)
	var skeletons []*mahjong.Skeleton
	for i := range 100 {
		s, err := mahjong.NewSkeleton(fmt.Sprint(i), mahjong.Rules{}.Skeletons()[i%4].Positions())
		check(t, err)
		skeletons = append(skeletons, s)
	}
	stored, err := encodeSkeletons(skeletons)
	check(t, err)
	earlier := "level,verdict,board,moves,three_slots,win_rate,neighbours_win_rate,outlier,skeleton,tiles,symbols,reason\n" +
		numbered("%d,solved,b0123456789abcdef,144,3,0.500,0.500,false,turtle,144,36,", 5000)

	for name, c := range map[string]struct {
		flags  []string
		inputs jobs.Inputs
		use    func(jobs.Plan)
	}{
		"a pack": {flags: []string{packFlag}},
		"a swept pack": {flags: []string{packFlag, "--batch=5000"}, use: func(p jobs.Plan) {
			items, err := p.Make(t.Context(), jobs.Place{Batch: 1})
			check(t, err)
			_, err = p.(*plan).measuredLines(t.Context(), items)
			check(t, err)
		}},
		"generated levels":  {flags: []string{"--range=1-50000"}},
		"skeletons":         {flags: []string{"--range=1-1"}, inputs: jobs.Inputs{skeletonsInput: stored}},
		"a box":             {flags: []string{"--range=1-500", "--box=7x9x5"}},
		"a designer's plan": {flags: []string{"--range=1-1", "--plan=" + writeFile(t, "level,target\n"+numbered("%d,50%%", 5000))}},
		"an earlier sweep":  {flags: []string{"--range=1-1", "--compare=before"}, inputs: jobs.Inputs{earlierInput: []byte(earlier)}},
	} {
		t.Run(name, func(t *testing.T) {
			drafted, err := drafttest.Draft(t, "night", new(Options), c.flags...)
			check(t, err)
			if c.inputs != nil {
				drafted.Inputs = c.inputs
			}
			drafttest.CheckMemoryBytes(t, Kind{}, drafted, c.use)
		})
	}
}

func TestASweepIsFinishedFromOutlinesAsFromWholeLines(t *testing.T) {
	t.Parallel()
	named := `{"level":6,"tiles":[[0,0,0,"fox"],[2,0,0,"owl"]],"music":"drums"}` + "\n"
	s := sweep(t, nil, "--pack", mixedPack(t), "--pack", writeFile(t, named), "--pack-format=objects")
	outlines, err := s.plan.measuredLines(t.Context(), s.items)
	check(t, err)
	for _, line := range outlines {
		if line.Board != nil || line.Solution != nil || !line.Own.IsZero() {
			t.Errorf("level %d is held whole", line.Number)
		}
	}
	lines := s.lines(t)
	check(t, s.plan.efforts.fill(t.Context(), lines))
	whole, _ := s.plan.sweepOf(lines)
	pdf, err := report.Render(t.Context(), whole)
	check(t, err)
	objects, err := pack.Objects(lines, s.plan.source.origin(), s.plan.Units)
	check(t, err)
	for name, want := range map[string][]byte{reportFile: pdf, objectsFile: objects, tableFile: s.plan.encodeTable(whole.Levels, lines)} {
		if !bytes.Equal(s.Files[name], want) {
			t.Errorf("%s differs", name)
		}
	}
}
