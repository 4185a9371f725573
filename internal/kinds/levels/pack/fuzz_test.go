package pack

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
)

func FuzzRead(f *testing.F) {
	for _, text := range spellings {
		f.Add(text, false)
	}
	for text := range fileFaults {
		f.Add(text, false)
	}
	for fields := range levelFaults {
		f.Add(`{"k":1,"levels":[{"id":1,"moves":3,"tag":"a",`+fields+"}]}", true)
	}
	f.Fuzz(sweepAnything)
}

// A fuzzer seldom spells out a key, so these packs are made of the ones that matter.
func TestAnyMixOfKnownKeysCanBeSwept(t *testing.T) {
	names := []string{"level", "id", "tiles", "solution", "name", "levels", "items", "x", "z", "layer", "symbol", "position", "pos"}
	for _, k := range sweepKeys {
		names = append(names, k.name, k.name, ownPrefix+k.name, sweepPrefix+k.name)
	}
	values := []string{
		`0`, `2.0`, `0.35`, `-1e999`, `-0`, `null`, `true`, `""`, `"solved"`, `"careful"`, `" \u00e9 "`, `[]`, `[0, 1]`, `[{}, {"layer":1}]`,
		`[[0,0,0,1],[2,0,0,"1"]]`, `{}`, `{"match":3}`, `{"x":2,"y":0,"z":1,"w":0}`, `{"level":1,"tiles":[],"Items":[],"levels":[]}`,
	}
	random, rounds := rand.New(rand.NewPCG(3, 4)), 500
	if testutil.Long() {
		rounds = 50_000
	}
	some := func(most int) string {
		var keys strings.Builder
		for range random.IntN(most + 1) {
			spell := oneOf(random, strings.ToLower, strings.ToLower, strings.ToUpper)
			fmt.Fprintf(&keys, ",%q:%s", spell(oneOf(random, names...)), oneOf(random, values...))
		}
		return keys.String()
	}
	for range rounds {
		tiles := oneOf(random, pair, `"tiles":[[0,0,0]]`, `"tiles":[[0,0,0,"a"],{"x":2,"y":0,"z":0,"symbol":"a"`+some(2)+`}]`)
		level := oneOf(random, `{"id":1,`, `{"level":1,`, `{"level":1,"verdict":"solved",`) + tiles + some(6) + `}`
		sweepAnything(t, oneOf(random, level, `{"levels":[`+level+`]`+some(2)+`}`, `{"Items":[`+level+`]`+some(2)+`}`), random.IntN(2) == 0)
	}
}

// sweepAnything checks that whatever a pack holds, its sweep can be stored, checked
// and read again. A line or a file that failed its check would fail a whole order.
func sweepAnything(t *testing.T, text string, inTiles bool) {
	defer func() {
		if t.Failed() {
			t.Log("the pack was", text)
		}
	}()
	units := map[bool]Units{false: Halves, true: Tiles}[inTiles]
	given, err := Read(folder("7.json", text), units, "7.json")
	if err != nil {
		return
	}
	p := must(Parse("pack", given.Text, Reading{Units: units, Keep: true}))(t)
	lines, written := sweep(t, p)
	objects(t, lines, p, units)
	if again := read(t, Halves, written); len(again.Entries) != len(given.Entries) {
		t.Fatalf("%d levels came back as %s", len(given.Entries), written)
	}
	if given.Plain {
		if _, plain := sweep(t, must(Parse("pack", given.Text, Reading{}))(t)); plain != written {
			t.Fatalf("engine 1 would write\n%sand not\n%s", plain, written)
		}
	}
}
