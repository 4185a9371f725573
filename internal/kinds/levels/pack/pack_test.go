package pack

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const (
	pair   = `"tiles":[[0,0,0,0],[2,0,0,0]]`
	first  = `{"level":7,` + pair + `,"solution":[1,0],"name":"Año"}`
	second = `{"level":0,` + pair + `}`
)

var spellings = map[string]string{
	"lines":          first + "\n" + second + "\n",
	"Windows":        "\uFEFF" + first + "\r\n\r\n" + second,
	"array":          "[\n" + first + ",\n" + second + "\n]\n",
	"indented":       strings.ReplaceAll(first+second, ",", ",\n\t"),
	"floats":         first + "\n" + `{"level":0.0,"tiles":[[0.0,-0,0,0],[2.0,0,0e0,0]]}`,
	"null":           first + "\n" + `{"level":0,"solution":null,` + pair + `}`,
	"empty list":     first + "\n" + `{"level":0,"solution":[],` + pair + `}`,
	"wrapper":        `{"version":2,"levels":[` + first + "," + second + "]}",
	"Unity's list":   `{"Items":[` + first + "," + second + "]}",
	"id":             first + `{"id":0,` + pair + `}`,
	"named id":       first + `{"id":"6f1e-22","levelId":"level_000",` + pair + `}`,
	"level and id":   first + `{"id":5,"level":"0",` + pair + `}`,
	"objects":        first + `{"ID":0,"Tiles":[{"X":0,"Y":0,"Z":0,"Symbol":0},{"symbol":0.0,"layer":0,"y":0.0,"x":2.0}]}`,
	"positions":      first + `{"id":0,"tiles":[{"position":{"x":0,"y":0,"z":0},"symbol":"a"},{"pos":{"x":1.99999988,"y":1e-7},"layer":0,"symbol":"\u0061"}]}`,
	"quoted numbers": first + `{"id":"0","tiles":[["0","0","0","0"],["2.0","0","0","0"]]}`,
	"unknown keys":   first + "\n" + `{"level":0,"name":{"en":"x"},"verdict":3,"moves":"many",` + pair + `}`,
}

