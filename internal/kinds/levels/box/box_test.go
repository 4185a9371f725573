package box

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

var (
	phone   = Size{7, 9, 5}
	triples = mahjong.Rules{Match: 3, Free: mahjong.ByCover}
)

func always(tiles int) func(int) int { return func(int) int { return tiles } }

func skeleton(t testing.TB, g *Generator, level int) *mahjong.Skeleton {
	s, err := g.Skeleton(level)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// flaw says why positions at the origin are not a good skeleton for a box, or "".
func flaw(positions []mahjong.Position, size Size) string {
	tiles, quarters, right := map[mahjong.Position]bool{}, map[mahjong.Position]bool{}, 0
	quartersOf := func(p mahjong.Position, z int) []mahjong.Position {
		return []mahjong.Position{{X: p.X, Y: p.Y, Z: z}, {X: p.X + 1, Y: p.Y, Z: z}, {X: p.X, Y: p.Y + 1, Z: z}, {X: p.X + 1, Y: p.Y + 1, Z: z}}
	}
	for _, p := range positions {
		tiles[p], right = true, max(right, p.X)
		for _, quarter := range quartersOf(p, p.Z) {
			quarters[quarter] = true
		}
	}
	for _, p := range positions {
		inTheAir := slices.DeleteFunc(quartersOf(p, p.Z-1), func(q mahjong.Position) bool { return q.Z < 0 || quarters[q] })
		switch {
		case p.X+2 > 2*size.Across || p.Y+2 > 2*size.Down || p.Z >= size.Layers:
			return "outside"
		case !tiles[mahjong.Position{X: right - p.X, Y: p.Y, Z: p.Z}]:
			return "lopsided"
		case len(inTheAir) > 1:
			return "unsupported"
		}
	}
	return ""
}

// outline is the same for shapes that one of a square's symmetries and a move make equal.
func outline(positions []mahjong.Position) string {
	views := make([]string, 8)
	for view := range views {
		xs, ys := make([]int, len(positions)), make([]int, len(positions))
		for i, p := range positions {
			if xs[i], ys[i] = p.X*(1-view&1*2), p.Y*(1-view&2); view&4 != 0 {
				xs[i], ys[i] = ys[i], xs[i]
			}
		}
		left, top, cells := slices.Min(xs), slices.Min(ys), make([]rune, len(positions))
		for i, p := range positions {
			cells[i] = rune(p.Z*1600 + (ys[i]-top)*40 + xs[i] - left)
		}
		slices.Sort(cells)
		views[view] = string(cells)
	}
	return slices.Min(views)
}

func TestTheChecksFindPlantedFaults(t *testing.T) {
	at := func(x, y, z int) mahjong.Position { return mahjong.Position{X: x, Y: y, Z: z} }
	for want, positions := range map[string][]mahjong.Position{
		"":            {at(0, 0, 0), at(2, 0, 0), at(1, 0, 1)},
		"outside":     {at(0, 17, 0)},
		"lopsided":    {at(0, 0, 0), at(2, 0, 0), at(0, 0, 1)},
		"unsupported": {at(0, 0, 0), at(0, 1, 1)},
	} {
		if got := flaw(positions, phone); got != want {
			t.Errorf("%v is %q, want %q", positions, got, want)
		}
	}
	ell := outline([]mahjong.Position{at(0, 0, 0), at(2, 0, 0), at(4, 0, 0), at(0, 2, 0)})
	if ell != outline([]mahjong.Position{at(7, 1, 0), at(7, 3, 0), at(7, 5, 0), at(5, 5, 0)}) {
		t.Error("an L that is turned and moved is called another shape")
	}
	if ell == outline([]mahjong.Position{at(0, 0, 0), at(2, 0, 0), at(4, 0, 0), at(2, 2, 0)}) {
		t.Error("a T is called an L")
	}
}

func TestSkeletonsAreSoundAndUnlike(t *testing.T) {
	type sweep struct {
		spec   Spec
		levels int
	}
	sweeps := map[string]sweep{
		"triples":         {Spec{Size: phone, Rules: triples}, 1500},
		"pairs":           {Spec{Size: phone}, 200},
		"one size":        {Spec{Size: Size{5, 5, 3}, Tiles: always(30)}, 200},
		"classic triples": {Spec{Size: Size{12, 7, 4}, Rules: mahjong.Rules{Match: 3, Rule: mahjong.ClassicRule}}, 30},
	}
	if testutil.Long() {
		sweeps["a run of triples"] = sweep{Spec{Size: phone, Rules: triples}, Run}
		sweeps["a run of pairs"] = sweep{Spec{Size: phone}, Run}
		sweeps["1,500 of 72 tiles"] = sweep{Spec{Size: phone, Rules: triples, Tiles: always(72)}, 1500}
		sweeps["classic pairs"] = sweep{Spec{Size: phone, Rules: mahjong.Rules{Rule: mahjong.ClassicRule}}, 1500}
		sweeps["small phone"] = sweep{Spec{Size: Size{5, 6, 3}, Rules: triples}, 1500}
		sweeps["largest box"] = sweep{Spec{Size: Size{MaxSide, MaxSide, MaxLayers}}, 1500}
	}
	for name, sweep := range sweeps {
		t.Run(name, func(t *testing.T) {
			sweep.spec.Seed = "tirada"
			g, levelOf := New(sweep.spec), map[string]int{}
			for level := 1; level <= sweep.levels; level++ {
				s := skeleton(t, g, level)
				if flaw := flaw(s.Positions(), sweep.spec.Size); flaw != "" || s.Len() != g.Tiles(level) {
					t.Fatalf("%s has %d tiles of %d, and is %q", s.Name(), s.Len(), g.Tiles(level), flaw)
				}
				shape := outline(s.Positions())
				if first, seen := levelOf[shape]; seen {
					t.Fatalf("levels %d and %d are alike", first, level)
				}
				levelOf[shape] = level
			}
		})
	}
}

func TestSkeletonsCanBeCleared(t *testing.T) {
	for _, rules := range []mahjong.Rules{{}, triples, {Rule: mahjong.ClassicRule}, {Match: 3, Rule: mahjong.ClassicRule, Free: mahjong.ByCover}} {
		g := New(Spec{Size: phone, Seed: "clear", Rules: rules})
		for number := 1; number <= 4; number++ {
			goal := mahjong.Goal{Number: number, Rules: rules, Skeletons: []*mahjong.Skeleton{skeleton(t, g, number)}}
			level, _, err := mahjong.NewGenerator("clear").Aim(goal)
			if err == nil {
				err = replay.Check(level.Board, level.Solution, rules)
			}
			if err != nil {
				t.Errorf("%v, level %d: %v", rules, number, err)
			}
		}
	}
}

// The box is so small that many levels pass over a shape which an earlier one has.
func TestALevelDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	spec := Spec{Size: Size{5, 5, 3}, Seed: "order", Tiles: always(30)}
	inOrder, shuffled := New(spec), New(spec)
	for level := 1; level <= 100; level++ {
		skeleton(t, inOrder, level)
	}
	for _, index := range rand.New(rand.NewPCG(1, 2)).Perm(100) {
		if !slices.Equal(skeleton(t, inOrder, index+1).Positions(), skeleton(t, shuffled, index+1).Positions()) {
			t.Fatalf("level %d differs", index+1)
		}
	}
}

