package levels

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func writePack(t testing.TB, levels ...mahjong.Level) string {
	t.Helper()
	var lines []jobs.Item
	for _, level := range levels {
		line, err := pack.Line{Result: gate.Result{Level: level}}.Marshal()
		check(t, err)
		lines = append(lines, line)
	}
	return writeFile(t, string(joinLines(lines)))
}

// mixedPack has each case that a check must tell apart, out of order.
func mixedPack(t testing.TB) string {
	t.Helper()
	return writePack(t,
		mahjong.Level{Number: 4, Board: boardtest.Row("AB"), Skeleton: `=cmd|"<&>" 🀄`},
		mahjong.Level{Number: 1, Board: boardtest.Row("ABBA"), Solution: mahjong.Solution{3, 0, 2, 1}},
		mahjong.Level{Number: 2, Board: boardtest.Stack("AABB")},
		mahjong.Level{Number: 3, Board: boardtest.Row("ABAB")},
		mahjong.Level{Number: 5, Board: boardtest.Row("ABBA"), Solution: mahjong.Solution{1, 2, 0, 3}},
	)
}

// planFor does what a producer does with the flags, given an earlier levels.csv or nil.
func planFor(t testing.TB, earlier []byte, flags ...string) (*plan, error) {
	t.Helper()
	drafted, err := drafttest.Draft(t, "night", new(Options), flags...)
	if err != nil {
		return nil, err
	}
	if earlier != nil {
		drafted.Inputs[earlierInput], drafted.Order.Inputs[earlierInput] = earlier, jobs.DigestOf(earlier)
	}
	return newPlan(drafted.Order, drafted.Inputs)
}

// describe words an error as the command line does.
func describe(err error) string {
	if err == nil {
		return "no error"
	}
	return problem.Flags.Describe(err)
}

// A swept is a finished sweep, with every file of its folder.
type swept struct {
	jobs.Outcome
	plan  *plan
	items []jobs.Item
}

func sweep(t testing.TB, earlier []byte, flags ...string) swept {
	t.Helper()
	p, err := planFor(t, earlier, flags...)
	check(t, err)
	s := swept{plan: p}
	var batches []jobs.Batch
	for i := range p.Shape().Sizes {
		place := jobs.Place{Batch: i + 1}
		items, err := p.Make(t.Context(), place)
		check(t, err)
		_, err = p.Check(place, items)
		check(t, err)
		batches, s.items = append(batches, jobs.Batch{Index: i + 1, Items: items}), append(s.items, items...)
	}
	s.Outcome, err = p.Finish(t.Context(), batches)
	check(t, err)
	if names := p.Shape().FinalFiles; len(s.Files) != len(names) || slices.ContainsFunc(names, func(name string) bool { return s.Files[name] == nil }) {
		t.Fatalf("the sweep made %d files and promised %v", len(s.Files), names)
	}

	for _, batch := range batches {
		s.Files[jobs.BatchFile(batch.Index, dataExtension)], err = p.Encode(batch)
		check(t, err)
	}
	s.Files[jobs.OrderFile], err = json.Marshal(p.order)
	check(t, err)
	s.Files[jobs.ManifestFile], err = json.Marshal(jobs.Manifest{Format: jobs.Format, Count: len(s.items), Rejected: s.Rejected})
	check(t, err)
	return s
}
