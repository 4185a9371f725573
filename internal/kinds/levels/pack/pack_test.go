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
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

const (
	pair   = `"tiles":[[0,0,0,0],[2,0,0,0]]`
	first  = `{"level":7,` + pair + `,"solution":[1,0],"name":"Año"}`
	second = `{"level":0,` + pair + `}`
)

var spellings = map[string]string{
	"lines":        first + "\n" + second + "\n",
	"Windows":      "\uFEFF" + first + "\r\n\r\n" + second,
	"array":        "[\n" + first + ",\n" + second + "\n]\n",
	"indented":     strings.ReplaceAll(first+second, ",", ",\n\t"),
	"floats":       first + "\n" + `{"level":0.0,"tiles":[[0.0,-0,0,0],[2.0,0,0e0,0]]}`,
	"null":         first + "\n" + `{"level":0,"solution":null,` + pair + `}`,
	"empty list":   first + "\n" + `{"level":0,"solution":[],` + pair + `}`,
	"unknown keys": first + "\n" + `{"level":0,"name":{"en":"x"},"verdict":3,"moves":"many",` + pair + `}`,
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
	"":                                   "p: the pack has no levels",
	"[]":                                 "p: the pack has no levels",
	first + "\n\n" + second[:20]:         "p:3: the pack is cut short",
	first[:15] + "\n" + second:           "p:1: this level is cut short or is not JSON",
	"[" + first:                          "p:1: the pack is cut short",
	"[" + first + "]\n" + second:         "is not a level",
	first + "\n}":                        `p:2: "}" is not a level`,
	"level,tiles\n":                      "p:1: this level is cut short or is not JSON",
	first + "\n{" + pair + "}":           `p:2: there is no "level" number`,
	first + "\n7":                        `p:2: there is no "level" number`,
	`{"level":"x"}`:                      `p:1: "level" is "x"; use a whole number`,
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
		if _, err := Parse("p", text, Reading{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestFaultsInOneLevel(t *testing.T) {
	for fields, want := range map[string]string{
		`"x":0`:                                         "there are no tiles",
		`"tiles":"many"`:                                "there are no tiles",
		`"tiles":[[0,0,0,0],[2,0,0]]`:                   `tile 1 is "[2,0,0]"`,
		`"tiles":[[0,0,0,0],null]`:                      `tile 1 is "null"`,
		`"tiles":[[0,0,0,0,0]]`:                         "tile 0 is",
		`"tiles":[[0.5,0,0,0]]`:                         "in whole numbers",
		`"tiles":[[0,null,0,0]]`:                        "in whole numbers",
		`"tiles":[[4294967296,0,0,0]]`:                  "tile 0 is",
		pair + `,"solution":[[0,1]]`:                    "not a list of tile indexes",
		pair + `,"solution":[null,1]`:                   "not a list of tile indexes",
		`"tiles":[` + strings.Repeat("0,", 1000) + `0]`: "1001 tiles, and the limit is 1000",
	} {
		p, err := Parse("p", `{"level":1,`+fields+"}", Reading{})
		if err != nil {
			t.Fatal(err)
		}
		if level, err := p.Entries[0].Level(); level.Number != 1 || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60s: got %v, want %s", fields, err, want)
		}
	}
}

// Whatever a pack holds, a sweep of it writes a pack that reads back the same.
func FuzzParse(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	for text := range fileFaults {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse("p", text, Reading{})
		entries := p.Entries
		if (err == nil) != (len(entries) > 0) {
			t.Fatalf("%d levels and %v", len(entries), err)
		}
		for _, entry := range entries {
			level, fault := entry.Level()
			want, err := gate.Judge(t.Context(), level, 1000)
			if fault != nil {
				want = gate.Refuse(level, fault)
			}
			if err != nil {
				t.Fatal(err)
			}
			line, err := Marshal(want)
			if err != nil {
				t.Fatal(err)
			}
			got, err := Unmarshal(line)
			if len(got.Board) == 0 {
				got.Board = nil
			}
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Fatalf("%v\n%s", err, diff)
			}
			if again, err := Parse("p", string(line), Reading{}); err != nil || again.Entries[0].Number != entry.Number {
				t.Fatalf("%s: %v", line, err)
			}
		}
	})
}
