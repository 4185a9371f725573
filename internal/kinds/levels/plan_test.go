package levels

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
)

// These pin boards, solutions and difficulties. A change needs a new engine version.
func TestGoldenPacks(t *testing.T) {
	packs := map[string]jobs.Digest{
		"1-20":      "eb3f2c02e52317eae6701e9093d384e4cd9ef5e1f2feb66b9f12dd537f325818",
		"1491-1500": "b7d536b659fa634fb377cfb8bb461f78d5f6a4f0289bc674e7e606b6f2f51b1e",
	}
	if testutil.Long() {
		packs["1-1500"] = "035db47cd6e8714e62d80113a49b114fb4a78b42b6df17fbdfa6e27993f987e0"
	}
	for levels, want := range packs {
		s := sweep(t, nil, "--range", levels)
		if got := jobs.DigestOf(s.Files[packFile]); got != want || s.Rejected {
			t.Errorf("levels %s hash to %s, want %s: %s", levels, got, want, s.Summary)
		}
	}
}

func TestLevelIsTheSameInAnyRangeAndInAPack(t *testing.T) {
	alone, among := sweep(t, nil, "--range", "700"), sweep(t, nil, "--range", "696-702", "--batch", "3")
	if !bytes.Equal(alone.items[0], among.items[4]) {
		t.Errorf("level 700 is\n%s\nand\n%s", alone.items[0], among.items[4])
	}
	again := sweep(t, among.Files[tableFile], "--pack", writeFile(t, string(among.Files[packFile])), "--compare", "before")
	if !bytes.Equal(again.Files[packFile], among.Files[packFile]) || !strings.Contains(again.Summary, "No level changed since sweep before.") {
		t.Errorf("a sweep's own pack sweeps differently: %s", again.Summary)
	}
}

func TestOrderOfLayoutsDoesNotMatter(t *testing.T) {
	a, b := writeFile(t, "0 0 0\n0 4 0"), writeFile(t, "0 0 0\n0 0 1")
	first, err := drafttest.Draft(t, "night", new(Options), "--layouts", a, b)
	check(t, err)
	second, err := drafttest.Draft(t, "night", new(Options), "--layouts", b, a, b)
	check(t, err)
	if !bytes.Equal(first.Inputs[skeletonsInput], second.Inputs[skeletonsInput]) {
		t.Errorf("got\n%sand\n%s", first.Inputs[skeletonsInput], second.Inputs[skeletonsInput])
	}
}

func TestBadOrders(t *testing.T) {
	mixed := mixedPack(t)
	var long strings.Builder
	for i := range mahjong.MaxTiles {
		fmt.Fprintln(&long, i/30*2, i%30*2, 0)
	}
	for want, flags := range map[string][]string{
		"neither a number nor a range": {"--range", "1..5"},
		"write it as 3-9":              {"--range", "9-3"},
		"goes past level":              {"--range", "1-9999999999"},
		"count from 1":                 {"--range", "0-5"},
		"takes up to 50000":            {"--range", "1-50001"},
		"takes up to 8000":             {"--range", "1-8001", "--layouts", writeFile(t, long.String())},
		"--batch: 0":                   {"--batch", "0"},
		"--steps: 0":                   {"--steps", "0"},
		"--stray: 101":                 {"--stray", "101"},
		"is not a valid name":          {"--compare", "out/monday"},
		"use one of the two":           {"--pack", mixed, "--layouts", mixed},
		"its levels are within 1-5":    {"--pack", mixed, "--range", "6-9"},
		"does not exist":               {"--pack", mixed + "x"},
		"--pack: the name is empty":    {"--pack", ""},
		"--layouts: the name is empty": {"--layouts", ""},
	} {
		if _, err := planFor(t, nil, flags...); !strings.Contains(describe(err), want) {
			t.Errorf("%v: got %v, want %s", flags, err, want)
		}
	}
	if _, err := planFor(t, []byte("series,card\n"), "--compare", "bingo"); !strings.Contains(describe(err), "does not have the columns") {
		t.Errorf("comparing with another table: %v", err)
	}
}

