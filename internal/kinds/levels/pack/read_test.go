package pack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const unnumbered = "\uFEFF{\r\n  " + pair + "\r\n}"

func numbersOf(p Pack) (numbers []int) {
	for _, entry := range p.Entries {
		numbers = append(numbers, entry.Number)
	}
	return numbers
}

func TestFoldersAndSeveralPacks(t *testing.T) {
	files := folder(
		"Levels/Level_010.json", unnumbered,
		"Levels/Level_010.json.meta", "fileFormatVersion: 2",
		"Levels/Level_2.JSON", unnumbered,
		"Levels/.DS_Store", "\x00",
		"Levels/hard/world2-31.json", unnumbered,
		"Levels/hard/boss_1.json", `{"id":99,`+pair+`}`,
		"Levels/settings.json", `{"music":true}`,
		"Levels/notes.txt", "to do",
		"Levels/level_5.png", "\x89PNG",
		"a.json", `{"version":1,"theme":"sea","Levels":[`+first+`]}`,
		"b.json", `{"version":2,"levels":[`+second+`]}`,
	)
	p := must(Read(files, Halves, "Levels", "a.json", "b.json"))(t)
	stored := must(Parse("pack", p.Text, Reading{Keep: true}))(t)
	if want := []int{2, 10, 31, 99, 7, 0}; !slices.Equal(numbersOf(p), want) || !slices.Equal(numbersOf(stored), want) {
		t.Errorf("the levels are %v, and %v when stored; want %v", numbersOf(p), numbersOf(stored), want)
	}
	lines, _ := sweep(t, stored)
	if got, want := objects(t, lines, stored, Halves), `{"version":1,"theme":"sea","Levels":[`+"\n"; !strings.HasPrefix(got, want) {
		t.Errorf("the pack starts as %.50s, want %s", got, want)
	}
	wants := []string{
		"world2-31.json: its level has no number, and was given 31",
		"left out what is not a level: Levels/level_5.png, Levels/notes.txt, Levels/settings.json",
		`b.json: its key "version" is "2", but an earlier pack has "1", which is kept`,
	}
	if len(p.Warnings) != len(wants) {
		t.Fatalf("the warnings are %v", p.Warnings)
	}
	for i, want := range wants {
		if !strings.Contains(p.Warnings[i].String(), want) {
			t.Errorf("got %s, want %s", p.Warnings[i], want)
		}
	}
}

