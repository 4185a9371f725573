package skeletonfile

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func TestFilesThatPeopleKeep(t *testing.T) {
	for file, want := range map[string]string{
		"old-mah-export.layout": "Bar has 4 tiles",
		"skeleton-floats.json":  "Pair has 2 tiles",
		"map-attribute.map":     `map-attribute.map:3: <row> has no attribute "rihgt"; remove it, or use one of left, right, y, z`,
	} {
		skeletons, warnings, err := Read(os.DirFS("testdata"), file, mahjong.Rules{})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s has %d tiles", skeletons[0].Name(), skeletons[0].Len())
		}
		if got != want || len(warnings) > 0 {
			t.Errorf("%s: got %s and the warnings %v, want %s", file, got, warnings, want)
		}
	}
}

func TestWhatIsIgnoredIsNamedOnce(t *testing.T) {
	const pair, row = `"map":[[0,[[0,[[0,2]]]]]]`, `<row right="1"/>`
	for text, want := range map[string]string{
		`<mahjongg><map nmae="A">` + row + `</map></mahjongg>`:                             `f:1: ignored the attribute "nmae"`,
		"<mahjongg><map>\n<tile hue='red'/>\n<tile x='1' hue='red'/></map></mahjongg>":     `f:2: ignored the attribute "hue"`,
		`<mahjongg><map><row left="0" right="1" y="0" z="0" weight="2"/></map></mahjongg>`: `f:1: ignored the attribute "weight"`,
		`<mahjongg><mpa/><map>` + row + `</map></mahjongg>`:                                "f:1: ignored <mpa>",
		"<mahjongg><map>\nthe base\n" + row + `</map></mahjongg>`:                          `f:2: ignored the text "the base"`,
		`<mahjongg><map><row right="1.5"/></map></mahjongg>`:                               "f:1: the ends of this <row>",
		"<mahjongg><map name='\xa3\xf3d\x9f'>" + row + `</map></mahjongg>`:                 `as "£ódŸ"`,
		`[{"title":"A",` + pair + `},{"title":"B",` + pair + `}]`:                          `f: ignored the key "title"`,
		`{"boards":[{` + pair + `}],"boards2":[]}`:                                         `f: ignored the key "boards2"`,
		`{"name":"` + strings.Repeat("a", MaxName+1) + `",` + pair + `}`:                   "f: a name of more than 80 characters was cut",
		"kmahjongg-layout-v1.1\nw2\nh4\nd1\n1...\n1...":                                    "f:5: this line has 4 characters and the grid is 2 wide",
		"kmahjongg-layout-v1.1\nw4\nh2\nd1\n1.1..\n...":                                    "f:5: this line has 5 characters",
		"kmahjongg-layout-v1.1\nw9\nh2\nd1\nw4\n1212\n4343":                                "f:5: w4 replaces the earlier w9",
		"kmahjongg-layout-v1.1\nw6\nh2\nd1\n12.212\n434343":                                "f:5: left out the tile at (2,0,0)",
	} {
		_, warnings, err := Read(fstest.MapFS{"f": {Data: []byte(text)}}, "f", mahjong.Rules{})
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0].String(), want) {
			t.Errorf("%q: got %v and %v, want %s", text, warnings, err, want)
		}
	}
}

func TestNotesAreLimited(t *testing.T) {
	var n notes
	for i := range 3 * maxNotes {
		n.add(1, "%d", i)
	}
	if len(n) != maxNotes+1 || !strings.Contains(n[maxNotes].text, "more warnings") {
		t.Errorf("got %v", n)
	}
}