func TestCheckRejectsForgeries(t *testing.T) {
	packed, generated := sweep(t, nil, "--pack", mixedPack(t)), sweep(t, nil, "--range", "1-3")
	solved := func(r *gate.Result, board mahjong.Board) {
		r.Verdict, r.Reason, r.Board, r.Solution, r.Moves = mahjong.Solved, "", board, mahjong.Solution{0, 3, 1, 2}, 4
	}
	failed := func(verdict mahjong.Verdict) func(*gate.Result) {
		return func(r *gate.Result) { r.Verdict, r.Reason, r.Solution = verdict, "because", nil }
	}
	for _, test := range []struct {
		of    swept
		level int
		forge func(*gate.Result)
		want  string
	}{
		{packed, 3, func(r *gate.Result) { r.Verdict, r.Reason = mahjong.Solved, "" }, "called solved and has no solution"},
		{packed, 3, func(r *gate.Result) { solved(r, r.Board) }, "its solution is wrong"},
		{packed, 3, func(r *gate.Result) { solved(r, boardtest.Row("ABBA")) }, "its board is not the pack's"},
		{packed, 5, func(r *gate.Result) { solved(r, r.Board) }, "the stored solution is wrong"},
		{packed, 1, func(r *gate.Result) { solved(r, r.Board) }, "its solution is not the pack's"},
		{packed, 1, failed(mahjong.Unsolvable), "its solution is not the pack's"},
		{packed, 2, failed(mahjong.Invalid), "nothing is wrong with it"},
		{packed, 2, failed("fine"), "is not a verdict"},
		{packed, 2, func(r *gate.Result) { r.Verdict, r.Reason = mahjong.Unsolvable, "because" }, "has a solution"},
		{packed, 2, func(r *gate.Result) { r.Reason = "because" }, "reason does not fit"},
		{packed, 2, func(r *gate.Result) { r.Moves = 2 }, "2 moves cannot clear 4 tiles"},
		{packed, 2, func(r *gate.Result) { r.ThreeSlots = 5 }, "cannot be full 5 times"},
		{packed, 2, func(r *gate.Result) { r.Wins = gate.Plays + 1 }, "has a win rate of"},
		{packed, 2, func(r *gate.Result) { r.Number = 1 }, "level 1 is in its place"},
		{generated, 2, failed(mahjong.Undecided), "every generated level has one"},
		{generated, 2, func(r *gate.Result) { solved(r, boardtest.Row("ABBA")) }, "none of the order's skeletons"},
		{generated, 1, func(r *gate.Result) { r.Level = mahjong.NewGenerator("other").Level(1); r.Moves = len(r.Board) }, "not the one that the seed gives"},
	} {
		items := slices.Clone(test.of.items)
		result, err := pack.ParseLine(items[test.level-1])
		check(t, err)
		test.forge(&result.Result)
		items[test.level-1], err = result.Marshal()
		check(t, err)
		if _, err := test.of.plan.Check(jobs.Place{Batch: 1}, items); !strings.Contains(describe(err), test.want) {
			t.Errorf("level %d: got %v, want %s", test.level, err, test.want)
		}
	}

	smuggled := slices.Clone(packed.items)
	smuggled[0] = append([]byte("\n"), smuggled[0]...)
	for want, items := range map[string][]jobs.Item{"came with 4 levels": packed.items[:4], "not as a sweep writes it": smuggled} {
		if _, err := packed.plan.Check(jobs.Place{Batch: 1}, items); !strings.Contains(describe(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMakeStopsWithItsContext(t *testing.T) {
	p, err := planFor(t, nil)
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Make(ctx, jobs.Place{Batch: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The ratio of the two says how many workers one collector's core keeps up with.
func BenchmarkBatch(b *testing.B) {
	s, place := sweep(b, nil, "--range", "726-775"), jobs.Place{Batch: 1}
	b.Run("make", func(b *testing.B) {
		for b.Loop() {
			_, err := s.plan.Make(b.Context(), place)
			check(b, err)
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			_, err := s.plan.Check(place, s.items)
			check(b, err)
		}
	})
}

func TestUnitAgreesWithTheCount(t *testing.T) {
	for levels, want := range map[string]string{"7": "level", "7-8": "levels"} {
		p, err := planFor(t, nil, "--range", levels)
		check(t, err)
		if got := p.Shape().Unit; got != want {
			t.Errorf("--range %s is counted in %q, want %q", levels, got, want)
		}
	}
}
