package skeletonfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// chair is a skeleton that differs from itself with any two axes swapped.
var chair = []mahjong.Position{{X: 0}, {X: 2}, {X: 4}, {X: 7, Y: 1}, {X: 0, Y: 2}, {X: 1, Y: 1, Z: 1}}

func drawGrid(width, height int, blank, rowEnd string) string {
	const depth = 5
	var grid strings.Builder
	for cell := range width * height * depth {
		mark := blank
		if slices.Contains(chair, mahjong.Position{X: cell % width, Y: cell / width % height, Z: cell / width / height}) {
			mark = "1"
		}
		if grid.WriteString(mark); cell%width == width-1 {
			grid.WriteString(rowEnd)
		}
	}
	return grid.String()
}

const mahMap = `[[0,[[0,[[0,2],4]],[1,7],[2,[0]]]],[1,[[1,1]]]]`

// samples has the chair in each format.
var samples = map[string]struct{ name, text string }{
	"KMahjongg 1.0": {"silla", "kmahjongg-layout-v1.0\n" + drawGrid(32, 16, ".", "\n")},
	"KMahjongg 1.1": {"silla", "kmahjongg-layout-v1.1\n# Tamaño\nw9\nh4\nd2\n# 1\n12121....\n434343.12\n12.....4.\n43.......\n\n.........\n.12......\n.43......\n.........\n"},
	"Kyodai 3.0":    {"Sillón", "Kyodai 3.0\nSillón\n" + drawGrid(34, 20, "0", "") + "\n"},
	"Kyodai 6.0":    {"#1", "Kyodai 6.0\n#1::Muebles\n" + drawGrid(34, 20, "0", "\n")},
	"nameless":      {"silla", "Kyodai 6.0\n\n" + drawGrid(34, 20, "0", "")},
	"xmahjongg":     {"silla", "# año\n\t 0\t 0\t 0\n0 2 0\n\n0.0 4.0 0 # end\n1 7 0\n2 0 0\n1 1 1"},
	"GNOME": {"Sillón & co", `<?xml version="1.0" encoding="ISO-8859-1"?><!-- a -- b -->
		<mahjongg><map _name="Sillón &amp; co">
		<layer z="1"><row left="1" right="2" z="0"/><tile x=".5" y="0.5"/></layer>
		<column bottom="1"/><block left="3.5" right="3.5" top="0.5" bottom="0.5"/>
		</map></mahjongg>`},
	"mah list":   {"Sillón", `[{"id":"1","name":"Sillón","map":` + mahMap + `}]`},
	"mah object": {"Sillón", `{"mah":"1.0","boards":[{"name":" Sillón\n","map":` + mahMap + `}]}`},
	"mah floats": {"Sillón", `{"Boards":[{"NAME":"Sillón","Map":[[0.0,[[0,[[0.0,2.0],4e0]],[1.0,7.00],[2,[-0.0]]]],[1,[[1,1]]]]}]}`},
	"mah export": {"Sillón", "Mahjongg-Layout-v1.1\n# Name: Sillón\n# by: Ana\nW32\nH 16\nd5.0\n" + drawGrid(32, 16, ".", "\n")},
	"GNOME in capitals": {"Silla", `<MAHJONGG xmlns="x"><Map Name="Silla"><Row RIGHT="2.0"/><Tile X="3.5" Y=".5"/><TILE Y="1"/>
		<Layer Z="1.0"><tile id="6" x=".5" y=".5"/></Layer></Map></MAHJONGG>`},
	"mah board": {"silla", `{"map":` + mahMap + `}`},
}