func TestSpellingsGiveTheSameLevels(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(spellings["lines"])
	if err != nil {
		t.Fatal(err)
	}
	want := []mahjong.Level{{Number: 7, Skeleton: "Año", Board: boardtest.Row("AA"), Solution: mahjong.Solution{1, 0}}, {Board: boardtest.Row("AA")}}
	check := func(name, content string) {
		path := filepath.Join(t.TempDir(), "pack")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		read, err := Read(userfile.Disk, Halves, path)
		entries := read.Entries
		var got []mahjong.Level
		for i := 0; i < len(entries) && err == nil; i++ {
			got = append(got, mahjong.Level{})
			got[i], err = entries[i].Level()
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	check("UTF-16", utf16)
	for name, content := range spellings {
		check(name, content)
	}
}

var fileFaults = map[string]string{
	"":                           "p: the pack has no levels",
	"[]":                         "p: the pack has no levels",
	first + "\n\n" + second[:20]: "p:3: the pack is cut short",
	first[:15] + "\n" + second:   "p:1: this is cut short or is not JSON",
	"[" + first:                  "p:1: the pack is cut short",
	"[" + first + "]\n" + second: "is not a level",
	first + "\n}":                `p:2: "}" is not a level`,
	"level,tiles\n":              "p:1: this is cut short or is not JSON",
	first + "\n{" + pair + "}":   `p:2: there is no "level" number`,
	first + "\n7":                `p:2: there is no "level" number`,
	`{"level":"x"}`:              `p:1: "level" is "x"; use a whole number`,
	`{"level":"-1"}`:             `p:1: "level" is "-1"`,
	`{"levels":[]}`:              "p: the pack has no levels",
	"{\"levels\":[\n" + first + ",\n{" + pair + "}]}":    `p:3: there is no "level" number`,
	"{\"levels\":[\n" + first + ",\n" + first + "]}":     "p:3: level 7 is on line 2 too",
	"{\"levels\":[\n" + first + ",\n" + second + ",\n]}": "p:4: this is cut short",
	`{"level":-1}`:                       `p:1: "level" is -1`,
	`{"level":null}`:                     `p:1: "level" is null`,
	first + "\n" + second + "\n" + first: "p:3: level 7 is on line 1 too",
}

func TestAKeyGivenTwiceIsNamed(t *testing.T) {
	const first = `{"level":1,"tiles":[[0,0,0,1],[2,0,0,1]]}` + "\n"
	for second, want := range map[string]string{
		`{"level":2,"tiles":[[0,0,0,1]],"level":3,"tiles":[]}`: `in level 3, the key "level" occurs twice`,
		`{"level":2,"tiles":[[0,0,0,1]],"Tiles":[]}`:           `in level 2, the key "tiles" occurs twice`,
		`{"level":2,"tiles":[],"notes":{"level":"hard"}}`:      "",
	} {
		p, err := Read(fstest.MapFS{"pack": {Data: []byte(first + second)}}, Halves, "pack")
		if err != nil || (len(p.Warnings) == 0) != (want == "") || !strings.Contains(fmt.Sprint(p.Warnings), want) {
			t.Errorf("%s gives %v and %v, want %s", second, p.Warnings, err, want)
		}
	}
}

func TestFaultsInTheFile(t *testing.T) {
	for text, want := range fileFaults {
		if _, err := Parse("p", text, Reading{Keep: true}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

var levelFaults = map[string]string{
	`"x":0`:                                         "there are no tiles",
	`"tiles":"many"`:                                "there are no tiles",
	`"tiles":[[0,0,0,0],[2,0,0]]`:                   `tile 1 is "[2,0,0]"; write it as`,
	`"tiles":[[0,0,0,0],null]`:                      `tile 1 is "null"`,
	`"tiles":[[0,0,0,0,0]]`:                         "tile 0 is",
	`"tiles":[[0.5,0,0,0]]`:                         "or set the units to tiles",
	`"tiles":[[0,0.3,0,0]]`:                         "give y in whole numbers",
	`"tiles":[[0,0,0.5,0]]`:                         "give z in whole numbers",
	`"tiles":[[0,null,0,0]]`:                        "in whole numbers",
	`"tiles":[["NaN",0,0,0]]`:                       "in whole numbers",
	`"tiles":[[4294967296,0,0,0]]`:                  "tile 0 is",
	`"tiles":[[0,0,0,""]]`:                          `give it a "symbol"`,
	`"tiles":[[0,0,0,1.5]]`:                         `give it a "symbol"`,
	`"tiles":[{"x":0,"y":0,"symbol":1}]`:            `tile 0 is {"x":0,"y":0,"symbol":1}; give it "z"`,
	`"tiles":[{"x":0,"y":0,"z":0,"icon":"koi"}]`:    `if "icon" is its face, call that "symbol"`,
	`"tiles":[[0,0,0,"koi"],[2,0,0,"Koi"]]`:         `symbol "koi" is left over`,
	`"tiles":[[0,0,0,7],[2,0,0,"7"]]`:               `symbol 7 is left over`,
	pair + `,"tile_keys":[{}]`:                      `2 tiles and 1 "tile_keys"`,
	pair + `,"tile_keys":[{},{"x":1}]`:              `entry 1 of "tile_keys"`,
	pair + `,"solution":[[0,1]]`:                    "not a list of tile indexes",
	pair + `,"solution":[null,1]`:                   "not a list of tile indexes",
	`"tiles":[` + strings.Repeat("0,", 1000) + `0]`: "1001 tiles, and the limit is 1000",
}

func TestALevelWithAFaultIsInvalidAndKeepsItsTiles(t *testing.T) {
	for fields, want := range levelFaults {
		text := `{"level":1,` + fields + "}"
		p := read(t, Halves, text)
		lines, written := sweep(t, p)
		if lines[0].Verdict != mahjong.Invalid || !strings.Contains(lines[0].Reason, want) {
			t.Errorf("%.60s is %s: %s; want %s", fields, lines[0].Verdict, lines[0].Reason, want)
		}
		given := decoded(t, text).(map[string]any)["tiles"]
		if given != nil && !holds(decoded(t, written), map[string]any{"tiles": given}) {
			t.Errorf("%.60s is written as %s", fields, written)
		}
		if asObjects := objects(t, lines, p, Halves); nestedArray.MatchString(strings.ReplaceAll(asObjects, "[[x,y,z", "")) {
			t.Errorf("%.60s leaves nested arrays: %s", fields, asObjects)
		}
	}
}

func TestAReasonIsInThePacksUnits(t *testing.T) {
	lines, _ := sweep(t, read(t, Tiles, `{"id":1,"tiles":[[1,0,0,1],[1.5,0,0,1]]}`))
	if want := "the tiles at (1,0,0) and (1.5,0,0) overlap; a tile is 1 unit wide"; !strings.HasPrefix(lines[0].Reason, want) {
		t.Errorf("got %s, want %s", lines[0].Reason, want)
	}
}

// The swept file is what the first release made of the pack.
func TestEngine1ReadsAndWritesAsItDid(t *testing.T) {
	text, want := must(os.ReadFile("testdata/engine1-pack.jsonl"))(t), must(os.ReadFile("testdata/engine1-swept.jsonl"))(t)
	_, got := sweep(t, must(Parse("p", string(text), Reading{}))(t))
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Error(diff)
	}
}