func TestAnyUsualNumberOfTilesCanBeAskedFor(t *testing.T) {
	for _, rules := range []mahjong.Rules{{Match: 2}, triples} {
		g := New(Spec{Size: phone, Seed: "count", Rules: rules, Tiles: func(level int) int { return level * rules.Match }})
		for level := 1; level*rules.Match <= 240; level++ {
			if s := skeleton(t, g, level); s.Len() != level*rules.Match || flaw(s.Positions(), phone) != "" {
				t.Errorf("%d tiles were asked for, and %s has %d", level*rules.Match, s.Name(), s.Len())
			}
		}
	}
}

func TestLevelsGrowAndVary(t *testing.T) {
	g := New(Spec{Size: phone, Seed: "tirada", Rules: triples})
	if first, last := g.Tiles(1), g.Tiles(1499); first != 54 || last != 114 {
		t.Errorf("levels grow from %d tiles to %d", first, last)
	}
	motifs := map[string]bool{}
	for level := 1; level <= 50; level++ {
		s := skeleton(t, g, level)
		motifs[strings.Fields(s.Name())[0]] = true
		if !slices.ContainsFunc(s.Positions(), func(p mahjong.Position) bool { return p.X%2 != 0 || p.Y%2 != 0 }) {
			t.Errorf("%s has no offset layer", s.Name())
		}
	}
	if len(motifs) < 30 {
		t.Errorf("fifty levels have only %d motifs", len(motifs))
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		spec  Spec
		level int
		want  string
	}{
		{Spec{Size: Size{3, 3, 2}, Tiles: always(12)}, 100, "3x3x2 is too small to give each level a skeleton of its own: those of 12 tiles run out at level"},
		{Spec{Size: phone, Tiles: always(316)}, 1, "level 1 asks for 316 tiles, and a skeleton within 7x9x5 has at most 315"},
		{Spec{Size: Size{2, 2, 1}, Rules: triples}, 1, "no symmetric skeleton of 3 tiles was found"},
		{Spec{Size: phone, Rules: triples, Tiles: always(40)}, 7, "level 7 cannot have 40 tiles; use a multiple of 3"},
		{Spec{Size: phone}, 0, "there is no level 0"},
	} {
		if _, err := New(test.spec).Skeleton(test.level); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestSize(t *testing.T) {
	for text, want := range map[string]string{
		"7x9x5": "7x9x5", "7 X 9 × 5": "7x9x5", "7x9": "is not a box", "7x9x5x1": "is not a box", "7.5x9x5": "is not a box",
		"-7x9x5": "is not a box", "7x9x0": "out of range", "21x9x5": "out of range", "1x9x5": "out of range",
	} {
		var size Size
		err := size.UnmarshalText([]byte(text))
		if err == nil && size.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v and %v, want %s", text, size, err, want)
		}
	}
}

func TestDrawingsAreWellFormed(t *testing.T) {
	for _, m := range motifsWithin(Size{MaxSide, MaxSide, MaxLayers}) {
		for i, drawing := range m.drawings {
			if len(drawing.heights) != drawing.across*drawing.down || drawing.across%2 == 0 || !drawing.transposed().mirrorsVertically() {
				t.Fatalf("drawing %d of %s is ragged, lopsided or without a middle column", i+1, m.name)
			}
			// Keys measure from the centre, which an empty border would move.
			for _, l := range []layer{drawing, drawing.transposed()} {
				if slices.Max(l.heights[:l.across]) == 0 || slices.Max(l.heights[len(l.heights)-l.across:]) == 0 {
					t.Errorf("drawing %d of %s has an empty border", i+1, m.name)
				}
			}
		}
	}
}

// A stored order must give the same skeletons in every release.
func TestGolden(t *testing.T) {
	var all []byte
	for _, spec := range []Spec{{Size: phone}, {Size: phone, Rules: triples}, {Size: Size{5, 5, 3}, Rules: mahjong.Rules{Rule: mahjong.ClassicRule}}} {
		spec.Seed = "golden"
		g := New(spec)
		for _, level := range []int{1, 2, 3, 4, 5, 6, 7, 8, 150, Run + 1, 999_995_002} {
			s := skeleton(t, g, level)
			all = fmt.Appendln(all, s.Name(), s.Positions())
		}
	}
	if got, want := engine.Hash(all), uint64(0xdae2edb5b0c36acb); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

func BenchmarkSweepOf1500(b *testing.B) {
	for b.Loop() {
		g := New(Spec{Size: phone, Seed: "tirada", Rules: triples})
		for level := 1; level <= 1500; level++ {
			skeleton(b, g, level)
		}
	}
}

func BenchmarkLevel1500Alone(b *testing.B) {
	for b.Loop() {
		skeleton(b, New(Spec{Size: phone, Seed: "tirada", Rules: triples}), 1500)
	}
}