func TestFaultsInAFolder(t *testing.T) {
	for want, files := range map[string][]string{
		"L: the folder holds no levels":                {"L/1.json.meta", "x"},
		"L/b/1.json: level 1 is in L/a/1.json too":     {"L/a/1.json", unnumbered, "L/b/1.json", unnumbered},
		`L/boss.json:1: there is no "level" number`:    {"L/1.json", unnumbered, "L/boss.json", unnumbered},
		"L/2.json:1: the pack is cut short":            {"L/1.json", unnumbered, "L/2.json", `{"levels":[{"id":2,"til`},
		"L/3.json:1: the pack is cut short":            {"L/1.json", unnumbered, "L/3.json", `{"id":4,"til`},
		"L/a_1.json:1: the pack is cut short":          {"L/b_1.json", unnumbered, "L/a_1.json", `{"til`},
		"L/4.json:1: the pack is cut short":            {"L/1.json", unnumbered, "L/4.json", `{"id":4,` + pair + `}{"id":5,` + pair},
		"L/notes_2024.txt:1: this is cut short":        {"L/1.json", unnumbered, "L/notes_2024.txt", "to do"},
		"L/boss.json:1: the pack is cut short":         {"L/1.json", unnumbered, "L/boss.json", `{"til`},
		"L/boss.json: the pack has no levels":          {"L/1.json", unnumbered, "L/boss.json", ""},
		"only a file's only level can take its number": {"L/1.json", unnumbered + second},
	} {
		if _, err := Read(folder(files...), Halves, "L"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatLooksWrongIsSaid(t *testing.T) {
	for _, test := range []struct {
		units        Units
		fields, want string
	}{
		{Halves, `"tiles":[[0,0,0,1],[1,0,0,1]]`, "in 1 of 1 levels the tiles overlap or lie between units"},
		{Halves, `"tiles":[[0,0,0,1],[2.5,0,0,1]]`, "use units tiles"},
		{Halves, `"tiles":[[0,0,0,1],[0,0,0,1]]`, ""},
		{Halves, pair, ""},
		{Tiles, pair, "use units halves"},
		{Tiles, `"tiles":[[0,0,0,1],[1,0,0,1]]`, ""},
		{Tiles, `"tiles":[[0,0,0,1],[2.5,0,0,1]]`, ""},
		{Halves, `"tiles":[[0,0,0,1],[0,0,-1,1]]`, "z only goes down from 0"},
		{Halves, pair + `,"moves":30`, `yours is "own_moves" in pack.jsonl, and the sweep's is "tirada_moves" in pack.json`},
		{Halves, pair + `,"rules":{"match":4}`, `its key "rules"`},
		{Halves, pair + `,"moves":30,"rules":{"tray":4,"slots":5}`, `that make a game, so it does not follow {"tray":4,"slots":5}`},
		{Halves, pair + `,"target":35`, `values such as "35" it is not taken for a rate anywhere, so it is not followed in level 1`},
		{Halves, pair + `,"target":"35%","tirada_target":0.4`, "the two differ in level 1"},
	} {
		got := read(t, test.units, `{"level":1,`+test.fields+"}").Warnings
		if (len(got) == 0) != (test.want == "") || !strings.Contains(fmt.Sprint(got), test.want) {
			t.Errorf("%s in %s gives %v, want %q", test.fields, test.units, got, test.want)
		}
	}
}

func TestOnlyAPlainPackMayGoToEngine1(t *testing.T) {
	_, swept := sweep(t, read(t, Halves, second))
	for text, want := range map[string]bool{
		second: true, "[" + second + "]": true, swept: true, `{"Level":1.0,"Tiles":[[0,0,0,1]]}`: true,
		first: false, `{"id":1,` + pair + `}`: false, `{"levels":[` + second + `]}`: false, `{"level":"1",` + pair + `}`: false,
		`{"level":1,"moves":3,` + pair + `}`: false, `{"level":1,"tiles":[[0,0,0,"a"]]}`: false, `{"level":1,"tiles":[[0,0,0]]}`: false,
	} {
		if got := read(t, Halves, text).Plain; got != want {
			t.Errorf("%s: plain is %v", text, got)
		}
	}
	if read(t, Tiles, second).Plain {
		t.Error("a pack in whole tiles is called plain")
	}
}

func TestRulesAndGoalsAreRecorded(t *testing.T) {
	const aim = `"target":0.35,"tolerance":0.05,"tag":"boss",`
	p := read(t, Halves, `{"id":1,`+aim+`"rules":{"match":3,"free":"cover"},"tiles":[[0,0,0,1],[2,0,0,1],[4,0,0,1]]}`)
	lines, text := sweep(t, p)
	if want := aim + `"rules":{"tray":7,"slots":3,"match":3,"rule":"tray","free":"cover"}`; lines[0].Verdict != mahjong.Solved || !strings.Contains(text, want) {
		t.Errorf("got %s, want %s", text, want)
	}
	lines[0].Player = mahjong.Careful
	again := read(t, Halves, objects(t, lines, p, Halves))
	if !slices.Equal(again.Rules, []mahjong.Rules{{Match: 3, Free: mahjong.ByCover}}) || !slices.Equal(again.Players, []mahjong.Player{mahjong.Careful}) {
		t.Errorf("the pack records %v and %v", again.Rules, again.Players)
	}
}

func TestABrokenFileInAFolderCostsOnlyItsLevel(t *testing.T) {
	p := must(Read(folder("L/1.json", unnumbered, "L/level_2.json", "{\n\"id\":2\n"+pair+"}", "L/3.json", "", "L/4.json", unnumbered), Halves, "L"))(t)
	stored := must(Parse("pack", p.Text, Reading{Keep: true}))(t)
	lines, text := sweep(t, stored)
	objects(t, lines, stored, Halves)
	again, _ := sweep(t, read(t, Halves, text))
	for i, want := range []string{"", "its file could not be read: level_2.json:3: this is cut short or is not JSON", "3.json: the pack has no levels", ""} {
		if got := lines[i]; got.Number != i+1 || (got.Verdict == mahjong.Invalid) != (want != "") || !strings.Contains(got.Reason, want) || again[i].Reason != got.Reason {
			t.Errorf("level %d is %s: %q and then %q, want %q", got.Number, got.Verdict, got.Reason, again[i].Reason, want)
		}
	}
}

func TestErrorsNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\"levels\":[\n{\"id\":\"w1_1\"," + pair + "},\n{\"id\":\"w1_2\"," + pair + "}]}": `w1.json:2: "id" is "w1_1", which is not a level's number`,
		"{\"levels\":[\n{\"id\":1\n" + pair + "}]}":                                        "w1.json:3: this is cut short or is not JSON",
		"{\"levels\":[\n{\"id\":1,\n" + pair + "\n":                                        "w1.json:3: the pack is cut short: what starts on line 1",
	} {
		if _, err := Read(folder("w1.json", text), Halves, "w1.json"); !strings.HasPrefix(fmt.Sprint(err), want) || strings.Contains(err.Error(), "[[") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheKeyOfTheFaceIsGuessedFromAllTiles(t *testing.T) {
	const tile = `{"uid":%d,"frozen":%t,"size":1,"x":%d,"y":0,"z":0,%s}`
	for want, faces := range map[string][4]string{
		`if "type" is its face`:  {`"type":"a"`, `"type":"b"`, `"type":"a"`, `"type":"b"`},
		`if "symbl" is its face`: {`"symbol":"a"`, `"symbl":"b"`, `"symbol":"a"`, `"symbol":"b"`},
		`give it a "symbol"`:     {`"symbol":"a"`, `"size":1`, `"symbol":"a"`, `"symbol":"b"`},
	} {
		var tiles []string
		for i, face := range faces {
			tiles = append(tiles, fmt.Sprintf(tile, i, i == 0, 2*i, face))
		}
		if _, err := read(t, Halves, `{"id":1,"tiles":`+arrayOf(tiles)+`}`).Entries[0].Board(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALayerComesBeforeTheZOfAPosition(t *testing.T) {
	for _, test := range []struct {
		upper, warning string
	}{
		{`"position":{"x":0,"y":0,"z":0.0},"layer":1`, `"layer" is read as the height`},
		{`"pos":{"x":0,"y":0,"z":-0.01},"layer":1`, `"layer" is read as the height`},
		{`"x":0,"y":0,"z":1,"layer":5`, `"z" is read as the height`},
		{`"position":{"x":0,"y":0,"z":1},"layer":1`, ""},
		{`"position":{"x":0,"y":0,"z":1},"layer":"Default"`, ""},
	} {
		text := `{"id":1,"tiles":[{"x":0,"y":0,"z":0,"symbol":1},{` + test.upper + `,"symbol":1}]}`
		p := read(t, Halves, text)
		lines, swept := sweep(t, p)
		if lines[0].Board[1].Z != 1 || (p.Warnings == nil) != (test.warning == "") || !strings.Contains(fmt.Sprint(p.Warnings), test.warning) {
			t.Errorf("%s gives %v and %v", test.upper, lines[0].Board, p.Warnings)
		}
		if written := objects(t, lines, p, Halves); !holds(decoded(t, written), decoded(t, `{"levels":[`+text+`]}`)) {
			t.Errorf("%s is written as %s", text, written)
		}
		objects(t, lines, read(t, Halves, swept), Halves)
	}
}

func TestASweepsFolderIsRefusedWithItsPacksName(t *testing.T) {
	const level = `{"level":1,` + pair + `}`
	_, err := Read(folder("out/monday/batch-000001.jsonl", level, "out/monday/pack.jsonl", level), Halves, "out")
	if want := "give only " + filepath.Join("out", "monday", "pack.jsonl"); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	if _, err := Read(folder("levels/pack.jsonl", level), Halves, "levels"); err != nil {
		t.Errorf("a folder with only a pack: %v", err)
	}
}