func parseText(text string) ([]*mahjong.Skeleton, error) {
	return parse("f", userfile.Text{Content: text}, mahjong.Rules{}, new(notes))
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryFormatHoweverSaved(t *testing.T) {
	for format, sample := range samples {
		for _, saved := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
			for _, lineEnd := range []string{"\n", "\r\n", " \n\n"} {
				content, err := saved.NewEncoder().String(strings.ReplaceAll("\n"+sample.text, "\n", lineEnd))
				if err != nil {
					t.Fatal(err)
				}
				got, warnings, err := Read(userfile.Disk, write(t, filepath.Join(t.TempDir(), "silla.txt"), content), mahjong.Rules{})
				if err != nil || len(got) != 1 {
					t.Fatalf("%s, %v, %q: %d skeletons: %v", format, saved, lineEnd, len(got), err)
				}
				if got[0].Name() != sample.name || !slices.Equal(got[0].Positions(), chair) {
					t.Errorf("%s, %v, %q: got %q at %v", format, saved, lineEnd, got[0].Name(), got[0].Positions())
				}
				guessed := saved == charmap.Windows1252 && strings.Contains(sample.name, "ó")
				if (len(warnings) > 0) != guessed || guessed && !strings.Contains(warnings[0].String(), sample.name) {
					t.Errorf("%s, %v, %q: the warnings are %v", format, saved, lineEnd, warnings)
				}
			}
		}
	}
}

// An xmahjongg file has no size and no end, so one cut between lines looks whole.
func TestEveryCutIsRefused(t *testing.T) {
	for format, sample := range samples {
		text := strings.TrimSpace(sample.text)
		for end := 0; end < len(text) && format != "xmahjongg"; end += 1 + end/50 {
			if _, err := parseText(strings.ToValidUTF8(text[:end], "")); err == nil {
				t.Errorf("%s is accepted when cut to %d bytes", format, end)
			}
		}
	}
}

var faults = map[string]string{
	"":                                      "f: the file is empty",
	"# nothing\n":                           "f: the file has only comments",
	"GNU GENERAL PUBLIC LICENSE":            "f: not a KMahjongg",
	"[Desktop Entry]":                       "f: not a KMahjongg",
	"0 0 0\n0 2 0\n0 4 0":                   "f: the number of tiles is odd (3)",
	"0 0 0\n1 1 0":                          "f: the tiles at (0,0,0) and (1,1,0) overlap",
	"0 0 0\n\n0 2":                          `f:3: "0 2" is cut short`,
	"0 0 0\n0 2.5 0":                        `f:2: "0 2.5 0" is not a tile`,
	"Castle\n0 0 0\n0 2 0":                  `f:1: "Castle" is not a tile`,
	"0,0,0\n0,2,0":                          `f:1: "0,0,0" is not a tile`,
	"0 0 0 0":                               `f:1: "0 0 0 0" is not a tile`,
	"kmahjongg-layout-v2.0":                 "f:1: \"kmahjongg-layout-v2.0\" is not a known version",
	"kmahjongg-layout-v1.0\n1212":           "f: the file is cut short: 32 × 16 × 5 takes 2560 characters, and there are 4",
	"kmahjongg-layout-v1.0\n12x":            "f:2: 'x' does not belong",
	"kmahjongg-layout-v1.1\nw0":             `f:2: "w0" is not a size`,
	"kmahjongg-layout-v1.1\nw1\nh1\nd1\n..": "f: the grid is too long",
	"Kyodai 9":                              "f:1: \"Kyodai 9\" is not a known version",
	"Kyodai 3.0\nName\n0101":                "f: the file is cut short",
	"<mahjongg/>":                           "f: the file holds no skeletons",
	"<mahjongg>\n<map>":                     "f:2: the XML is cut short",
	"<mahjongg><tile/>":                     "f:1: <tile> is outside any <map>",
	"<mahjongg><map><tiel/>":                "f:1: <tiel> does not belong",
	`<mahjongg><map><tile x="0,5"/>`:        `f:1: x="0,5" is not a position`,
	`<mahjongg><map><tile x="NaN"/>`:        `f:1: x="NaN" is not a position`,
	`<mahjongg><map><row left="2"/>`:        "f:1: this <row> ends before it starts",
	`<mahjongg><map><block right="400" bottom="400"/></map></mahjongg>`: "f: there are more than 1000 tiles",
	`<mahjongg><map><row x="1" right="3"/>`:                             `f:1: <row> has no attribute "x"`,
	`<mahjongg><map><layer level="1">`:                                  `f:1: <layer> has no attribute "level"`,
	`<mahjongg><map><tile x="1" X="2"/>`:                                "f:1: this <tile> has x twice",
	`<mahjongg><map><tile x=""/>`:                                       `f:1: x="" is not a position`,
	"<mahjongg><map>\ntile x='1'/>\n</map>":                             `f:2: "tile x='1'/>" is not a tag`,
	`[{"name":"A","mapping":[]}]`:                                       `f: board 1, "A": it has no "map", but has ["mapping"]`,
	`[{"map":[],"Map":[1]}]`:                                            `the key "map" occurs twice`,
	`[{"name":7}]`:                                                      `the name "7" is not text`,
	`[{"map":[[0,[[0,0.5]]]]}]`:                                         "is not a row",
	`{"bords":[]}`:                                                      `f: the JSON has neither "boards" nor "map", only ["bords"]`,
	`{"boards":{}}`:                                                     `f: "boards" is not a list`,
	`{"boards":[null]}`:                                                 "it is not an object",
	"[\n{\"map\":[":                                                     "f:2: the JSON is cut short",
	`[{"map":7}]`:                                                       "it has no list of layers",
	`[{"map":[[0]]}]`:                                                   `f: board 1, "": "[0]" is not a layer`,
	`[{"map":[[0,[[0,null]]]]}]`:                                        "is not a row",
	`[{"map":[[0,[[0,[[0,-2]]]]]]}]`:                                    "is not a row",
	`[{"map":[[0,[[0,[[0,999999999]]]]]]}]`:                             "f: there are more than 1000 tiles",
	`[{"map":` + mahMap + `},{"name":"B","map":[[0,[[0,0]]]]}]`:         `f: skeleton "B": the number of tiles is odd`,
}

