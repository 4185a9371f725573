package pack

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func dealAgain(old mahjong.Level, spare ...mahjong.Symbol) (mahjong.Level, error) {
	level, _, err := mahjong.NewGenerator("again").Redeal(old, mahjong.Goal{Number: old.Number}, spare...)
	return level, err
}

func TestRedealMendsALevelAndKeepsTheRest(t *testing.T) {
	example := string(must(os.ReadFile("../../../../examples/unity-pack.json"))(t))
	for name, text := range map[string]string{
		"dead":             example,
		"a slip of a key":  strings.Replace(example, `"z": 2.0 }, "symbol": "bamboo"`, `"z": 2.0 }, "symbol": "bambo"`, 1),
		"no symbol":        strings.Replace(example, `"z": 2.0 }, "symbol": "bamboo"`, `"z": 2.0 }`, 1),
		"a wrong solution": strings.Replace(example, `"id": 3,`, `"id": 3, "solution": "none",`, 1),
	} {
		p := read(t, Tiles, text)
		before, _ := sweep(t, p)
		if verdicts := []mahjong.Verdict{before[0].Verdict, before[1].Verdict, before[2].Verdict}; slices.IndexFunc(verdicts, func(v mahjong.Verdict) bool { return v != mahjong.Solved }) != 2 {
			t.Fatalf("%s: the verdicts are %v", name, verdicts)
		}
		mended := p
		mended.Entries = append(slices.Clone(p.Entries[:2]), must(p.Entries[2].Redeal(p.Symbols(), dealAgain))(t))
		after, _ := sweep(t, mended)
		if err := p.Entries[2].Check(after[2], true); err != nil || after[2].Verdict != mahjong.Solved {
			t.Errorf("%s: the level is %s, and %v", name, after[2].Verdict, err)
		}

		want := decoded(t, example)
		for i, tile := range want.(map[string]any)["levels"].([]any)[2].(map[string]any)["tiles"].([]any) {
			face := stringOf(string(after[2].Own.symbols.of(after[2].Board[i].Symbol)))
			if tile.(map[string]any)["symbol"] = face; !strings.Contains(example, `"`+face+`"`) {
				t.Errorf("%s: the game has no %s", name, face)
			}
		}
		if got := objects(t, after, p, Tiles); !holds(decoded(t, got), want) {
			t.Errorf("%s: more than the symbols changed:\n%s", name, got)
		}
	}
}

func TestRedealOffersTheLevelsSymbolsAndThenThePacks(t *testing.T) {
	p := read(t, Halves, `{"id":1,"tiles":[[0,0,0,70],[2,0,0,70],[4,0,0,70],[6,0,0,71]]} {"id":2,"tiles":[[0,0,0,5],[2,0,0,5]]}`)
	entry := must(p.Entries[0].Redeal(p.Symbols(), func(old mahjong.Level, spare ...mahjong.Symbol) (mahjong.Level, error) {
		if old.Board.Symbols() != 1 || len(spare) != 1 {
			t.Fatalf("offered %v and %v", old.Board, spare)
		}
		old.Board[0].Symbol, old.Board[3].Symbol, old.Solution = spare[0], spare[0], mahjong.Solution{0, 3, 1, 2}
		return old, nil
	}))(t)
	if want := `{"id":1,"tiles":[[0,0,0,5],[2,0,0,70],[4,0,0,70],[6,0,0,5]],"solution":[0,3,1,2]}`; entry.source != want {
		t.Errorf("got %s, want %s", entry.source, want)
	}
}

func TestWhatCannotBeRedealt(t *testing.T) {
	for tiles, want := range map[string]string{
		`[[0,0,0,1],[0.3,0,0,1]]`: "tile 1 is", `[]`: "there are no tiles", `[[0,0,0,1],[2,0,0,2]]`: "there are none to deal",
	} {
		p := read(t, Halves, `{"id":1,"tiles":`+tiles+`}`)
		if _, err := p.Entries[0].Redeal(p.Symbols(), dealAgain); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", tiles, err, want)
		}
	}
}
