package levels

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A unityPack is what a game reads of examples/unity-pack.json.
type unityPack struct {
	Version int
	World   string
	Levels  []struct {
		ID, Coins int
		Name      string
		Tiles     []struct {
			Position struct{ X, Y, Z float64 }
			Symbol   string
		}
	}
}

func asUnityPack(t *testing.T, data []byte) (p unityPack) {
	t.Helper()
	check(t, json.Unmarshal(data, &p))
	return p
}

// checked puts each final file through the collector's check.
func (s swept) checked(t *testing.T) swept {
	t.Helper()
	for _, file := range s.plan.Shape().FinalFiles {
		if err := s.checkFinal(t, file, s.Files[file]); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	return s
}

func TestRedealMendsAUnityPackAndChangesNothingElse(t *testing.T) {
	example, err := os.ReadFile("../../../examples/unity-pack.json")
	check(t, err)
	flags := []string{"--pack", writeFile(t, string(example)), "--units", "tiles", "--pack-format", "objects"}
	dead, mended := sweep(t, nil, flags...), sweep(t, nil, append(flags, "--redeal", "failed")...).checked(t)
	dead.mustSay(t, "Failed: 1 of 3", "level 3 is unsolvable")
	mended.mustSay(t, "Passed: 3 of 3", "Dealt again: level 3.")
	if changed := changedLevels(t, dead, mended); !dead.Rejected || mended.Rejected || !slices.Equal(changed, []int{3}) {
		t.Errorf("rejected is %t and then %t, and levels %v changed", dead.Rejected, mended.Rejected, changed)
	}

	want, got := asUnityPack(t, example), asUnityPack(t, mended.Files[objectsFile])
	for i, tile := range got.Levels[2].Tiles {
		if want.Levels[2].Tiles[i].Symbol = tile.Symbol; !bytes.Contains(example, fmt.Appendf(nil, `"symbol": %q`, tile.Symbol)) {
			t.Errorf("the game has no %q", tile.Symbol)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("more than the symbols of level 3 changed:\n%s", diff)
	}
	sweep(t, nil, "--pack", writeFile(t, string(mended.Files[objectsFile])), "--units", "tiles").mustSay(t, "Passed: 3 of 3")
}

const onePair = `"tiles":[[0,0,0,"koi"],[2,0,0,"koi"]]`

// Unity keeps 0.9 in 32 bits, and writes it as 0.8999999761581421.
func TestTheWriterAndTheCheckAgreeOnAnyTarget(t *testing.T) {
	path := writeFile(t, `{"level":1,"target":0.8999999761581421,`+onePair+`}{"level":2,"target":0.0001,`+onePair+`}`)
	s := sweep(t, nil, "--pack", path).checked(t)
	s.mustSay(t, "Off target, which blocks nothing: level 2.", "Outlying in win rate, which blocks nothing: level 2.")
}

func TestObjectsKeepTheOrderOfThePack(t *testing.T) {
	path := writeFile(t, `{"levels":[{"id":4,`+onePair+`},{"id":1,`+onePair+`},{"id":3,`+onePair+`}]}`)
	var got []int
	for _, level := range asUnityPack(t, sweep(t, nil, "--pack", path, "--pack-format", "objects", "--range", "1-4").checked(t).Files[objectsFile]).Levels {
		got = append(got, level.ID)
	}
	if want := []int{4, 1, 3, 0}; !slices.Equal(got, want) { // The missing level has no id.
		t.Errorf("the ids are %v, want %v", got, want)
	}
}

func TestBoardsWithOtherNamesOfSymbolsDiffer(t *testing.T) {
	packOf := func(symbols ...string) string {
		var text strings.Builder
		for i, symbol := range symbols {
			fmt.Fprintf(&text, `{"level":%d,"tiles":[[0,0,0,%q],[2,0,0,%[2]q]]}`, i+1, symbol)
		}
		return writeFile(t, text.String())
	}
	monday := sweep(t, nil, "--pack", packOf("koi", "eel", "koi"))
	monday.mustSay(t, "The same board as an earlier level, which blocks nothing: level 3.")
	sweep(t, monday.Files[tableFile], "--pack", packOf("koi", "moon", "koi"), "--compare", "monday", "--fail-on", "changed").checked(t).
		mustSay(t, "Failed: 1 of 3", "level 2 fails on changed: another board")
}

func TestASweptPackRecordsTheDefaultGame(t *testing.T) {
	sweptPack := func(flags ...string) string { return writeFile(t, string(sweep(t, nil, flags...).Files[packFile])) }
	usual := sweptPack("--pack", writeFile(t, `{"level":1,`+onePair+`}`))
	second := writeFile(t, `{"level":2,`+onePair+`}`)
	cover, careful := sweptPack("--pack", second, "--free", "cover"), sweptPack("--pack", second, "--player", "careful")

	if _, err := planFor(t, nil, "--pack", usual, "--pack", cover); !strings.Contains(describe(err), "blocked by sides and cover, and others for") {
		t.Errorf("two games in one sweep give %v", err)
	}
	if got := warningsOf(t, "--pack", usual, "--rule", "classic"); !strings.Contains(got, "it was made for pairs, a tray of 4") {
		t.Errorf("other rules give the warnings %s", got)
	}
	if got := warningsOf(t, "--pack", usual, "--pack", careful); !strings.Contains(got, "win rates of both players") {
		t.Errorf("two players give the warnings %s", got)
	}
}

func TestAWrapperMayGiveTheRules(t *testing.T) {
	// The solution starts in the middle of a row, which only cover allows.
	path := writeFile(t, `{"rules":{"free":"cover"},"levels":[{"id":1,"tiles":[[0,0,0,0],[2,0,0,1],[4,0,0,1],[6,0,0,0]],"solution":[1,2,0,3]}]}`)
	sweep(t, nil, "--pack", path).mustSay(t, "Passed", "blocked by cover alone")
	sweep(t, nil, "--pack", path, "--free", "sides").mustSay(t, "Passed")
}

func TestAPackForTheOtherMatchIsNoticed(t *testing.T) {
	triples := writeFile(t, `{"level":1,"tiles":[[0,0,0,0],[2,0,0,0],[4,0,0,0],[6,0,0,1],[8,0,0,1],[10,0,0,1]]}`)
	for want, flags := range map[string][]string{
		"matches 3 tiles":                 {"--pack", triples, "--match", "2", "--redeal", "failed"},
		"1 of 1 levels come in sets of 3": {"--pack", triples},
		"matches 2 tiles":                 {"--pack", writeFile(t, `{"level":1,`+onePair+`}`), "--match", "3"},
	} {
		if got := warningsOf(t, flags...); !strings.Contains(got, want) {
			t.Errorf("%v gives the warnings %s", flags, got)
		}
	}
	if got := warningsOf(t, "--pack", triples, "--match", "3"); strings.Contains(got, "sets of") {
		t.Errorf("the right match gives the warnings %s", got)
	}
	if _, err := planFor(t, nil, "--pack", triples, "--redeal", "failed"); !strings.Contains(describe(err), "use --match 3, or --match 2 if") {
		t.Errorf("dealing triples as pairs gives %v", err)
	}
}

func TestAFailedBoardHasAKeyToItsNames(t *testing.T) {
	tiles := `[0,0,0,"koi"],[2,0,0,"竹"],[4,0,0,7],[6,0,0,"Not shown here: 1"]`
	var many strings.Builder
	for i := range 400 {
		fmt.Fprintf(&many, `,[%d,%d,1,"a long name for symbol %d"]`, i%20*2, i/20*2, i)
	}
	s := sweep(t, nil, "--pack", writeFile(t, `{"level":1,"tiles":[`+tiles+`]}{"level":2,"tiles":[`+tiles+many.String()+`]}`)).checked(t)
	sections, err := readReport(t.Context(), s.Files[reportFile], "Level sweep night")
	check(t, err)
	var printed []string
	for _, text := range sections[len(sections)-2].texts {
		printed = append(printed, text.Value)
	}
	for _, want := range []string{`1 = "koi"`, `2 = "<U+7AF9>"`, "3 = 7", "The key leaves out"} {
		if !strings.Contains(strings.Join(printed, "\n"), want) {
			t.Errorf("the failed boards lack %s", want)
		}
	}
}