func TestFaultsNameFileAndCause(t *testing.T) {
	for text, want := range faults {
		if _, err := parseText(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestFolders(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"a": samples["xmahjongg"].text, "more/b.json": samples["mah list"].text,
		"package.json": `{"name":"game"}`, "COPYING": "Words", "a.png": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x01", ".git/c": "0 0 0", "._a": "0 0 0",
	} {
		write(t, filepath.Join(folder, name), content)
	}
	if err := os.Symlink("more", filepath.Join(folder, "link")); err != nil {
		t.Fatal(err)
	}
	skeletons, warnings, err := ReadAll(userfile.Disk, []string{folder}, mahjong.Rules{})
	want := strings.ReplaceAll("[F/link: left out this link to a folder; name it too if it holds layouts "+
		"left out files that are not layouts: F/COPYING, F/a.png, F/package.json]", "F", folder)
	if err != nil || len(skeletons) != 2 || fmt.Sprint(warnings) != want {
		t.Errorf("got %d skeletons and the warnings %v: %v", len(skeletons), warnings, err)
	}
	write(t, filepath.Join(folder, "more/empty.layout"), "")
	for path, want := range map[string]string{
		folder: "empty.layout: the file is empty", filepath.Join(folder, "COPYING"): "not a KMahjongg",
		t.TempDir(): "holds no layout files", filepath.Join(folder, "absent"): "does not exist",
	} {
		if _, _, err := ReadAll(userfile.Disk, []string{path}, mahjong.Rules{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text)
	}
	for text := range faults {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		skeletons, err := parseText(text)
		if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) || (err == nil) != (len(skeletons) > 0) {
			t.Fatalf("%d skeletons and %v", len(skeletons), err)
		}
		for _, s := range skeletons {
			if _, err := mahjong.NewSkeleton("", s.Positions()); err != nil || s.Name() == "" || CleanName(s.Name()) != s.Name() {
				t.Fatalf("%q: %v", s.Name(), err)
			}
		}
	})
}
